/** A closer look at one of the best passages: which of its sentences fits the question, and how much of it they hold. */
import type { Matcher } from '../../shared/terms.ts';
import type { Document } from '../types.ts';
import { type Hit, removeLinkTargets } from './ranking.ts';
import { type Piece, sentencesOf } from './sentences.ts';

/** The share of two terms' weight that a sentence gains by holding them in the question's order. */
const PHRASE_BONUS = 0.15;

export interface Sentence extends Piece {
  /** The question's terms that it holds. */
  terms: Set<number>;
  /** How well it fits the question. It is about 1 if it holds every term. */
  score: number;
}

export interface Finding extends Hit {
  document: Document;
  sentences: Sentence[];
  /** The question's terms that its source's name and outermost heading hold. They count as held by every sentence. */
  titleTerms: Set<number>;
  /** Likewise, for its other headings. */
  sectionTerms: Set<number>;
  /** With an embeddings model: how near it is in meaning, from 0 for an unrelated text to 1 for the question itself. */
  closeness?: number;
}

/** The terms' share of the whole question's weight. */
export function shareOf(terms: Iterable<number>, weights: number[]): number {
  const held = new Set(terms);
  let heldWeight = 0;
  let totalWeight = 0;
  for (const [term, weight] of weights.entries()) {
    if (held.has(term)) heldWeight += weight;
    totalWeight += weight;
  }
  return totalWeight ? heldWeight / totalWeight : 0;
}

const termsInPhrases = (hits: number[]): number[] =>
  hits.filter((term, index) => hits[index + 1] === term + 1 || hits[index - 1] === term - 1);

export const bestSentenceOf = ({ sentences }: Pick<Finding, 'sentences'>): Sentence | undefined =>
  sentences.toSorted((a, b) => b.score - a.score)[0];

/** The finding's score is the passage's and its best sentence's, on a scale that does not depend on the question. */
export function examine(hit: Hit, document: Document, label: string, matcher: Matcher, weights: number[]): Finding {
  const [title = '', ...sections] = hit.headings;
  const titleTerms = new Set(matcher.hits(`${label}\n${title}`));
  const sectionTerms = new Set(matcher.hits(sections.join('\n')));
  const topicTerms = [...titleTerms, ...sectionTerms];
  const sentences = sentencesOf(document, hit).map(({ start, end, isRow }): Sentence => {
    const hits = matcher.hits(removeLinkTargets(document.text.slice(start, end)));
    const score = shareOf([...hits, ...topicTerms], weights) + PHRASE_BONUS * shareOf(termsInPhrases(hits), weights);
    return { start, end, isRow, terms: new Set(hits), score };
  });
  const totalWeight = weights.reduce((total, weight) => total + weight, 0) || 1;
  const sentenceScore = bestSentenceOf({ sentences })?.score ?? 0;
  return {
    ...hit,
    document,
    sentences,
    titleTerms,
    sectionTerms,
    score: hit.score / totalWeight + sentenceScore * hit.prior,
  };
}
