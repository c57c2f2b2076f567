import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { createOnce } from './create-once.ts';
import { makeFolder } from './disk.ts';
import { usageError } from './errors.ts';

/** The installed package. This code runs from its dist/ when bundled, and from its agents/base/ in tests. */
export const PACKAGE = import.meta.dirname.replace(/\/(dist|agents\/base)$/, '');

export const absolutePath = (path: string, base: string): string =>
  resolve(
    base,
    path.replace(/^~(?=\/|$)/, () => homedir()),
  );

export function defaultHome(): string {
  const { XDG_DATA_HOME: data } = process.env;
  return join(data && isAbsolute(data) ? data : join(homedir(), '.local/share'), 'fileloop');
}

export function locateHome(given?: string): string {
  const path = given || process.env.LOOP_HOME || defaultHome();
  const home = absolutePath(path, isAbsolute(path) ? '/' : process.cwd());
  if (statSync(home, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw usageError('bad_home', `The home ${home} is not a folder.`, 'Name a folder with --home or LOOP_HOME.');
  }
  return home;
}

/** What executors may never read, and sandboxed commands never see. */
export const privatePaths = (home: string): string[] => ['state', '.env', 'secrets'].map((name) => join(home, name));

const COPIED = [
  'config/policies.yaml',
  'config/agents.yaml',
  'config/loops.yaml',
  'prompts/README.md',
  'state/README.md',
];

const WRITTEN = {
  '.env': '# Keys and tokens, one NAME=value a line. Loaded by every command, because a timer has no environment.\n',
  'secrets/.gitignore': '*\n',
};

/** Adds whatever a home lacks, and overwrites nothing. Returns what it made. */
export function scaffoldHome(home: string): string[] {
  makeFolder(home, 0o700);
  makeFolder(join(home, 'secrets'), 0o700);
  makeFolder(join(home, 'state/inbox'));
  const create = (name: string, content: string | Buffer, mode?: number): string[] =>
    !existsSync(join(home, name)) && createOnce(join(home, name), content, mode) ? [name] : [];
  return [
    ...Object.entries(WRITTEN).flatMap(([name, content]) => create(name, content, 0o600)),
    ...COPIED.flatMap((name) => create(name, readFileSync(join(PACKAGE, name)))),
  ];
}
