/** What capabilities are made from, for one call of an executor. They reach the home's state only through this. */

import type { Artifacts } from '../../executors/capabilities/artifacts.ts';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import type { Task } from '../../executors/contract.ts';
import type { AgentPause, BriefSection, Call, TranscriptEntry, TranscriptStart } from '../../schemas/index.ts';
import type { Clock } from '../base/clock.ts';
import type { Env } from '../base/programs.ts';
import type { HomeSecrets } from '../base/secrets.ts';
import type { Config } from '../config/index.ts';
import type { CallOutcome, PlannedCall } from '../policy/calls.ts';
import type { RunAccount } from '../policy/run-usage.ts';

/** The loop and attempt that a call is made for. */
export type Subject = Pick<Task, 'loop' | 'attempt' | 'input' | 'workspace' | 'untrusted' | 'local'> &
  Partial<Pick<Task, 'text'>>;

/** The budget, for calls to models and coding agents. */
export interface Spending {
  /** The most that a reservation could be now, in dollars. */
  available(): Promise<number>;
  /** Counts the most that the call may cost as spent. It throws a `Setback` if that does not fit in the budget. */
  reserve(planned: PlannedCall): Promise<Call>;
  /** Replaces the reservation with what the call really cost. */
  settle(call: Call, outcome: CallOutcome): Promise<void>;
  /** As `settle`, and in the same transaction pauses the agent. A `pause` of null ends any pause that it had. */
  settleAgentRun(call: Call, outcome: CallOutcome, pause: AgentPause | null): Promise<void>;
}

/** Each coding agent's pause and number of runs, across all loops. */
export interface AgentUsage {
  pauseOf(agent: string): AgentPause | undefined;
  /** Since midnight, UTC. */
  runsToday(agent: string): number;
}

/** Tracks whether the loop has read text from outside, such as a web page, which may hold planted instructions. */
export interface Trust {
  /** Call it before reading text from outside. `source` says from where, for the log. */
  markUntrusted(source: string): Promise<void>;
  isUntrusted(): boolean;
  /** All that the owner wrote for this loop or its parents, as one text to search in. */
  ownersWords(): string;
}

/** What an agent said and did in one run, for `loop transcript`. */
export interface Transcript {
  /** Redacts secrets, appends to the disk at once, and sets the line of progress. A full disk does not make it throw. */
  add(entry: TranscriptEntry): void;
  /** Marks the run as ended. It is done when the call ends, at the latest. Later entries are ignored. */
  close(account?: RunAccount): void;
}

/** The cached vectors of one embeddings model, by the text that each is of. */
export interface VectorCache {
  /** For each text, in order, the cosine of its vector and `query`. Undefined for one that has none. */
  compare(query: number[], texts: string[], signal: AbortSignal): Promise<(number | undefined)[]>;
  /** Saves the text's vector, and returns what `compare` will give for it. A full disk does not make it throw. */
  add(text: string, vector: number[], query: number[]): number;
  /** Removes the vectors that have long been unused, of any model, and more of them if the cache is too large. */
  prune(): void;
}

export interface CallContext {
  /** The home's folder. */
  home: string;
  /** This, `env` and `secrets` are as they were when the call began. */
  config: Config;
  env: Env;
  secrets: HomeSecrets;
  clock: Clock;
  subject: Subject;
  signal: AbortSignal;
  /** When the call will be stopped, on the clock's monotonic time. */
  deadline: number;
  scratch: Scratch;
  artifacts: Artifacts;
  spending: Spending;
  agentUsage: AgentUsage;
  trust: Trust;
  /** Starts the transcript of one run of the agent that has this name in agents.yaml. */
  openTranscript(agent: string, role?: TranscriptStart['role'], brief?: BriefSection[]): Transcript;
  /** `fingerprint` is the model's vector for a fixed text. What was saved under another fingerprint is not used. */
  openVectors(model: string, fingerprint: number[]): Promise<VectorCache>;
  /** Says in a few words what is going on. */
  progress(line: string): void;
  /** Adds a note for the owner to the loop, such as that rules stood in for a model that failed. */
  remark(text: string): Promise<void>;
  /** Registers a function to run when the call ends, however it ends. */
  onEnd(close: () => unknown): void;
}
