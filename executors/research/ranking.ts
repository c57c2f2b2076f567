/**
 * BM25 over passages, in one pass. Only the question's own terms are counted, so there is no index to build and
 * memory does not grow with the vocabulary. A term is named by its index in `matcher.terms`.
 */
import { isSubject, type Matcher, wordsIn } from '../shared/terms.ts';
import { Corpus, TermCounts } from './bm25.ts';
import { passagesOf } from './passages.ts';
import { priorOfFile, priorOfPassage } from './priors.ts';
import type { Document, Span } from './types.ts';

/** What a word in each place is worth, against one in the body. */
const PLACE_WEIGHTS = { heading: 2, outerHeading: 0.6, fileName: 1.2 };
/** What a word such as "explain" is worth, against any other that is as rare. */
const FRAMING_WEIGHT = 0.4;
/** The share of two terms' weight that a passage gains by holding them as a phrase. */
const PHRASE_BONUS = 0.25;
/** How many words apart two terms may be, and still be a phrase. */
const MAX_PHRASE_DISTANCE = 3;
/** The share of its file's score that a passage gains. */
const FILE_SHARE = 0.5;
/** A subject that the sources never mention is the best sign that they do not answer, so it counts for more. */
const ABSENT_SUBJECT_FACTOR = 1.6;
const MAX_LINK_TARGET_LENGTH = 300;

export interface Hit extends Span {
  source: string;
  score: number;
  /** The share of the question that the passage holds, from 0 to 1. */
  coverage: number;
}

/** A passage that holds at least one term. It can be scored only once every document has been counted. */
interface Candidate extends Span {
  source: string;
  counts: TermCounts;
  fileCounts: TermCounts;
  prior: number;
  /** Each term that is closely followed, in the passage, by the question's next term. */
  phraseStarts: number[];
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The pattern also matches a target that is never closed, which is kept, so that no text is scanned twice. */
function removeLinkTargets(markdown: string): string {
  return markdown.replace(/\]\(([^)\s]*)(\)?)/g, (whole, target: string, closing: string) =>
    closing && target.length <= MAX_LINK_TARGET_LENGTH ? ']' : whole,
  );
}

function countBody(text: string, matcher: Matcher): Pick<Candidate, 'counts' | 'phraseStarts'> {
  const words = wordsIn(removeLinkTargets(text));
  const counts = new TermCounts(matcher.terms.length);
  counts.length = words.length;
  const phraseStarts = new Set<number>();
  let previous: { term: number; position: number } | undefined;
  let position = 0;
  for (const word of words) {
    for (const term of matcher.match(word)) {
      counts.add(term, 1);
      if (previous?.term === term - 1 && position - previous.position <= MAX_PHRASE_DISTANCE) {
        phraseStarts.add(previous.term);
      }
      previous = { term, position };
    }
    position++;
  }
  return { counts, phraseStarts: [...phraseStarts] };
}

function addHeadings(counts: TermCounts, headings: string[], matcher: Matcher): void {
  for (const [depth, heading] of headings.entries()) {
    const isOwn = depth === headings.length - 1;
    counts.addEach(new Set(matcher.hits(heading)), isOwn ? PLACE_WEIGHTS.heading : PLACE_WEIGHTS.outerHeading);
  }
}

function scorePhrases(phraseStarts: number[], weights: number[]): number {
  const termsInPhrases = phraseStarts.flatMap((term) => [term, term + 1]);
  return PHRASE_BONUS * sum(termsInPhrases.map((term) => weights[term] ?? 0));
}

function coverageOf(counts: TermCounts, needs: number[]): number {
  const met = needs.filter((_, term) => counts.has(term));
  return sum(met) / sum(needs);
}

export class Ranking {
  private readonly candidates: Candidate[] = [];
  private readonly passages: Corpus;
  private readonly files: Corpus;

  constructor(private readonly matcher: Matcher) {
    this.passages = new Corpus(matcher.terms.length);
    this.files = new Corpus(matcher.terms.length);
  }

  /**
   * Counts a document as it is iterated, and yields after each passage so that the caller can pause.
   * `name` is the part of its path or URL that says what it is about.
   */
  *add(document: Document, name: string): Generator<void> {
    const { matcher } = this;
    const { source, kind } = document;
    const fileCounts = new TermCounts(matcher.terms.length);
    const termsInName = new Set(matcher.hits(name));
    const filePrior = priorOfFile(kind, name, termsInName.size > 0);

    for (const { start, end, headings } of passagesOf(document)) {
      const text = document.text.slice(start, end);
      const { counts, phraseStarts } = countBody(text, matcher);
      addHeadings(counts, headings, matcher);
      counts.addEach(termsInName, PLACE_WEIGHTS.fileName);

      this.passages.add(counts);
      fileCounts.merge(counts);
      if (counts.hasAnyTerm) {
        const prior = filePrior * priorOfPassage(text, counts.length);
        this.candidates.push({ source, start, end, counts, fileCounts, prior, phraseStarts });
      }
      yield;
    }
    this.files.add(fileCounts);
  }

  /** What each term is worth in a passage's score. */
  weights(): number[] {
    return this.passages.idf().map((idf, term) => (this.matcher.terms[term]?.need ? idf : idf * FRAMING_WEIGHT));
  }

  /** The question's subjects that no passage holds, as they were typed. */
  absentWords(): string[] {
    const absent = this.matcher.terms.filter((term, index) => isSubject(term) && !this.passages.has(index));
    return [...new Set(absent.map(({ word }) => word))];
  }

  /** Best first. */
  hits(): Hit[] {
    const weights = this.weights();
    const fileWeights = this.files.idf();
    const needs = this.needs();
    const hits = this.candidates.map(({ source, start, end, counts, fileCounts, phraseStarts, prior }): Hit => {
      const passageScore = this.passages.score(counts, weights);
      const phraseScore = scorePhrases(phraseStarts, weights);
      const fileScore = FILE_SHARE * this.files.score(fileCounts, fileWeights);
      const score = (passageScore + phraseScore + fileScore) * prior;
      return { source, start, end, score, coverage: coverageOf(counts, needs) };
    });
    return hits.sort((a, b) => b.score - a.score);
  }

  /** What each term is worth in a passage's coverage. */
  private needs(): number[] {
    const { terms } = this.matcher;
    const hasOnlyFramingWords = terms.every(({ need }) => !need);
    if (hasOnlyFramingWords) return terms.map(() => 1);
    return terms.map((term, index) => {
      const isAbsentSubject = isSubject(term) && !this.passages.has(index);
      return isAbsentSubject ? term.need * ABSENT_SUBJECT_FACTOR : term.need;
    });
  }
}
