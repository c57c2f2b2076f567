import type { Data } from '../../schemas/index.ts';
import type { ActionOf, Executor } from '../contract.ts';

export const NAME = 'planner';
export const NEEDS = ['catalog', 'model', 'prompts'] as const;

interface Plan {
  /** The names of the executors that the model may use. */
  offered: string[];
}

export type Planner = Executor<(typeof NEEDS)[number], Data, Data, Plan>;
export type PlannerAction = ActionOf<Data, Plan>;
