import type { Artifact, ResearchInput, ResearchOutput } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['artifacts', 'files', 'model', 'prompts', 'secrets', 'web'] as const;

type Needs = (typeof NEEDS)[number];

/** The evidence that tells a schedule's next run what this one saw. */
export const SEEN = 'seen.txt';

export const isUrl = (source: string): boolean => !source.startsWith('/') && source.includes('://');

interface Plan {
  sources: string[];
  seen?: Artifact;
}

export type Research = Executor<Needs, ResearchInput, ResearchOutput, Plan>;
export type ResearchAction = ActionOf<ResearchInput, Plan>;
export type ResearchResult = ProducedOf<ResearchOutput>;
export type ResearchTools = Tools<Needs>;

/** A source as plain text. */
export interface Document {
  /** An absolute path or a URL. */
  source: string;
  text: string;
  kind: 'markdown' | 'prose' | 'code';
  /** For each line of `text`, its line in the source, where the two differ. */
  sourceLines?: number[];
  /** For each line of `text`, its page. */
  pages?: number[];
  /** It is a feed or JSON, whose lines are ours and not the source's. */
  isList?: boolean;
}
