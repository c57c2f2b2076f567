import type { Artifact, Citation, Coverage, ResearchInput, ResearchOutput } from '../../schemas/index.ts';
import type { Place } from '../../schemas/places.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = [
  'artifacts',
  'browser',
  'embeddings',
  'files',
  'memory',
  'model',
  'prompts',
  'secrets',
  'web',
] as const;

type Needs = (typeof NEEDS)[number];

/** The name of the evidence that tells a schedule's next run what this one has read. */
export const SEEN_FILE = 'seen.txt';

export const isUrl = (source: string): boolean => !source.startsWith('/') && source.includes('://');

interface Plan {
  sources: string[];
  /** The `SEEN_FILE` of the schedule's last successful run. */
  seen?: Artifact;
  /** A digest of what the owner and a judge have said since the request, if anything. */
  guidance?: string;
}

export type Research = Executor<Needs, ResearchInput, ResearchOutput, Plan>;
export type ResearchAction = ActionOf<ResearchInput, Plan>;
export type ResearchResult = ProducedOf<ResearchOutput>;
export type ResearchTools = Tools<Needs>;

export type { Place };

/** Rows under a header, as in a sheet, a CSV file or a document's table. */
export interface Table {
  /** It tells the table from the others in its document, as a sheet's name does. */
  name: string;
  header: string[];
  /** Without the header. A cell that holds a number has the number, and any other has its text. */
  rows: { place: Place; cells: (string | number)[] }[];
}

/** One entry of a feed or of a JSON list. */
export interface Item extends Span {
  /** The same for as long as the entry is listed, even if it is edited or moved. */
  id: string;
}

/** A source as plain text. */
export interface Document {
  /** An absolute path, a URL, or the name of a file that came with the request. */
  source: string;
  text: string;
  kind: 'markdown' | 'prose' | 'code';
  /** Where a line of `text`, counted from 0, is in the source. Absent if the lines are the source's own. */
  placeOfLine?(index: number): Place;
  /** What the source holds and `text` lacks, as sentences that do not name the source: "Page 3 has no text." */
  omissions?: string[];
  /** They are worked out when they are asked for, since few questions need them. */
  tables?(): Table[];
  /**
   * For a page: the parts of `text` that are its article, in order, from its first paragraph and without menus, bylines
   * and the like. If it has none, all of `text`. The first call is slow.
   */
  findArticle?(): Promise<Span[]>;
  /** For a page: its visible links, with absolute URLs. */
  links?: { text: string; url: string }[];
  /** For a feed or a JSON list, in the order of `text`. */
  items?: Item[];
}

/**
 * The problem completes the sentence "It cannot be read: ...", and has no full stop. `isBinary` marks a file that
 * nobody would take for a document, such as a picture or a lock file, which is not worth naming when it is in a folder.
 */
export type Reading = { document: Document } | { problem: string; isBinary?: true };

/** A part of a document's text, by offsets. `end` is just past its last character. */
export interface Span {
  start: number;
  end: number;
}

export interface Excerpt extends Span {
  document: Document;
  /** The heading that it is under. */
  heading?: string;
}

/** What a schedule finds either new or not as a whole: an item of a feed, or a line of any other text. */
export interface Unit extends Span {
  fingerprint: string;
  isItem: boolean;
}

/** An answer in words, and the quotes that it rests on. With no citations, there is no answer. */
export interface Answer {
  prose: string;
  citations: Citation[];
  /** Sentences on its limits. */
  notes: string[];
  /** New items that bear on the request and are not in the answer. A schedule's next run tells them. */
  untold?: Unit[];
  covered?: Coverage[];
  isByModel?: boolean;
}
