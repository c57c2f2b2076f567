import type { BrowserInput, BrowserOutput } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['artifacts', 'browser', 'files', 'model', 'prompts', 'web'] as const;

type Needs = (typeof NEEDS)[number];

interface Plan {
  url: string;
  /** A model chooses the steps. */
  byModel: boolean;
}

export type BrowserExecutor = Executor<Needs, BrowserInput, BrowserOutput, Plan>;
export type BrowserAction = ActionOf<BrowserInput, Plan>;
export type BrowserResult = ProducedOf<BrowserOutput>;
export type BrowserTools = Tools<Needs>;

/** What is saved of a page, for its checks to be made against. */
export interface Capture {
  url: string;
  title: string;
  text: string;
  /** The HTTP status, or 0 if the browser shows an error page of its own. */
  status: number;
  /** Those of the expected selectors that were there. */
  selectors: string[];
}
