/** The branch that a backlog's items go on. */
import { basename, parse } from 'node:path';
import type { BacklogInput, Workspace } from '../../../schemas/index.ts';
import { resolveCommit } from '../../shared/survey.ts';
import { slugOf } from '../action.ts';
import { Commits } from '../commits.ts';
import type { CodeTools } from '../types.ts';
import { findDoneItems, pathInRepository } from './done-items.ts';

/** Whether `base` has all of the branch's changes without having its commits, as after a squashed merge. */
async function wasSquashedInto(commits: Commits, tip: string, base: string): Promise<boolean> {
  if (await commits.isAncestor(tip, base)) return false;
  const onBranch = await findDoneItems(commits, `${base}..${tip}`);
  const onBase = await findDoneItems(commits, `${tip}..${base}`);
  if (onBranch.size && [...onBranch.keys()].every((key) => onBase.has(key))) return true;
  const fork = await commits.git('merge-base', base, tip).catch(() => undefined);
  return fork !== undefined && (await commits.replay(fork, tip, base)) === (await commits.treeOf(base));
}

/** A backlog that names no branch gets the same one each time, until that is merged in a way that leaves it behind. */
export async function defaultBranchOf(
  input: BacklogInput,
  base: string,
  { path }: Workspace,
  tools: CodeTools,
): Promise<string> {
  const commits = await Commits.open({ path }, tools);
  // Tools that write backlogs call every one tasks.md, in a folder that is named for its feature.
  const { dir, name } = parse(pathInRepository(input, commits.root) ?? input.name);
  const usual = `loop/backlog-${slugOf(`${basename(dir)} ${name}`)}`;
  for (let round = 1; ; round++) {
    const branch = round === 1 ? usual : `${usual}-${round}`;
    const tip = await resolveCommit(path, `refs/heads/${branch}`, tools);
    if (!tip || !(await wasSquashedInto(commits, tip, base))) return branch;
  }
}
