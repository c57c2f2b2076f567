import type { Artifact, Citation, ResearchInput, ResearchOutput } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['artifacts', 'files', 'model', 'prompts', 'secrets', 'web'] as const;

type Needs = (typeof NEEDS)[number];

/** The name of the evidence that tells a schedule's next run what this one has read. */
export const SEEN_FILE = 'seen.txt';

export const isUrl = (source: string): boolean => !source.startsWith('/') && source.includes('://');

interface Plan {
  sources: string[];
  /** The `SEEN_FILE` of the schedule's last successful run. */
  seen?: Artifact;
}

export type Research = Executor<Needs, ResearchInput, ResearchOutput, Plan>;
export type ResearchAction = ActionOf<ResearchInput, Plan>;
export type ResearchResult = ProducedOf<ResearchOutput>;
export type ResearchTools = Tools<Needs>;

/** A source as plain text. */
export interface Document {
  /** An absolute path, a URL, or the name of a file that came with the request. */
  source: string;
  text: string;
  kind: 'markdown' | 'prose' | 'code';
  /** For each line of `text`, its line in the source, where the two differ. */
  sourceLines?: number[];
  /** For each line of `text`, its page. */
  pages?: number[];
  /** It is a feed or JSON laid out as text, so its lines have no place in the source. */
  isList?: boolean;
}

export type Reading = { document: Document } | { problem: string };

/** A part of a document's text, by offsets. `end` is just past its last character. */
export interface Span {
  start: number;
  end: number;
}

/** An answer in words, and the quotes that it rests on. */
export interface Answer {
  prose: string;
  citations: Citation[];
}
