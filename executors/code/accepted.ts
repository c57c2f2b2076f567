/** Finds the commit that a change is judged against. */
import { commitMessageOf } from './action.ts';
import type { Commits } from './commits.ts';
import type { CodeAction } from './types.ts';

/**
 * `base`, with the work of the done loop that this one follows. That work is left out if it no longer applies. It is
 * worked out from the plan alone, so a result cannot choose what it is compared with.
 */
export async function withAcceptedWork(action: CodeAction, base: string, commits: Commits): Promise<string> {
  const { accepted } = action.plan;
  if (!accepted || (await commits.isAncestor(accepted.commit, base))) return base;
  if (accepted.base === base) return accepted.commit;
  const tree = await commits.replay(accepted.base, accepted.commit, base);
  if (!tree || tree === (await commits.treeOf(base))) return base;
  return commits.commit(tree, base, commitMessageOf(action));
}
