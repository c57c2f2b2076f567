/** How an executor that makes commits lays them out for the owner to review. */
import type { Proposal, Verdict } from '../schemas/index.ts';

export interface PresentedCommit {
  id: string;
  message: string;
  /** The loop that made it, if one did. */
  loop?: string;
  patch: string;
  /** What the owner must know to read its patch. */
  note?: string;
}

/** Each patch is in git's format, with renames found and with every file as text. */
export interface Presentation {
  /** Oldest first. */
  commits: PresentedCommit[];
  /** The whole change. Absent if that is the patch of its only commit. */
  patch?: string;
  /** The pull request that delivering it would open. */
  pull_request?: { title: string; body: string };
}

/** A result as it is recorded. It has no verdict or proposal until it has been verified. */
export interface Presented<Act, Result> {
  action: Act;
  result: Result;
  verdict?: Verdict;
  proposal?: Proposal;
}
