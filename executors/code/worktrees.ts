/** Finds a checkout among a repository's worktrees. */
import type { Git } from '../capabilities/git.ts';
import { lstatOrNull } from './disk.ts';
import { markerIn } from './landing-lock.ts';
import { Refs } from './refs.ts';

interface Worktree {
  listedAs: string;
  /** git's lines about it, such as `branch refs/heads/main`. */
  facts: string[];
}

async function listWorktrees({ folder }: Refs, git: Git): Promise<Worktree[]> {
  const listing = await git.run(folder, ['worktree', 'list', '--porcelain']);
  return listing
    .split('\n\n')
    .map((entry) => entry.split('\n'))
    .map(([first = '', ...facts]) => ({ listedAs: first.slice('worktree '.length), facts }))
    .filter(({ facts }) => !facts.some((fact) => /^(prunable|bare)/.test(fact)));
}

/** git lists a submodule, or a checkout with a separate git folder, by its git folder. */
async function refsOf({ listedAs }: Worktree, root: Refs, git: Git): Promise<Refs> {
  if (listedAs === root.folder || listedAs === root.gitDir) return root;
  return Refs.of(await git.run(listedAs, ['rev-parse', '--show-toplevel']), git);
}

export async function checkoutOf(ref: string, root: Refs, git: Git): Promise<Refs | null> {
  const worktree = (await listWorktrees(root, git)).find(({ facts }) => facts.includes(`branch ${ref}`));
  return worktree ? refsOf(worktree, root, git) : null;
}

/** The checkout in which this loop's landing was interrupted, whichever branch it is on now. */
export async function checkoutMarkedBy(loop: string, root: Refs, git: Git): Promise<Refs | null> {
  const marked = root.allGitDirs().find((gitDir) => lstatOrNull(markerIn(gitDir, loop)));
  if (!marked) return null;
  for (const worktree of await listWorktrees(root, git)) {
    const refs = await refsOf(worktree, root, git).catch(() => null);
    if (refs?.gitDir === marked) return refs;
  }
  return null;
}
