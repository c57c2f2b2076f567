import type { ResearchInput, ResearchOutput } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

type Needs = 'files' | 'artifacts' | 'secrets';

interface Plan {
  sources: string[];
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
}
