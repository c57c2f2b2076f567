import type { Data, DispatchInput } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['agents', 'files', 'forge', 'git', 'prompts', 'sandbox', 'scratch'] as const;

type Needs = (typeof NEEDS)[number];

export type Dispatch = Executor<Needs, DispatchInput>;
export type DispatchAction = ActionOf<DispatchInput, Data>;
export type DispatchResult = ProducedOf<Data>;
export type DispatchTools = Tools<Needs>;

export const fansOut = ({ agents = [] }: DispatchInput): boolean => agents.length > 1;
