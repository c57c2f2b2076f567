/** Resolves the workspaces and paths in a request, so that they mean the same wherever a later cycle runs. */

import { existsSync } from 'node:fs';
import type { Data } from '../../schemas/index.ts';
import { isFolder } from '../base/disk.ts';
import { usageError } from '../base/errors.ts';
import { isPresent } from '../base/lists.ts';
import { absolutePath, hasScheme } from '../base/paths.ts';
import { referencesIn } from '../policy/references.ts';
import { workspaceFor } from '../runtime/requirements.ts';
import type { Settings } from '../runtime/settings.ts';

/** A configured name stays a name. Anything else must be a folder, and becomes absolute. */
export function resolveWorkspace({ home, config }: Settings, reference: string, folder = home): string {
  if (Object.hasOwn(config.loops.workspaces, reference)) return reference;
  const path = absolutePath(reference, folder);
  if (isFolder(path)) return path;
  const names = Object.keys(config.loops.workspaces);
  const hint = `Give a folder that exists${names.length ? `, or one of ${names.join(', ')}` : ''}.`;
  throw usageError('bad_request', `"${reference}" is neither a configured workspace nor a folder.`, hint);
}

/**
 * Makes the paths in an input absolute, in place. A path is taken from `folder`, where the user stands, if it exists
 * there, and else from the workspace.
 */
export function resolvePaths(
  settings: Settings,
  executor: string,
  input: Data,
  { folder, workspace }: { folder?: string; workspace?: string | null },
): void {
  const bases = [folder, workspaceFor(settings, workspace)?.path].filter(isPresent);
  if (!bases.length) bases.push(settings.home);
  const locate = (path: unknown): unknown => {
    if (typeof path !== 'string' || hasScheme(path) || referencesIn(path).length) return path;
    const candidates = bases.map((base) => absolutePath(path, base));
    return candidates.find((candidate) => existsSync(candidate)) ?? candidates[0];
  };
  for (const field of settings.executors.get(executor)?.pathFields ?? []) {
    if (input[field] !== undefined) input[field] = [input[field]].flat().map(locate);
  }
}
