/** What a workspace's settings say of writing a path. */
import type { Workspace } from '../../schemas/index.ts';
import type { WritableFile } from '../capabilities/writer.ts';
import { globMatcher, withContents } from '../shared/globs.ts';

const matchesAny = (globs: string[], path: string): boolean => globMatcher(globs.flatMap(withContents))(path);

/** Whether `write_without_approval` lists the path. A glob that starts with `!` takes paths out of the list. */
export function isExempt(path: string, workspace: Workspace | null): boolean {
  const globs = workspace?.settings.write_without_approval ?? [];
  const included = globs.filter((glob) => !glob.startsWith('!'));
  const excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  return matchesAny(included, path) && !matchesAny(excluded, path);
}

/** Rules and `protect` may give a path from the workspace, or from the top of its repository. */
export const namesOf = ({ path, pathInRepository }: WritableFile): string[] => [...new Set([path, pathInRepository])];

export function isProtected(file: WritableFile, workspace: Workspace | null): boolean {
  return namesOf(file).some((path) => matchesAny(workspace?.settings.protect ?? [], path));
}
