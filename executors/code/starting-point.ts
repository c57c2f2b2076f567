/** Chooses the commit that an attempt starts from: the base, or earlier work on top of it. */
import { isRemote } from '../shared/survey.ts';
import { commitMessageOf, workspaceOf } from './action.ts';
import type { Commits } from './commits.ts';
import { addedTextOf } from './patches.ts';
import type { Refs } from './refs.ts';
import type { CodeAction, CodeTools } from './types.ts';

/** What the steps of one attempt share. `commits` and `refs` are those of the owner's repository. */
export interface AttemptContext {
  action: CodeAction;
  commits: Commits;
  refs: Refs;
  tools: CodeTools;
}

export interface StartingPoint {
  /** The commit that the change is compared with. */
  base: string;
  /** The commit that the agent's checkout holds. */
  start: string;
  /** `start` is finished work that was applied to a newer base, so no agent has to run. */
  isReplayed: boolean;
}

/** Returns the commit that the target branch has on the remote. */
async function fetchTarget({ action, commits, refs, tools }: AttemptContext): Promise<string> {
  const { path, settings } = workspaceOf(action);
  const ref = `refs/loop/${action.loop}/target`;
  refs.unlockLoopRef(ref);
  refs.flushObjects();
  await tools.git.fetch(path, settings.remote, [`+refs/heads/${action.plan.target}:${ref}`]);
  refs.flush(ref);
  return commits.git('rev-parse', ref);
}

export async function chooseStartingPoint(context: AttemptContext): Promise<StartingPoint> {
  const { action, commits, tools } = context;
  const workspace = workspaceOf(action);
  const base = isRemote(workspace) ? await fetchTarget(context) : action.plan.base;
  const earlier = action.plan.from;
  if (!earlier) return { base, start: base, isReplayed: false };

  // Earlier work that holds a secret is not built on, or the secret would stay in the history after it is removed.
  const earlierPatch = await commits.searchablePatch(earlier.base, earlier.commit);
  const holdsSecret = tools.secrets.find(addedTextOf(earlierPatch)).length > 0;
  const mayKeepItsBase = earlier.base === base || workspace.settings.land === 'branch';
  if (!holdsSecret && !earlier.replay && mayKeepItsBase)
    return { base: earlier.base, start: earlier.commit, isReplayed: false };

  const tree = await commits.replay(earlier.base, earlier.commit, base);
  if (!tree) return { base, start: base, isReplayed: false };
  const start = holdsSecret ? base : await commits.commit(tree, base, commitMessageOf(action));
  return { base, start, isReplayed: earlier.replay };
}
