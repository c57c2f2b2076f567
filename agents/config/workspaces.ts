import { realpathSync } from 'node:fs';
import { fits, type LoopsConfig, type Workspace, type WorkspaceConfig } from '../../schemas/index.ts';
import { ifPresent } from '../base/disk.ts';
import { absolutePath } from '../base/paths.ts';

/** A workspace is given by its name, or as a path. */
export const isWorkspacePath = (reference: string): boolean => /^[/~.]/.test(reference);

/** Absolute, and without links if it exists. */
function resolveFolder(home: string, path: string): string {
  const absolute = absolutePath(path, home);
  return ifPresent(() => realpathSync(absolute)) ?? absolute;
}

function defaultSettings(path: string): WorkspaceConfig {
  const settings = { path };
  // Validating fills in the defaults, in place.
  fits('loops-config', { workspaces: { unnamed: settings } });
  return settings as WorkspaceConfig;
}

/** By name or by path. A folder that is also a configured workspace gets that one's settings. */
export function findWorkspace(home: string, { workspaces }: LoopsConfig, reference: string): Workspace | null {
  if (!isWorkspacePath(reference)) {
    const settings = Object.hasOwn(workspaces, reference) ? workspaces[reference] : undefined;
    if (!settings) return null;
    return { name: reference, path: resolveFolder(home, settings.path), settings };
  }
  const path = resolveFolder(home, reference);
  for (const [name, settings] of Object.entries(workspaces)) {
    if (resolveFolder(home, settings.path) === path) return { name, path, settings };
  }
  return { name: null, path, settings: defaultSettings(reference) };
}
