/** Finds the commit that a change is judged against. */
import type { Setback } from '../contract.ts';
import { some } from '../shared/check.ts';
import { refuse } from '../shared/refusal.ts';
import type { Commits } from './commits.ts';
import { restack } from './restack.ts';
import type { CodeAction, Work } from './types.ts';

/** Whether `base` has the message of this loop's commit, as after a squashed or rebased merge. */
async function isNamedIn(base: string, commit: string, commits: Commits): Promise<boolean> {
  const loop = await commits.loopOf(commit);
  const search = ['rev-list', '-1', '--fixed-strings', `--grep=Loop: ${loop}`, base, '--not', commit, '--'];
  return loop !== '' && (await commits.git(...search)) !== '';
}

/** Whether `base` has every commit of the work, itself or by its message. The work may be that of several loops. */
async function isMergedInto(base: string, work: Work, commits: Commits): Promise<boolean> {
  if (await commits.isAncestor(work.commit, base)) return true;
  const own = await commits.between(work.base, work.commit, base);
  for (const commit of new Set([work.commit, ...own])) {
    if (!(await isNamedIn(base, commit, commits))) return false;
  }
  return true;
}

export async function hasAcceptedWork({ plan }: CodeAction, tip: string, commits: Commits): Promise<boolean> {
  const areMerged = await Promise.all((plan.accepted ?? []).map((work) => isMergedInto(tip, work, commits)));
  return areMerged.every(Boolean);
}

interface Reference {
  commit: string;
  /** For the agent and the owner, if the accepted work had to be left out. */
  missingWork?: string;
}

const nameOf = ({ commit }: Work): string => commit.slice(0, 10);

function conflictWithOthers(work: Work): Setback {
  const message = `It comes after changes that conflict with each other. ${nameOf(work)} does not apply on top of the rest.`;
  return refuse('conflict', message, 'Merge them into the base, and retry.');
}

/**
 * `base`, with the work of the done loops that this one follows or comes after. Work that conflicts with `base` is left
 * out. It is worked out from the plan alone, so a result cannot choose what it is compared with.
 */
export async function withAcceptedWork(action: CodeAction, base: string, commits: Commits): Promise<Reference> {
  const missing: string[] = [];
  let commit = base;
  for (const work of action.plan.accepted ?? []) {
    if (await isMergedInto(base, work, commits)) continue;
    const stacked = await restack(work, commit, commits);
    if (stacked) commit = stacked;
    else if (commit !== base && (await restack(work, base, commits))) throw conflictWithOthers(work);
    else missing.push(nameOf(work));
  }
  if (!missing.length) return { commit };
  const missingWork = `The work that this comes after, ${some(missing)}, conflicts with its base, and so is not underneath it.`;
  return { commit, missingWork };
}
