/**
 * What an executor is. Everything that crosses this boundary is plain JSON, so that an executor can run anywhere.
 * Secrets, money, the sandbox and the network are reached through the capabilities that it names in `needs`.
 */

import type {
  Action,
  Artifact,
  Blocked,
  Check,
  Data,
  Failed,
  Failure,
  Loop,
  Objection,
  Outcome,
  PoliciesConfig,
  Produced,
  Proposal,
  SchemaName,
  Step,
  Verdict,
  Workspace,
} from '../schemas/index.ts';
import type { Artifacts } from './capabilities/artifacts.ts';
import type { Browser } from './capabilities/browser.ts';
import type { Cache } from './capabilities/cache.ts';
import type { ExecutorCatalog } from './capabilities/catalog.ts';
import type { CodingAgents } from './capabilities/coding-agents.ts';
import type { Embeddings } from './capabilities/embeddings.ts';
import type { Files } from './capabilities/files.ts';
import type { Forge } from './capabilities/forge.ts';
import type { Git } from './capabilities/git.ts';
import type { Memory } from './capabilities/memory.ts';
import type { Messenger } from './capabilities/messenger.ts';
import type { Model } from './capabilities/model.ts';
import type { Prompts } from './capabilities/prompts.ts';
import type { Sandbox } from './capabilities/sandbox.ts';
import type { Schedules } from './capabilities/schedules.ts';
import type { Scratch } from './capabilities/scratch.ts';
import type { Secrets } from './capabilities/secrets.ts';
import type { Web } from './capabilities/web.ts';
import type { Writer } from './capabilities/writer.ts';
import type { Challenging } from './challenge.ts';
import type { Performed } from './performed.ts';
import type { Presentation, Presented } from './presenting.ts';
import type { Traits } from './traits.ts';
import type { Watching } from './watching.ts';

export interface Capabilities {
  agents: CodingAgents;
  artifacts: Artifacts;
  embeddings: Embeddings;
  files: Files;
  forge: Forge;
  browser: Browser;
  cache: Cache;
  catalog: ExecutorCatalog;
  memory: Memory;
  model: Model;
  web: Web;
  git: Git;
  messenger: Messenger;
  prompts: Prompts;
  sandbox: Sandbox;
  schedules: Schedules;
  scratch: Scratch;
  secrets: Secrets;
  writer: Writer;
}

export type Need = keyof Capabilities;

export type Tools<Needs extends Need = Need> = Pick<Capabilities, Needs> & {
  /** Aborts on a timeout, a cancellation or a lost lease. Long work must yield now and then, and heed it. */
  signal: AbortSignal;
  /** Says in a few words what is going on. */
  progress(line: string): void;
};

/** The work that an attempt builds on. Each `Data` is an output, or what an unfinished attempt kept. */
export interface WorkSoFar {
  /** This loop's latest work that was not dropped. */
  own?: Data;
  /** What its agent said of `own`. It still holds if that work is only rebased. */
  claims?: Pick<Produced, 'account' | 'unfinished'>;
  /** Its latest work that made progress, which the next has to better. */
  best?: Data;
  /** For a measured task, the number on the base and after each step up to `best`. */
  series?: number[];
  /** The actions since `own` that left no work on record, as when they were killed. The latest is first. */
  interrupted: number[];
  /** The latest work of the loop that it follows, however that loop ended. */
  followed?: Data;
  /** The work of the done loops that it follows or comes after. That is not to be judged again. */
  accepted: Data[];
  /** For an item of a stack, or the stack's parent: the item at the top. */
  top?: { output: Data; isDone: boolean };
  /** For a stack's parent: the plan of the action that made its items. */
  opening?: Data;
  /** Its time is up. No agent may run, and the attempt only hands in what earlier runs have left unverified. */
  stop?: Failure;
}

/** A file that an earlier loop produced. */
export interface EarlierFile {
  artifact: Artifact;
  /** The path by which that loop's output may name it. */
  path: string;
  /** It went along with that loop's outcome. */
  isAttachment: boolean;
  untrusted: boolean;
}

/** A loop as `prepare` sees it: an action in the making, whose `checks` are the ones that the owner asked for. */
export type Task<Input = Data> = Omit<Action, 'input' | 'plan' | 'started_at'> & {
  input: Input;
  /** The text, the names of its files, and the owner's answers and notes. The middle of a very long one is cut. */
  goal?: string;
  /** Why the attempt before did not count. Its code is `stale` if only its effect was overtaken. */
  last_failure: Failure | null;
  /** The output or kept work of this loop's latest attempt that left any, or else of the loop that it follows. */
  previous: Data | null;
  /** The answer, in words, of the loop that it follows or of the one step before it, if that is done. */
  earlier_answer?: string;
  /** What a long task goes on from. Only an executor with the trait `makesCommits` gets it. */
  work?: WorkSoFar;
  /** From the loops that it follows or comes after. Only an executor with the trait `passesOnFiles` gets it. */
  earlier_files?: EarlierFile[];
  /** The coding agents that have failed at this loop so often that the next in `order` should have a turn. */
  failing_agents?: string[];
  /** The challenger's objections that stood against an earlier attempt, most recently. */
  objections?: Objection[];
  /** The loop's questions that the owner has answered, oldest first. */
  answers: Loop['answers'];
  /** The owner has said how to go on, by a note or a follow-up. */
  guided: boolean;
  /** A model wrote this step, as part of a plan. */
  by_model?: boolean;
  /** The checks that the model wrote for it, which are not enough for done. Absent unless `by_model`. */
  suggested_checks?: string[];
  /** How many parents it has above it. */
  depth: number;
  /** For a scheduled loop, what the last success produced. */
  last_run: Produced | null;
};

