/**
 * What an executor is. Everything that crosses this boundary is plain JSON, so that an executor can run anywhere,
 * and an executor reaches the world only through the capabilities that it names in `needs`.
 */
import type { Action, Blocked, Check, Data, Failed, Outcome, Produced, SchemaName } from '../schemas/index.ts';
import type { Artifacts } from './capabilities/artifacts.ts';
import type { Files } from './capabilities/files.ts';

export interface Capabilities {
  artifacts: Artifacts;
  files: Files;
}

export type Need = keyof Capabilities;

export type Tools<Needs extends Need = Need> = Pick<Capabilities, Needs> & {
  /** Aborts on a timeout, a cancellation or a lost lease. Long work must yield now and then, and heed it. */
  signal: AbortSignal;
  /** Says in a few words what is going on. */
  progress(line: string): void;
};

/** A loop as `prepare` sees it: an action in the making, whose `checks` are the ones that the owner asked for. */
export type Task<Input = Data> = Omit<Action, 'input' | 'plan' | 'started_at'> & { input: Input };

/** What `prepare` fixes before the attempt starts. */
export type Prepared<Plan = Data> = Pick<Action, 'brief' | 'checks'> & { kind: 'prepared'; plan: Plan };

export type ActionOf<Input, Plan> = Omit<Action, 'input' | 'plan'> & { input: Input; plan: Plan };
export type ProducedOf<Output> = Omit<Produced, 'output'> & { output: Output };

export interface Executor<Needs extends Need = Need, Input = Data, Output = Data, Plan = Data> {
  name: string;
  description: string;
  needs: readonly Needs[];
  /** The schemas in the executor's folder. Input and output are validated before any method sees them. */
  input: SchemaName;
  output: SchemaName;
  /** Input fields that list paths. They are made absolute on arrival, and `files` may read them. */
  pathFields?: readonly string[];

  /** Quick and free, and changes nothing: it is also called to see whether a loop's set-up is now complete. */
  prepare(task: Task<Input>, tools: Tools<Needs>): Promise<Prepared<Plan> | Failed | Blocked>;
  /** Changes nothing outside its scratch space, so that it is always safe to repeat. */
  execute(action: ActionOf<Input, Plan>, tools: Tools<Needs>): Promise<ProducedOf<Output> | Exclude<Outcome, Produced>>;
  /** Looks at the thing itself, never at what `execute` says of it. With no checks, the loop is not done. */
  verify(action: ActionOf<Input, Plan>, result: ProducedOf<Output>, tools: Tools<Needs>): Promise<Check[]>;
}

/**
 * Ends a step from any depth, with the outcome that it carries. Any other exception from an executor is taken as a
 * failure that is worth retrying.
 */
export class Setback extends Error {
  constructor(readonly outcome: Failed | Blocked) {
    super(outcome.message);
  }
}

export const failed = (failure: Omit<Failed, 'kind'>): Failed => ({ kind: 'failed', ...failure });

export const needsSetup = (message: string, hint: string): Blocked => ({
  kind: 'blocked',
  waiting_for: 'setup',
  message,
  hint,
});
