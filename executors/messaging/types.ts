import type { MessagingInput, MessagingOutput } from '../../schemas/index.ts';
import type { Executor, Tools } from '../contract.ts';

export const NEEDS = ['messenger', 'model', 'prompts', 'secrets'] as const;

type Needs = (typeof NEEDS)[number];

/** A missing text is drafted by a model or asked for, and a missing recipient is asked for. */
type Plan = MessagingInput;

export type Messaging = Executor<Needs, MessagingInput, MessagingOutput, Plan>;
export type MessagingTools = Tools<Needs>;
