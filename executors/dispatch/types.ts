import type { Data, DispatchInput } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['agents', 'files', 'forge', 'git', 'prompts', 'sandbox', 'scratch'] as const;

type Needs = (typeof NEEDS)[number];

interface Plan {
  /** Its schema and checks were all written by a model. */
  unvetted: boolean;
}

export type Dispatch = Executor<Needs, DispatchInput, Data, Plan>;
export type DispatchAction = ActionOf<DispatchInput, Plan>;
export type DispatchResult = ProducedOf<Data>;
export type DispatchTools = Tools<Needs>;

export const fansOut = ({ agents = [] }: DispatchInput): boolean => agents.length > 1;
