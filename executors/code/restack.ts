/** Copies a line of commits onto another parent. */
import type { Commits } from './commits.ts';
import { findCommitsWith, type LoggedCommit } from './loop-commits.ts';
import type { Work } from './types.ts';

async function copyCommit(original: string, tree: string, parent: string, commits: Commits): Promise<string> {
  const format = '--format=%an%x00%ae%x00%aI%x00%cI%x00%B';
  const fields = await commits.git('show', '--no-patch', '--no-show-signature', format, original);
  const [name = '', email = '', written = '', committed = '', message = ''] = fields.split('\0');
  const env = {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_AUTHOR_DATE: written,
    GIT_COMMITTER_DATE: committed,
  };
  return commits.commit(tree, parent, message, env);
}

/**
 * The tree of `head` with the change of `commit`, given the loops' commits that `head` holds. Undefined if it conflicts.
 * Any copy keeps the author's time and the message, and our own keep the committer's time too.
 */
async function apply(
  commit: string,
  head: string,
  held: LoggedCommit[],
  commits: Commits,
): Promise<string | undefined> {
  const [original] = await findCommitsWith('Loop', [`${commit}^!`], commits);
  const copies = held.filter(({ written, message }) => written === original?.written && message === original.message);
  // One of ours was delivered, so whatever the owner has done to it since stands.
  if (copies.some(({ committed }) => committed === original?.committed)) return commits.treeOf(head);
  // One that the owner made may have been trimmed or undone, so it counts only to excuse a conflict, and only if it is whole.
  const tree = await commits.replay(`${commit}^`, commit, head);
  if (tree) return tree;
  for (const { id } of copies.filter(({ isReverted }) => !isReverted)) {
    const whole = await commits.replay(`${commit}^`, commit, `${id}^`);
    if (whole === (await commits.treeOf(id))) return commits.treeOf(head);
  }
  return undefined;
}

/**
 * Makes the commits after `base` up to `commit` again on top of `onto`, each with its own message and dates, so that the same
 * call gives the same ids. Those that `onto` already holds, even as copies, are left out. Undefined if one conflicts.
 */
export async function restack(
  { base, commit: tip }: Work,
  onto: string,
  commits: Commits,
): Promise<string | undefined> {
  if (await commits.isAncestor(onto, tip)) return tip;
  const held = await findCommitsWith('Loop', [onto, '--not', tip], commits);
  let head = onto;
  for (const commit of await commits.between(base, tip, onto)) {
    const tree = await apply(commit, head, held, commits);
    if (!tree) return undefined;
    if (tree !== (await commits.treeOf(head))) head = await copyCommit(commit, tree, head, commits);
  }
  return head;
}
