import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOnce } from '../base/create-once.ts';
import { makeFolder } from '../base/disk.ts';
import { PACKAGE } from '../base/paths.ts';
import { scaffoldState } from '../store/scaffold.ts';

const WRITTEN = {
  '.env': '# Keys and tokens, one NAME=value a line. Loaded by every command, because a timer has no environment.\n',
  'secrets/.gitignore': '*\n',
};

/** These come from the installed package. */
const COPIED_FILES = ['config/policies.yaml', 'config/agents.yaml', 'config/loops.yaml', 'prompts/README.md'];

/** Adds whatever a home lacks, and overwrites nothing. Returns the names of the files that it made. */
export function scaffoldHome(home: string): string[] {
  makeFolder(home, 0o700);
  makeFolder(join(home, 'secrets'), 0o700);
  const created: string[] = [];
  const create = (name: string, content: string | Buffer, mode?: number): void => {
    const file = join(home, name);
    if (!existsSync(file) && createOnce(file, content, mode)) created.push(name);
  };
  for (const [name, content] of Object.entries(WRITTEN)) create(name, content, 0o600);
  for (const name of COPIED_FILES) create(name, readFileSync(join(PACKAGE, name)));
  if (scaffoldState(join(home, 'state'))) created.push('state/README.md');
  return created;
}
