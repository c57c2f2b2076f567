import { realpathSync } from 'node:fs';
import { fits, type LoopsConfig, type Workspace, type WorkspaceConfig } from '../../schemas/index.ts';
import { ifPresent } from '../base/disk.ts';
import { absolutePath } from '../base/paths.ts';

const real = (path: string): string => ifPresent(() => realpathSync(path)) ?? path;

/** By name or by path. A folder that is also a configured workspace gets that one's settings. */
export function findWorkspace(home: string, { workspaces }: LoopsConfig, reference: string): Workspace | null {
  const pathOf = ({ path }: { path: string }): string => real(absolutePath(path, home));
  const isPath = /^[/~.]/.test(reference);
  const configured = Object.entries(workspaces).find(([name, settings]) =>
    isPath ? pathOf(settings) === pathOf({ path: reference }) : name === reference,
  );
  if (configured) return { name: configured[0], path: pathOf(configured[1]), settings: configured[1] };
  if (!isPath) return null;
  // Validating fills in the defaults.
  const defaults = { workspaces: { it: { path: reference } } };
  fits('loops-config', defaults);
  return { name: null, path: pathOf({ path: reference }), settings: defaults.workspaces.it as WorkspaceConfig };
}
