/** Finds a checkout among a repository's worktrees. */
import type { Git } from '../capabilities/git.ts';
import { lstatOrNull } from '../shared/disk.ts';
import { Refs } from '../shared/refs.ts';
import { markerPathOf } from './landing-lock.ts';

interface Worktree {
  /** The folder that git lists it by. */
  listedAs: string;
  /** git's other lines about it, such as `branch refs/heads/main`. */
  attributes: string[];
}

function parseWorktree(entry: string): Worktree {
  const [firstLine = '', ...attributes] = entry.split('\n');
  return { listedAs: firstLine.slice('worktree '.length), attributes };
}

const hasFiles = ({ attributes }: Worktree): boolean => !attributes.some((line) => /^(prunable|bare)/.test(line));

async function listWorktrees({ folder }: Refs, git: Git): Promise<Worktree[]> {
  const listing = await git.run(folder, ['worktree', 'list', '--porcelain']);
  return listing.split('\n\n').map(parseWorktree).filter(hasFiles);
}

/** git lists a submodule, or a checkout with a separate git folder, by its git folder. */
async function openWorktree({ listedAs }: Worktree, root: Refs, git: Git): Promise<Refs> {
  if (listedAs === root.folder || listedAs === root.gitDir) return root;
  const folder = await git.run(listedAs, ['rev-parse', '--show-toplevel']);
  return Refs.open(folder, git);
}

/** The checkout that has this branch checked out, if any. */
export async function findCheckoutOf(ref: string, root: Refs, git: Git): Promise<Refs | null> {
  const worktrees = await listWorktrees(root, git);
  const worktree = worktrees.find(({ attributes }) => attributes.includes(`branch ${ref}`));
  return worktree ? openWorktree(worktree, root, git) : null;
}

/** The checkout in which this loop's landing was interrupted, whichever branch it is on now. */
export async function findInterruptedCheckout(loop: string, root: Refs, git: Git): Promise<Refs | null> {
  const marked = root.allGitDirs().find((gitDir) => lstatOrNull(markerPathOf(gitDir, loop)));
  if (!marked) return null;
  for (const worktree of await listWorktrees(root, git)) {
    const refs = await openWorktree(worktree, root, git).catch(() => null);
    if (refs?.gitDir === marked) return refs;
  }
  return null;
}
