/**
 * A held branch shows work that waits for approval. It is not under `loop/`, where a branch means that the work is
 * done. Each attempt's has its own name and never moves, so it is safe to check out.
 */
import type { Git } from '../capabilities/git.ts';
import { RefRemoval } from './ref-removal.ts';
import type { Refs } from './refs.ts';

export const heldBranchOf = (loop: string, attempt: number | '*'): string => `loop-held/${loop}-${attempt}`;

/** Leaves any that the owner has committed to, or has checked out. */
export async function removeHeldBranches(git: Git, repository: Refs, loop: string, except?: string): Promise<void> {
  const list = async (format: string, pattern: string): Promise<string[]> => {
    const { stdout } = await git.attempt(repository.folder, ['for-each-ref', `--format=${format}`, pattern]);
    return stdout.split('\n').filter(Boolean);
  };
  const removal = await RefRemoval.open(repository, loop, git);
  const branches = await list('%(objectname) %(refname:lstrip=2)', `refs/heads/${heldBranchOf(loop, '*')}`);
  if (!branches.length) return;
  const keptCommits = await list('%(objectname)', `refs/loop/${loop}/`);
  for (const line of branches) {
    const [commit = '', branch = ''] = line.split(' ');
    if (branch !== except && keptCommits.includes(commit)) await removal.removeBranch(branch);
  }
}
