/** Decides which paths of a workspace may be written. */

import { lstatSync, realpathSync, type Stats } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { isInside } from '../../../executors/shared/paths.ts';
import { refuse } from '../../../executors/shared/refusal.ts';
import { ifPresent, namesIn } from '../../base/disk.ts';
import { privatePaths } from '../../base/paths.ts';
import { isSecret } from '../secret-files.ts';

const VERSION_CONTROL = /\/\.(git|hg|svn|jj)(\/|$)/i;
/** What is in these decides what loops may do. */
const SETTINGS_FOLDERS = ['config', 'prompts', 'executors', 'workflows'];

const realPathOf = (path: string): string => ifPresent(() => realpathSync.native(path)) ?? path;

/** A folder of settings, or an entry of one, may be a link into a workspace. */
function homesOwnPaths(home: string): string[] {
  const realHome = realPathOf(home);
  const folders = SETTINGS_FOLDERS.map((name) => join(realHome, name));
  const entries = folders.flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
  return [...privatePaths(realHome), ...folders, ...entries].map(realPathOf);
}

/** Case is ignored, since some file systems ignore it. */
function reasonToForbid(absolute: string, home: string): string | undefined {
  if (VERSION_CONTROL.test(absolute)) return 'belongs to version control';
  const lowerCase = absolute.toLowerCase();
  if (isSecret(lowerCase)) return 'is a file for secrets';
  const isHomesOwn = homesOwnPaths(home).some((path) => isInside(lowerCase, path.toLowerCase()));
  return isHomesOwn ? 'is one of the home’s own settings or records' : undefined;
}

/** Undefined if the file does not exist. Every step from the workspace down to it must be a real folder. */
function statWithoutLinks(workspace: string, path: string): Stats | undefined {
  let stats: Stats | undefined;
  let reached = '';
  for (const name of path.split('/')) {
    if (stats && !stats.isDirectory())
      throw refuse('not_a_file', `${path} cannot be made, because ${reached} is not a folder.`, 'Name another path.');
    reached = join(reached, name);
    stats = lstatSync(join(workspace, reached), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isSymbolicLink())
      throw refuse('forbidden_path', `${reached} is a link, and links are not followed.`, 'Name the file itself.');
  }
  return stats;
}

export interface Location {
  absolute: string;
  /** From the workspace, in the case that the disk has it. */
  path: string;
  stats: Stats | undefined;
}

/** `workspace` is a real path. It throws a `Setback` if `given` may not be written. */
export function locate(workspace: string, home: string, given: string): Location {
  if (/\p{Cc}/u.test(given))
    throw refuse('bad_input', `The path ${JSON.stringify(given)} holds a control character.`, 'Name another path.');
  const absolute = resolve(workspace, given);
  if (given.startsWith('~/') || !isInside(absolute, workspace)) {
    const hint = 'Give a path from the workspace, or choose another workspace.';
    throw refuse('forbidden_path', `${given} is not a path inside the workspace, ${workspace}.`, hint);
  }
  const reason = reasonToForbid(absolute, home);
  if (reason) throw refuse('forbidden_path', `${given} ${reason}, and is never written.`, 'Change it yourself.');

  const stats = statWithoutLinks(workspace, relative(workspace, absolute));
  if (stats?.isDirectory() || given.endsWith('/'))
    throw refuse('not_a_file', `${given} is a folder.`, 'Name a file in it.');
  if (stats && !stats.isFile()) throw refuse('not_a_file', `${given} is not a regular file.`, 'Name another path.');
  return { absolute, path: relative(workspace, realPathOf(absolute)), stats };
}
