/** Okapi BM25. A term is named by its index among the question's terms, and each list here is in that order. */

/** How soon further occurrences of a term stop adding to the score. */
const K1 = 1.2;
/** How much a text's length counts against it. */
const B = 0.6;
/** A few texts cannot show which words are rare, so this many are assumed that hold no term. */
const ASSUMED_TEXTS = 20;

/** How often each term occurs in a text, and the text's length in characters. */
export class TermCounts {
  readonly counts: Float32Array;
  length = 0;

  constructor(termCount: number) {
    this.counts = new Float32Array(termCount);
  }

  get hasAnyTerm(): boolean {
    return this.counts.some((count) => count > 0);
  }

  has(term: number): boolean {
    return Boolean(this.counts[term]);
  }

  add(term: number, amount: number): void {
    this.counts[term] = (this.counts[term] ?? 0) + amount;
  }

  addEach(terms: Iterable<number>, amount: number): void {
    for (const term of terms) this.add(term, amount);
  }

  merge(other: TermCounts): void {
    this.length += other.length;
    for (const [term, count] of other.counts.entries()) this.add(term, count);
  }
}

/** The statistics of a collection of texts, against which one of them is scored. */
export class Corpus {
  textCount = 0;
  private totalLength = 0;
  /** For each term, the number of texts that hold it. */
  private readonly frequencies: number[];

  constructor(termCount: number) {
    this.frequencies = new Array(termCount).fill(0);
  }

  add(text: TermCounts): void {
    this.textCount++;
    this.totalLength += text.length;
    for (const [term, frequency] of this.frequencies.entries()) {
      if (text.has(term)) this.frequencies[term] = frequency + 1;
    }
  }

  has(term: number): boolean {
    return Boolean(this.frequencies[term]);
  }

  /** Each term's inverse document frequency, which is higher the fewer texts hold it. */
  idf(): number[] {
    const textCount = this.textCount + ASSUMED_TEXTS;
    return this.frequencies.map((frequency) => Math.log(1 + (textCount - frequency + 0.5) / (frequency + 0.5)));
  }

  score({ counts, length }: TermCounts, weights: number[]): number {
    const lengthPenalty = (B * length * this.textCount) / (this.totalLength || 1);
    const saturation = K1 * (1 - B + lengthPenalty);
    let score = 0;
    for (const [term, weight] of weights.entries()) {
      const count = counts[term] ?? 0;
      score += (weight * count * (K1 + 1)) / (count + saturation);
    }
    return score;
  }
}
