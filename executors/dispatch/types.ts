import type { DispatchInput } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['agents', 'artifacts', 'files', 'forge', 'git', 'prompts', 'sandbox', 'scratch'] as const;

type Needs = (typeof NEEDS)[number];

interface Plan {
  /** Its schema and checks were all written by a model. */
  unvetted: boolean;
  /** Those of its checks that a model wrote. */
  suggested?: string[];
}

/** With a schema, the output may be any JSON value. */
export type Dispatch = Executor<Needs, DispatchInput, unknown, Plan>;
export type DispatchAction = ActionOf<DispatchInput, Plan>;
export type DispatchResult = ProducedOf<unknown>;
export type DispatchTools = Tools<Needs>;