/** What `prepare` fixes before the attempt starts. */
export type Prepared<Plan = Data> = Pick<Action, 'brief' | 'checks'> & { kind: 'prepared'; plan: Plan };

export type ActionOf<Input, Plan> = Omit<Action, 'input' | 'plan'> & { input: Input; plan: Plan };
export type ProducedOf<Output> = Omit<Produced, 'output'> & { output: Output };

/**
 * The fields of a request that only some executors can act on. `branch` stands for `base` too, and `measure` for
 * `minimize` and `maximize`.
 */
export type RequestField = 'checks' | 'agent' | 'branch' | 'measure';

export type Demands<Input = Data> = Pick<Task<Input>, 'input' | 'checks' | 'agent' | 'settings'>;

export interface Executor<Needs extends Need = Need, Input = Data, Output = Data, Plan = Data> {
  name: string;
  description: string;
  needs: readonly Needs[];
  /** A schema in the executor's folder by name, or a JSON Schema. Both are checked before any method sees a value. */
  input: SchemaName | Data;
  output: SchemaName | Data;
  /** How requests find it, and how the core treats its loops. */
  traits?: Traits;
  /** Requests that it is for, to route and plan by. */
  examples?: readonly string[];
  /**
   * A request with any other of these fields is refused. If this is left out, it takes `agent` if it needs `agents`,
   * and each check that the owner gave must be among those that `prepare` fixes.
   */
  takes?: readonly RequestField[];
  /** If two parts of the request contradict each other, returns a sentence that says so. The request is then refused. */
  conflictIn?(request: Demands<Input>): string | undefined;
  /** Fields of its plan, output, proposal and receipts that hold ids or paths. Secrets are struck from all others. */
  identifiers?: readonly string[];
  /** When one of its children fails, it is attempted again. */
  replans?: boolean;
  /** What a dry run can say of an input: whether its effect needs approval, and whether it reads from outside. */
  foresee?(
    input: Input,
    workspace: Workspace | null,
    recipients: PoliciesConfig['recipients'],
  ): { effect?: Proposal['approval']; recipient?: string; untrusted?: boolean };
  /** Input fields that list paths. They are made absolute on arrival, and `files` may read them. */
  pathFields?: readonly string[];
  /** Reads an input, and perhaps a start time, from a request's own words. `readTime` gives null for what is no time. */
  understand?(
    text: string,
    readTime: (words: string) => string | null,
  ): { input: Partial<Input>; at?: string } | undefined;

