/** Fetches the commits that work for a remote goes on top of. They are kept under the loop's own refs. */
import { tipOnRemote } from '../shared/remotes.ts';
import { workspaceOf } from './action.ts';
import type { AttemptContext } from './types.ts';

/** Returns the branch's tip. `remote` is a remote's name or an address, and `name` is that of the loop's ref for it. */
export async function fetchBranch(
  { action, commits, refs, tools }: AttemptContext,
  remote: string,
  branch: string,
  name: string,
): Promise<string> {
  const ref = `refs/loop/${action.loop}/${name}`;
  refs.unlockLoopRef(ref);
  refs.flushObjects();
  await tools.git.fetch(workspaceOf(action).path, remote, [`+refs/heads/${branch}:${ref}`]);
  refs.flush(ref);
  return commits.git('rev-parse', ref);
}

export const fetchTarget = (context: AttemptContext): Promise<string> =>
  fetchBranch(context, workspaceOf(context.action).settings.remote, String(context.action.plan.target), 'target');

/** For a pull request from a named branch: its tip on the remote, if that has commits which `target` lacks. */
export async function fetchNamedBranch(context: AttemptContext, target: string): Promise<string | undefined> {
  const { action, commits, tools } = context;
  const { branch } = action.plan;
  const { land, remote } = workspaceOf(action).settings;
  if (!branch || land !== 'pull-request') return undefined;
  if (!(await tipOnRemote(commits.root, remote, `refs/heads/${branch}`, tools.git))) return undefined;
  const tip = await fetchBranch(context, remote, branch, 'head');
  return (await commits.isAncestor(tip, target)) ? undefined : tip;
}
