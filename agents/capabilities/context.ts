import type { Scratch } from '../../executors/capabilities/scratch.ts';
import type { Executor, Task } from '../../executors/contract.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** What a call is about. */
export type Subject = Pick<Task, 'loop' | 'attempt' | 'input' | 'workspace' | 'untrusted' | 'local'>;

/** What capabilities are made from, for one call of an executor. */
export interface CallContext {
  runtime: Runtime;
  executor: Pick<Executor, 'needs' | 'pathFields' | 'identifiers'> & { name?: string };
  subject: Subject;
  /** True only for an effect's `perform`. */
  mayAct?: boolean;
  signal: AbortSignal;
  scratch: Scratch;
  /** Has something closed when the call ends. */
  onEnd(close: () => unknown): void;
}