  /** What the user should know as they enqueue work for this workspace, with these checks of their own. */
  preview?(workspace: Workspace, tools: Tools<Needs>, checks: string[], request?: Demands<Input>): Promise<string[]>;
  /**
   * For an executor that makes children: the steps that the request would come to. It is asked at `enqueue`, and a
   * `Setback` with the code `bad_input` refuses the request. It may call a model or the network only on a dry run.
   */
  outline?(request: Outlined<Input>, tools: Tools<Needs>): Promise<Outline<Input>>;
  /** Quick and free, and changes nothing: it is also called to see whether a loop's set-up is now complete. */
  prepare(task: Task<Input>, tools: Tools<Needs>): Promise<Prepared<Plan> | Failed | Blocked>;
  /** Must be safe to repeat. Outside its scratch space it may only keep its own work, as under `refs/loop/`. */
  execute(action: ActionOf<Input, Plan>, tools: Tools<Needs>): Promise<ProducedOf<Output> | Exclude<Outcome, Produced>>;
  /** For a wait that `execute` returned with `recheck: 'executor'`: tries only what failed, and pays for nothing. */
  recheck?(action: ActionOf<Input, Plan>, tools: Tools<Needs>): Promise<Blocked | null>;
  /**
   * Gives the result with the owner's signature on its work. It runs at the home before each `verify`, also for a
   * worker's result. If it throws a `Setback` that waits, the result is kept.
   */
  sign?(action: ActionOf<Input, Plan>, result: ProducedOf<Output>, tools: Tools<Needs>): Promise<ProducedOf<Output>>;
  /**
   * Looks at the thing itself, never at what `execute` says of it. With no checks, the loop is not done. The verdict is
   * `unproven`, unless a check that could have failed shows the request met, and says so with `earns: 'tested'`.
   */
  verify(action: ActionOf<Input, Plan>, result: ProducedOf<Output>, tools: Tools<Needs>): Promise<Check[]>;
  /** Used if a challenger is configured, and no check has failed. */
  challenge?: Challenging<ActionOf<Input, Plan>, ProducedOf<Output>, Tools<Needs | 'prompts' | 'scratch'>>;
  /**
   * Gives the result as it will be delivered, now that its verdict is known. It may add words about the work, such as a
   * commit's message, and must leave the work itself as it was checked. It is called only for a result that may be delivered.
   */
  annotate?(
    action: ActionOf<Input, Plan>,
    result: ProducedOf<Output>,
    verdict: Pick<Verdict, 'outcome' | 'grade' | 'checks'>,
    tools: Tools<Needs>,
  ): Promise<ProducedOf<Output>>;
  /** Puts a result that must wait for approval on a branch for the owner to look at, and returns the branch's name. */
  hold?(action: ActionOf<Input, Plan>, result: ProducedOf<Output>, tools: Tools<Needs>): Promise<string>;
  /** Lays out a result's commits for the owner to review. It is asked whenever they look, and changes nothing. */
  present?(presented: Presented<ActionOf<Input, Plan>, ProducedOf<Output>>, tools: Tools<Needs>): Promise<Presentation>;
  /** A file's content, by a blob id in the patches that `present` gave. Undefined if the change has no such blob. */
  presentBlob?(
    presented: Presented<ActionOf<Input, Plan>, ProducedOf<Output>>,
    blob: string,
    tools: Tools<Needs>,
  ): Promise<Buffer | undefined>;
  /** For `loop verify`: describes work that someone else did, as if an attempt had produced it. */
  adopt?(work: ForeignWork, tools: Tools<Needs>): Promise<Adopted<Plan, Output>>;
  effect?: Effect<Needs, ActionOf<Input, Plan>, ProducedOf<Output>>;
}

export type Outlined<Input = Data> = Demands<Input> & { workspace: Workspace; isDryRun: boolean };

export interface Outline<Input = Data> {
  /** Undefined if they cannot be known yet. */
  steps?: Step[];
  notes: string[];
  /** The input with all that has now been fixed in it, such as a model's plan. */
  input?: Input;
}

/** A commit that no loop made. Whatever is left out is found in the repository. */
export interface ForeignWork {
  workspace: Workspace;
  ref: string;
  base?: string;
  checks: string[];
  request?: string;
}

export interface Adopted<Plan = Data, Output = Data> extends Pick<Action, 'text' | 'checks'> {
  kind: 'adopted';
  plan: Plan;
  result: ProducedOf<Output>;
  base: string;
  commit: string;
  /** What the user should know of what was taken. */
  notes: string[];
}

/** One part of a verified result's effect, on its way out. */
export interface Delivery<Act = Action, Result = Produced> {
  action: Act;
  result: Result;
  proposal: Proposal;
  verdict?: Verdict;
  /** An index into `proposal.parts`. */
  part: number;
}

export type { Performed };

/** `detail` and `checks` go on the receipt, as those of `perform` would have. */
export type Happened = { kind: 'yes'; detail: Data; checks?: Check[] } | { kind: 'no' } | { kind: 'unknown' };

/** A change outside the home. Only `agents/effects.ts` has one performed, after verifying, approval and intent. */
export interface Effect<Needs extends Need = Need, Act = Action, Result = Produced> {
  /** Which fields its proposals fill in for the owner's rules. If this is left out, they may fill in either. */
  reports?: readonly ('changed' | 'recipient')[];
  /**
   * What delivering this result would do, or null if nothing. Quick, and changes nothing: it is asked again before
   * each part. An approval covers the proposal's `binds`, so that must hold all that decides what `perform` does. If
   * it has changed by then, the approval is void and a new attempt follows.
   */
  describe(action: Act, result: Result, tools: Tools<Needs>): Promise<Proposal | null>;
  /** An exception counts as `unknown`. */
  perform(delivery: Delivery<Act, Result>, tools: Tools<Needs>): Promise<Performed>;
  /** Asked when an intent has no receipt. On `unknown`, the loop is `uncertain` until a person settles it. */
  happened(delivery: Delivery<Act, Result>, tools: Tools<Needs>): Promise<Happened>;
  /** For an effect that makes something which needs looking after. */
  watch?: Watching<Tools<Needs>>;
}

/**
 * Ends a step from any depth, with the outcome that it carries. Any other exception from an executor is taken as a
 * failure that is worth retrying.
 */
export class Setback extends Error {
  readonly isSetback = true;

  /** Each bundle has its own copy of this class, so one is known by its mark. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && 'isSetback' in value;
  }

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
