/** Finds the workspace that a command means when it names none. */

import { dirname, join, relative, resolve } from 'node:path';
import { isInside } from '../../executors/shared/paths.ts';
import type { Workspace } from '../../schemas/index.ts';
import { isPresent } from '../base/lists.ts';
import { createGit } from '../capabilities/git.ts';
import { workspaceFor } from '../runtime/requirements.ts';
import type { Settings } from '../runtime/settings.ts';

function findInnermost(settings: Settings, folder: string): Workspace | undefined {
  const configured = Object.keys(settings.config.loops.workspaces).map((name) => workspaceFor(settings, name));
  const enclosing = configured.filter(isPresent).filter(({ path }) => isInside(folder, path));
  return enclosing.sort((a, b) => b.path.length - a.path.length)[0];
}

/** In a linked worktree, the workspace that is at the same place in the main checkout, with its path moved here. */
async function findThroughMainCheckout(settings: Settings, folder: string): Promise<Workspace | undefined> {
  const { ok, stdout } = await createGit().attempt(folder, ['rev-parse', '--show-toplevel', '--git-common-dir']);
  if (!ok) return undefined;
  const [top = '', gitFolder = ''] = stdout.split('\n');
  const mainTop = dirname(resolve(folder, gitFolder));
  const workspace = findInnermost(settings, join(mainTop, relative(top, folder)));
  if (!workspace || !isInside(workspace.path, mainTop)) return undefined;
  return { ...workspace, path: join(top, relative(mainTop, workspace.path)) };
}

/** The innermost configured workspace that holds the folder, or else the folder itself. */
export async function findEnclosingWorkspace(settings: Settings, folder: string): Promise<Workspace | null> {
  const configured = (await findThroughMainCheckout(settings, folder)) ?? findInnermost(settings, folder);
  return configured ?? workspaceFor(settings, folder);
}
