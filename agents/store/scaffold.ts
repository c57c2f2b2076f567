import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOnce } from '../base/create-once.ts';
import { makeFolder } from '../base/disk.ts';
import { PACKAGE } from '../base/paths.ts';

/** Gives state/ what a person needs in it: the inbox, and a README. Returns true if it wrote the README. */
export function scaffoldState(state: string): boolean {
  makeFolder(join(state, 'inbox'));
  const readme = join(state, 'README.md');
  return !existsSync(readme) && createOnce(readme, readFileSync(join(PACKAGE, 'state/README.md')));
}
