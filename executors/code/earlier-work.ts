/** Works out, before an attempt, which commits of earlier runs and earlier loops it goes on from. */

import type { CodeInput, Data } from '../../schemas/index.ts';
import type { Task, WorkSoFar } from '../contract.ts';
import { resolveCommit } from '../shared/survey.ts';
import { Commits } from './commits.ts';
import type { CodeTools, Plan, Work } from './types.ts';

/** Undefined unless the output names a commit that this repository has. That of a loop in another one does not. */
export async function readWork(output: Data | undefined, folder: string, tools: CodeTools): Promise<Work | undefined> {
  const { commit, base, left_out } = output ?? {};
  if (typeof commit !== 'string' || typeof base !== 'string') return undefined;
  if (!(await resolveCommit(folder, commit, tools))) return undefined;
  return typeof left_out === 'string' ? { commit, base, leftOut: left_out } : { commit, base };
}

/** Whether all the commits of `other` are among those that `work` added to its base. */
async function includes(work: Work, other: Work, commits: Commits): Promise<boolean> {
  if (!(await commits.isAncestor(other.commit, work.commit))) return false;
  return commits.isAncestor(work.base, other.base);
}

/** The work of these loops that is in this repository, each after any that it was built on, and none twice. */
export async function readAcceptedWork(outputs: Data[], path: string, tools: CodeTools): Promise<Work[]> {
  const commits = await Commits.open({ path }, tools);
  const works: Work[] = [];
  for (const output of outputs) {
    const work = await readWork(output, commits.root, tools);
    if (!work) continue;
    const areAbove = await Promise.all(works.map(({ commit }) => commits.isAncestor(work.commit, commit)));
    works.splice(areAbove.includes(true) ? areAbove.indexOf(true) : works.length, 0, work);
  }

  const distinct: Work[] = [];
  for (const [index, work] of works.entries()) {
    const inLater = await Promise.all(works.slice(index + 1).map((later) => includes(later, work, commits)));
    if (!inLater.includes(true)) distinct.push(work);
  }
  return distinct;
}

export async function planEarlierWork(
  { last_failure }: Task<CodeInput>,
  work: WorkSoFar,
  { path, base }: { path: string; base: string },
  tools: CodeTools,
): Promise<Pick<Plan, 'from' | 'accepted' | 'best' | 'series' | 'interrupted' | 'stop'>> {
  const own = await readWork(work.own, path, tools);
  const accepted = await readAcceptedWork(work.accepted, path, tools);
  const followed = await readWork(work.followed, path, tools);
  const isFollowedDone = work.accepted.some(({ commit }) => commit === followed?.commit);
  // The work of several loops has no one commit. It is put on the base when the attempt starts.
  const ofDoneLoops = accepted.length > 1 ? { base, commit: base } : accepted[0];
  const inherited = followed && !isFollowedDone ? followed : ofDoneLoops;
  const replay = last_failure?.code === 'stale' && !work.interrupted.length;
  const fromOthers = inherited ? { ...inherited, replay: false, inherited: true } : null;
  return {
    from: own ? { ...own, replay, claims: work.claims } : fromOthers,
    accepted: accepted.length ? accepted : undefined,
    best: await readWork(work.best, path, tools),
    series: work.series,
    interrupted: work.interrupted.length ? work.interrupted : undefined,
    stop: work.stop,
  };
}
