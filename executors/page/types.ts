import type { Data, PageInput, PageOutput } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['artifacts', 'web'] as const;

type Needs = (typeof NEEDS)[number];

export type PageExecutor = Executor<Needs, PageInput, PageOutput>;
export type PageAction = ActionOf<PageInput, Data>;
export type PageResult = ProducedOf<PageOutput>;
export type PageTools = Tools<Needs>;

export interface Price {
  amount: number;
  currency?: string;
}
