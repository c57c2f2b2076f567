/**
 * BM25 over passages, in one pass. Only the question's own terms are counted, so there is no index to build and
 * memory does not grow with the vocabulary. A term is named by its index in `matcher.terms`.
 */
import { isSubject, type Matcher } from '../../shared/terms.ts';
import type { Document } from '../types.ts';
import { Corpus, TermCounts } from './bm25.ts';
import type { Passage } from './passages.ts';
import { priorOfFile, priorOfPassage } from './priors.ts';

/** What a word in each place is worth, against one in the body. */
const PLACE_WEIGHTS = { heading: 2, outerHeading: 0.6, fileName: 1.2 };
/** What a word such as "explain" is worth, against any other that is as rare. */
const FRAMING_WEIGHT = 0.3;
/** The share of its file's score that a passage gains. */
const FILE_SHARE = 0.3;
const MAX_LINK_TARGET_LENGTH = 300;

/** A passage and how well it fits a question. The scores of one search can be compared only with each other. */
export interface Hit extends Passage {
  source: string;
  score: number;
  /** The factor on its score for the kind of text that it is. */
  prior: number;
}

/** What is known of a document while its passages are counted. */
interface CountedFile {
  document: Document;
  counts: TermCounts;
  termsInName: Set<number>;
  prior: number;
}

/** A passage that holds at least one term. It can be scored only once every document has been counted. */
interface Candidate {
  hit: Hit;
  counts: TermCounts;
  fileCounts: TermCounts;
}

/** The pattern also matches a target that is never closed, which is kept, so that no text is scanned twice. */
export function removeLinkTargets(markdown: string): string {
  return markdown.replace(/\]\(([^)\s]*)(\)?)/g, (whole, target: string, closing: string) =>
    closing && target.length <= MAX_LINK_TARGET_LENGTH ? ']' : whole,
  );
}

export class Ranking {
  private readonly candidates: Candidate[] = [];
  private readonly passages: Corpus;
  private readonly files: Corpus;

  constructor(private readonly matcher: Matcher) {
    this.passages = new Corpus(matcher.terms.length);
    this.files = new Corpus(matcher.terms.length);
  }

  get passageCount(): number {
    return this.passages.textCount;
  }

  /**
   * Counts a document's passages as it is iterated, and yields after each so that the caller can pause.
   * `label` is the part of its path or URL that says what it is about.
   */
  *add(document: Document, label: string, passages: Iterable<Passage>): Generator<void> {
    const { matcher } = this;
    const file: CountedFile = {
      document,
      counts: new TermCounts(matcher.terms.length),
      termsInName: new Set(matcher.hits(label)),
      prior: priorOfFile(document.kind, label, matcher),
    };
    for (const passage of passages) {
      this.addPassage(passage, file);
      yield;
    }
    this.files.add(file.counts);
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
    for (const { hit, counts, fileCounts } of this.candidates) {
      const fileScore = FILE_SHARE * this.files.score(fileCounts, fileWeights);
      hit.score = (this.passages.score(counts, weights) + fileScore) * hit.prior;
    }
    return this.candidates.map(({ hit }) => hit).sort((a, b) => b.score - a.score);
  }

  private addPassage({ start, end, headings }: Passage, file: CountedFile): void {
    const { matcher } = this;
    const { source, kind } = file.document;
    const text = file.document.text.slice(start, end);
    const prose = removeLinkTargets(text);
    const counts = new TermCounts(matcher.terms.length);
    counts.length = prose.length;
    counts.addEach(matcher.hits(prose), 1);
    for (const [depth, heading] of headings.entries()) {
      const isOwn = depth === headings.length - 1;
      counts.addEach(new Set(matcher.hits(heading)), isOwn ? PLACE_WEIGHTS.heading : PLACE_WEIGHTS.outerHeading);
    }
    counts.addEach(file.termsInName, PLACE_WEIGHTS.fileName);

    this.passages.add(counts);
    file.counts.merge(counts);
    if (!counts.hasAnyTerm) return;
    const prior = file.prior * priorOfPassage(kind, text, prose.length);
    this.candidates.push({ hit: { source, start, end, headings, score: 0, prior }, counts, fileCounts: file.counts });
  }
}
