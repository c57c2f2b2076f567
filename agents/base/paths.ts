import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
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

/** Whether it is a URL, such as https://example.com, and so not a path. */
export const hasScheme = (path: string): boolean => /^[a-z][a-z\d+.-]*:\/\//i.test(path);
