/**
 * Decides whether the best passages may be offered as a question's answer. The numbers here were fitted to XQuAD and to
 * questions on documentation, as docs/figures.md describes.
 */
import { NEED } from '../../shared/language.ts';
import type { Term } from '../../shared/terms.ts';
import { type Finding, shareOf } from './findings.ts';
import type { Question } from './question.ts';

/** This many of the best passages are considered. A lead is measured from the last, so that one copy of a text does no harm. */
const CONTENDERS = 3;
const LEAST_STRENGTH = 0.52;
/** A passage's strength is the sum of these, each times its share of the question or its lead in score. */
const WORTH = { inPassage: 0.6, inSentence: 0.1, lead: 0.3, otherWords: 0.16 };

/** In a large library nearly any word is rare, and one word must not outweigh all the others. */
const MAX_WEIGHT = 5;
const FRAMING_FACTOR = 0.6;
const EVERYDAY_FACTOR = 0.25;
/** Every passage of a document is about its title, so those words say less about which of them answers. */
const TITLE_FACTOR = 0.55;

/** Words in tests are seldom about anything, and neither are those of imports or of a table of contents. */
const DOUBTFUL_PRIOR = 0.6;
const DOUBTFUL_FACTOR = 0.8;

/** Among few passages a lead means little, so the usual one is assumed. With this many, each counts for half. */
const FEW_PASSAGES = 30;
const LEAD_BY_WORDS = { usual: 0.4, most: 0.8 };
const LEAD_BY_MEANING = { usual: 0.65, most: 1.5 };

/** For a passage's closeness in meaning, together with what its lead is worth. */
const LEAST_CLOSENESS = 0.68;
/** It takes up to this much more if the sources know the question's words, since those should then have found the answer. */
const MORE_FOR_KNOWN_WORDS = 0.2;

/** "How do I", "should I" and the like. */
const ASKS_WHAT_TO_DO =
  /^\s*(?:how (?:do|can|should|to)|can i)\b|(?<!\p{L})(?:should i|ich|puedo|debo|je|posso|devo|мне|m[ıiuü]y[ıiuü]m|μπορώ|मैं|मुझे|tôi)(?!\p{L})|我|ばいい/iu;
/** An answer gives the figure, and seldom the word for its kind. */
const KIND_OF_FIGURE = /^(?:number|phone|telephone|date|time|year|price|costs?|amount|percentage)$/i;

export interface Searched {
  question: Question;
  /** What each term is worth in a score. */
  weights: number[];
  passageCount: number;
  /** The question's subjects that no passage holds, as they were typed. */
  absentWords: string[];
}

function factorOf({ need, word }: Term, hasFigure: boolean): number {
  if (hasFigure && KIND_OF_FIGURE.test(word)) return EVERYDAY_FACTOR;
  if (need === NEED.framing) return FRAMING_FACTOR;
  return need === NEED.everyday ? EVERYDAY_FACTOR : 1;
}

/** What each term is worth as evidence. The parts of an identifier share one word's worth. */
function needsOf({ titleTerms, document, start, end }: Finding, { question, weights }: Searched): number[] {
  const { terms } = question.matcher;
  const hasFigure = /\d/.test(document.text.slice(start, end));
  return terms.map((term, index) => {
    const parts = terms.filter(({ word }) => word === term.word).length;
    const weight = Math.min(MAX_WEIGHT, weights[index] ?? 0) / parts;
    return weight * factorOf(term, hasFigure) * (titleTerms.has(index) ? TITLE_FACTOR : 1);
  });
}

function leadOf({ score }: Finding, findings: Finding[], { passageCount }: Searched, scale = LEAD_BY_WORDS): number {
  const lead = Math.max(0, score - (findings[CONTENDERS - 1]?.score ?? 0));
  const trust = passageCount / (passageCount + FEW_PASSAGES);
  return trust * Math.min(scale.most, lead) + (1 - trust) * scale.usual;
}

/** A manual seldom has the very words in which someone asks how to do a thing. It is enough that it knows each subject. */
const mayBeInOtherWords = ({ question, absentWords }: Searched): boolean =>
  ASKS_WHAT_TO_DO.test(question.text) && !absentWords.length;

function strengthOf(finding: Finding, findings: Finding[], searched: Searched): number {
  const { sentences, titleTerms, sectionTerms } = finding;
  const needs = needsOf(finding, searched);
  const shareWith = (terms: Iterable<number>): number => shareOf([...titleTerms, ...sectionTerms, ...terms], needs);
  const strength =
    WORTH.inPassage * shareWith(sentences.flatMap(({ terms }) => [...terms])) +
    WORTH.inSentence * Math.max(...sentences.map(({ terms }) => shareWith(terms))) +
    WORTH.lead * leadOf(finding, findings, searched) +
    (mayBeInOtherWords(searched) ? WORTH.otherWords : 0);
  return finding.prior <= DOUBTFUL_PRIOR ? DOUBTFUL_FACTOR * strength : strength;
}

/** `findings` must be best first. */
export function holdsEnoughWords(findings: Finding[], searched: Searched): boolean {
  const contenders = findings.slice(0, CONTENDERS);
  if (searched.question.isBare)
    return contenders.some(
      ({ titleTerms, sectionTerms, prior }) => prior > DOUBTFUL_PRIOR && titleTerms.size + sectionTerms.size > 0,
    );
  return contenders.some((finding) => strengthOf(finding, findings, searched) >= LEAST_STRENGTH);
}

/** For findings that an embeddings model has weighed, best first. */
export function isCloseEnough(findings: Finding[], searched: Searched): boolean {
  const [best] = findings;
  if (!best?.closeness || searched.question.isBare) return false;
  const { question, absentWords } = searched;
  const knownShare = 1 - absentWords.length / (question.subjects.length || 1);
  // A model finds "the limit in Paris" close to the limit in Berlin. In German a capital does not show a name.
  const lacksName = absentWords.some((word) => question.subjects.indexOf(word) > 0 && /^\p{Lu}/u.test(word));
  if (question.isEnglish && lacksName && knownShare > 0.5) return false;
  const lead = leadOf(best, findings, searched, LEAD_BY_MEANING);
  return best.closeness + WORTH.lead * lead >= LEAST_CLOSENESS + MORE_FOR_KNOWN_WORDS * knownShare;
}
