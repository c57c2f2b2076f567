import type { Data, Step } from '../../schemas/index.ts';
import type { Role } from './model.ts';

/** An executor, as it is offered to a model that hands work on. */
export interface OfferedExecutor {
  name: string;
  description: string;
  /** The JSON Schema of its input. */
  input: Data;
  /** It acts on the coding agent that a request names. */
  takesAgent: boolean;
  /** These two are its traits of the same names. */
  getsPlanChecks: boolean;
  needsRole?: Role;
}

/** What can be asked of this home, for executors that hand work on. */
export interface ExecutorCatalog {
  /** Those that are enabled. */
  executors(): OfferedExecutor[];
  recipients: string[];
  limits: { steps: number; depth: number };
  /** The executor that the request would go to if the home had no planner. */
  route(text: string, demands?: { checks: string[]; agent: string | null }): string;
  /** What would keep these steps from running: a cycle, an unknown name, a bad reference or a bad input. */
  problemsWith(steps: Step[], params?: Data): string[];
}
