/**
 * BM25 over passages, in one pass. Only the question's own terms are counted, so there is no index to build and
 * memory does not grow with the vocabulary.
 */

import { type Matcher, wordsIn } from '../shared/terms.ts';
import { type Passage, passagesOf } from './passages.ts';
import type { Document } from './types.ts';

const K1 = 1.2;
const B = 0.6;
/** What a word in each place is worth, against one in the body. */
const WEIGHTS = { heading: 2, outerHeading: 0.6, name: 1.2 };
const PHRASE_BONUS = 0.25;
const FILE_SHARE = 0.5;
const UNHEARD_OF = 1.6;
/** Documentation is likelier to hold an answer than code, a change log or a table of contents. */
const PRIORS = { code: 0.75, history: 0.7, links: 0.6 };
const HISTORY = /(^|\/)(change(log|s)|history|news|release[-_]?notes)[^/]*(\/|$)/i;

const LONGEST_LINK_TARGET = 300;

/** A target that is never closed is matched too, and kept, so that it is read only once. */
const withoutLinkTargets = (text: string): string =>
  text.replace(/\]\(([^)\s]*)(\)?)/g, (whole, target: string, closing: string) =>
    closing && target.length <= LONGEST_LINK_TARGET ? ']' : whole,
  );

const isListedLink = (line: string): boolean =>
  /^\s*([-*]|\d+\.) +\[/.test(line) && line.includes('](') && line.trimEnd().endsWith(')');

interface Tally {
  /** By term. */
  counts: Float32Array;
  length: number;
}

interface Candidate extends Tally, Pick<Passage, 'start' | 'end'> {
  source: string;
  file: Tally;
  prior: number;
  /** Terms that stand right before the one that follows them in the question. */
  phrases: number[];
}

export interface Hit extends Pick<Passage, 'start' | 'end'> {
  source: string;
  score: number;
  /** The share of the question's weight that the passage holds. */
  coverage: number;
}

class Statistics {
  private size = 0;
  private length = 0;
  readonly holding: number[];

  constructor(terms: number) {
    this.holding = new Array(terms).fill(0);
  }

  add({ counts, length }: Tally): void {
    this.size++;
    this.length += length;
    for (const [term, count] of counts.entries()) if (count) this.holding[term] = (this.holding[term] ?? 0) + 1;
  }

  rarity(): number[] {
    return this.holding.map((holding) => Math.log(1 + (this.size - holding + 0.5) / (holding + 0.5)));
  }

  score({ counts, length }: Tally, weights: number[]): number {
    const saturation = K1 * (1 - B + (B * length * this.size) / (this.length || 1));
    return counts.reduce(
      (sum, count, term) => sum + ((weights[term] ?? 0) * count * (K1 + 1)) / (count + saturation),
      0,
    );
  }
}

export class Ranking {
  private readonly candidates: Candidate[] = [];
  private readonly passages: Statistics;
  private readonly files: Statistics;

  constructor(private readonly matcher: Matcher) {
    this.passages = new Statistics(matcher.terms.length);
    this.files = new Statistics(matcher.terms.length);
  }

  /** `name` is the part of its path or URL that says what it is about. */
  *add(document: Document, name: string): Generator<void> {
    const { matcher } = this;
    const file: Tally = { counts: new Float32Array(matcher.terms.length), length: 0 };
    const named = new Set(matcher.hits(name));
    const filePrior =
      (document.kind === 'code' ? PRIORS.code : 1) * (HISTORY.test(name) && !named.size ? PRIORS.history : 1);
    for (const { start, end, headings } of passagesOf(document)) {
      const body = document.text.slice(start, end);
      const words = wordsIn(withoutLinkTargets(body));
      const counts = new Float32Array(matcher.terms.length);
      const count = (terms: Iterable<number>, weight: number): void => {
        for (const term of terms) counts[term] = (counts[term] ?? 0) + weight;
      };
      const phrases = new Set<number>();
      let [last, lastAt] = [-2, 0];
      for (let at = 0; at < words.length; at++) {
        const terms = matcher.match(words[at] as string);
        if (!terms.length) continue;
        count(terms, 1);
        for (const term of terms) {
          if (term === last + 1 && at - lastAt <= 3) phrases.add(last);
          [last, lastAt] = [term, at];
        }
      }
      for (const [depth, heading] of headings.entries())
        count(new Set(matcher.hits(heading)), depth === headings.length - 1 ? WEIGHTS.heading : WEIGHTS.outerHeading);
      count(named, WEIGHTS.name);

      this.passages.add({ counts, length: words.length });
      file.length += words.length;
      for (const [term, amount] of counts.entries()) file.counts[term] = (file.counts[term] ?? 0) + amount;
      if (counts.some(Boolean)) {
        const isContents = body.split('\n').filter(isListedLink).length * 12 > words.length;
        const prior = filePrior * (isContents ? PRIORS.links : 1);
        this.candidates.push({
          source: document.source,
          start,
          end,
          counts,
          length: words.length,
          file,
          prior,
          phrases: [...phrases],
        });
      }
      yield;
    }
    this.files.add(file);
  }

  /** How much each term tells. */
  weights(): number[] {
    return this.passages.rarity().map((rarity, term) => rarity * (this.matcher.terms[term]?.need ? 1 : 0.4));
  }

  /** The question's words that appear nowhere. */
  absent(): string[] {
    return [
      ...new Set(
        this.matcher.terms
          .filter(({ need }, term) => need >= 1 && !this.passages.holding[term])
          .map(({ word }) => word),
      ),
    ];
  }

  /** Best first. */
  hits(): Hit[] {
    const weights = this.weights();
    const fileWeights = this.files.rarity();
    const { terms } = this.matcher;
    const onlyFraming = terms.every(({ need }) => !need);
    // A subject that the sources never mention is the best sign that they do not answer.
    const needed = terms.map(({ need }, term) =>
      onlyFraming ? 1 : need * (need >= 1 && !this.passages.holding[term] ? UNHEARD_OF : 1),
    );
    const whole = needed.reduce((sum, weight) => sum + weight, 0);
    const hits = this.candidates.map((candidate): Hit => {
      const { source, start, end, counts, file, phrases, prior } = candidate;
      const phrased = phrases.reduce((sum, term) => sum + (weights[term] ?? 0) + (weights[term + 1] ?? 0), 0);
      const score =
        this.passages.score(candidate, weights) +
        PHRASE_BONUS * phrased +
        FILE_SHARE * this.files.score(file, fileWeights);
      const coverage = needed.reduce((sum, weight, term) => sum + (counts[term] ? weight : 0), 0) / whole;
      return { source, start, end, score: score * prior, coverage };
    });
    return hits.sort((a, b) => b.score - a.score);
  }
}
