/**
 * In a clone of a fork, the branch is pushed to the fork, and gh takes the repository that it was forked from as the
 * place for pull requests.
 */
import type { Workspace } from '../../schemas/index.ts';
import { needsSetup, Setback } from '../contract.ts';
import { isRefusal } from '../shared/refusal.ts';
import { repositoryAt } from '../shared/remotes.ts';
import type { CodeTools } from './types.ts';

type Tools = Pick<CodeTools, 'forge' | 'git'>;

interface Repository {
  full_name: string;
  owner: { login: string };
  parent?: Repository;
}

/** With one remote, pull requests go where branches do. */
async function hasOtherRemotes({ path }: Workspace, { git }: Tools): Promise<boolean> {
  const names = await git.run(path, ['remote']);
  return names.includes('\n');
}

/** The repository that gh opens pull requests in, as OWNER/NAME. Undefined if the workspace has only one remote. */
export async function findPullTarget(workspace: Workspace, tools: Tools): Promise<string | undefined> {
  if (!(await hasOtherRemotes(workspace, tools))) return undefined;
  try {
    const { full_name } = await tools.forge.api<Repository>(workspace.path, 'repos/{owner}/{repo}');
    return full_name;
  } catch (error) {
    if (!(error instanceof Setback) || error.outcome.kind === 'blocked') throw error;
    // The change is sound, so it waits and does not fail.
    throw new Setback(needsSetup(error.message, `Check that \`gh repo view\` works in ${workspace.path}.`));
  }
}

/** How to name the branch to GitHub. `owner` is undefined if the remote's address does not say. */
export async function findHead(workspace: Workspace, tools: Tools): Promise<{ owner?: string; repository?: string }> {
  const url = await tools.git.run(workspace.path, ['remote', 'get-url', '--push', workspace.settings.remote]);
  const name = repositoryAt(url);
  if (!name) return {};
  // The address may be from before the repository was renamed or transferred.
  const found = await tools.forge.api<Repository>(workspace.path, `repos/${name}`).catch((error) => {
    // The remote may be a mirror on another host, which GitHub does not know.
    if (isRefusal(error)) return undefined;
    throw error;
  });
  if (!found) return {};
  const { owner, parent, full_name } = found;
  // An organisation may own both, and its name then does not tell them apart.
  return { owner: owner.login, repository: parent?.owner.login === owner.login ? full_name : undefined };
}
