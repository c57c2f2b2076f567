/** Reads files that sandboxed code may have written. It is used only once all of that code's processes have ended. */
import { type Dirent, lstatSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { tolerating } from '../system-errors.ts';

const LARGEST_FILE = 32 * 2 ** 20;
const UNREADABLE = ['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP', 'ENAMETOOLONG'];

const leadsThroughLink = (path: string): boolean => realpathSync.native(path) !== path;

/** Undefined for anything but a regular file of at most `limit` bytes, with no link anywhere in its path. */
export function readRegularFile(path: string, limit = LARGEST_FILE): string | undefined {
  return tolerating(UNREADABLE, () => {
    const stats = lstatSync(path);
    if (!stats.isFile() || stats.size > limit || leadsThroughLink(path)) return undefined;
    return readFileSync(path, 'utf8');
  });
}

/** Sorted by name. Empty if the folder cannot be read, or has a link in its path. */
export function listFolder(path: string): Dirent[] {
  const entries = tolerating(UNREADABLE, () =>
    leadsThroughLink(path) ? [] : readdirSync(path, { withFileTypes: true }),
  );
  return (entries ?? []).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** When the file was last written or moved, by the file system's clock. Zero if it cannot be told. */
export const changeTimeOf = (path: string): number => tolerating(UNREADABLE, () => lstatSync(path).ctimeMs) ?? 0;

/** Returns a reader like `readRegularFile` whose limit holds for all of its files together. */
export function limitedReader(): (path: string) => string | undefined {
  let left = LARGEST_FILE;
  return (path) => {
    const text = readRegularFile(path, left);
    left -= text?.length ?? 0;
    return text;
  };
}
