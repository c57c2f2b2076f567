import type { Artifact, Blocked, Failed, Workspace } from '../../schemas/index.ts';

export interface AgentTask {
  /** With null, the first in `order` that can run. */
  agent: string | null;
  brief: string;
  cwd: string;
  /** The folder that it may change, if any. */
  write?: string;
  /** What it may read besides. */
  read?: string[];
  workspace: Workspace | null;
  /** The HOME that set-up filled for this checkout. Checks must not use it afterwards. */
  home?: string;
  /** The part of the remaining budget that it may reserve, when several run at once. */
  share?: number;
}

export interface AgentRun {
  agent: string;
  /** Its last words, which prove nothing. */
  answer: string;
  log: Artifact;
  /** Why it did not finish, for the executor to return once any work is kept. */
  setback: Failed | Blocked | null;
}

/** The agents in agents.yaml, each run inside the sandbox and against the budget. */
export interface CodingAgents {
  /** Why a task for this agent could not start now, or null. Quick and free. */
  unavailable(agent: string | null): Blocked | null;
  run(task: AgentTask): Promise<AgentRun>;
}
