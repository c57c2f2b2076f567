import type { Data, Step } from '../../schemas/index.ts';
import type { Traits } from '../traits.ts';
import type { Role } from './model.ts';

/** An executor, as it is described to a model that plans or routes work. */
export interface OfferedExecutor {
  name: string;
  description: string;
  /** The JSON Schema of its input, which is self-contained. */
  input: Data;
  /** Whether a request can choose its coding agent. */
  takesAgent: boolean;
  /** This and the next three are copied from the executor's traits. */
  getsPlanChecks: boolean;
  needsRole?: Role;
  needsInput?: boolean;
  readsAttachments?: Traits['readsAttachments'];
}

/** The home's executors, recipients and limits, for an executor that plans or routes work. */
export interface ExecutorCatalog {
  /** The executors that are enabled. */
  executors(): OfferedExecutor[];
  recipients: string[];
  /** What the home has been set up with. */
  has: { webSearch: boolean; codingAgent: boolean };
  limits: { steps: number; depth: number };
  /** The executor that the request would go to if the home had no planner. */
  route(text: string, demands?: { checks: string[]; agent: string | null }): string;
  /** Whether a step's `at` is a time that has gone by. False if it is no time. */
  isPast(when: string): boolean;
  /** What would keep these steps from running: a cycle, an unknown name, a bad reference or a bad input. */
  problemsWith(steps: Step[], params?: Data): string[];
}
