/** How an executor's results are challenged: by an agent that did not make them, whose objections are then tried. */
import type { Artifact, Check, Objection } from '../schemas/index.ts';
import type { AgentTask } from './capabilities/coding-agents.ts';

/** A result that has passed its checks. */
export interface Contested<Act, Result> {
  action: Act;
  result: Result;
  /** What was asked for, with all that the owner has added. */
  request: string;
  /** The verifier's checks so far. The challenger must be shown those that are `liftable`. */
  checks: Check[];
  /** The objections that stood against the loop's earlier results. */
  earlier: Objection[];
}

export interface Challenge {
  objections: Objection[];
  /** Why the challenger's silence would show nothing, as when it crashed or wrote no report. */
  trouble?: string;
}

/** Runs the configured challenger, in a fresh context. */
export type Challenger = (
  task: Pick<AgentTask, 'brief' | 'cwd' | 'write' | 'read' | 'home' | 'environment' | 'instructionsCommit'>,
) => Promise<Challenge>;

/** What came of trying one objection. */
export interface Ruling {
  /** It is `untried` if it gives nothing to try, and `undecided` if the trial showed it neither true nor false. */
  outcome: 'stands' | 'falls' | 'untried' | 'undecided';
  /** A sentence or two. It must be the same each time for the same work, since an approval covers it. */
  reason: string;
  /** The few lines that show it. */
  evidence?: string;
  /** All that its command printed. */
  log?: Artifact;
}

export interface Challenging<Act, Result, Tools> {
  /** If this is left out, every result is challenged. */
  applies?(action: Act, result: Result): boolean;
  /** Gives the challenger its brief and a place to work. Only its objections may outlast the call. */
  invite(contested: Contested<Act, Result>, challenger: Challenger, tools: Tools): Promise<Challenge>;
  /** Tries each objection on the thing itself, and gives the rulings in the same order. */
  examine(objections: Objection[], contested: Contested<Act, Result>, tools: Tools): Promise<Ruling[]>;
}
