import type { Artifact, MessagingInput, MessagingOutput } from '../../schemas/index.ts';
import type { Executor, Tools } from '../contract.ts';

export const NEEDS = ['artifacts', 'files', 'messenger', 'model', 'prompts', 'secrets'] as const;

type Needs = (typeof NEEDS)[number];

export type FileChoice = {
  /** Files that are yet to be read. */
  paths: string[];
  /** Files that came with the request, or that an earlier loop produced. */
  saved: Artifact[];
  /** Some came with the request. */
  hasReceived: boolean;
  untrusted: boolean;
};

/** A missing text is drafted by a model or asked for, and a missing recipient is asked for. An empty text is none. */
export type Plan = { to?: string; text?: string; attached?: FileChoice };

export type Messaging = Executor<Needs, MessagingInput, MessagingOutput, Plan>;
export type MessagingTools = Tools<Needs>;
