/** Looks at files and flushes them to disk. A path may hold bytes that are not UTF-8, escaped as `textOf` does it. */
import { closeSync, fsyncSync, lstatSync, openSync, readdirSync, readFileSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { bytesOf, textOf } from './bytes.ts';
import { isInside } from './paths.ts';
import { tolerating } from './system-errors.ts';

const ABSENT = ['ENOENT', 'ENOTDIR'];

/** The kernel writes a file out within a minute, or ten in laptop mode. */
const RECENT_MS = 15 * 60_000;

export const lstatOrNull = (path: string): Stats | null => tolerating(ABSENT, () => lstatSync(bytesOf(path))) ?? null;

export const readOrNull = (path: string): Buffer | null =>
  tolerating(ABSENT, () => readFileSync(bytesOf(path))) ?? null;

export function pathsUnder(folder: string): string[] {
  const names = tolerating(ABSENT, () => readdirSync(bytesOf(folder), 'buffer')) ?? [];
  return names.map((name) => join(folder, textOf(name)));
}

/** Everything at or below a path that is not a folder. Links are not followed. */
export function filesAt(path: string): { path: string; stats: Stats }[] {
  const stats = lstatOrNull(path);
  if (!stats) return [];
  return stats.isDirectory() ? pathsUnder(path).flatMap(filesAt) : [{ path, stats }];
}

/** The folders between `top` and a path below it, innermost first. */
export function foldersBetween(top: string, path: string): string[] {
  const folders: string[] = [];
  for (let folder = dirname(path); folder !== top && isInside(folder, top); folder = dirname(folder)) {
    folders.push(folder);
  }
  return folders;
}

function flush(path: string): void {
  const stats = lstatOrNull(path);
  // A link, like the removal of a file, is flushed with its folder.
  if (!stats?.isFile() && !stats?.isDirectory()) return;
  // A file that we may not read was not written by us.
  const descriptor = tolerating([...ABSENT, 'EACCES'], () => openSync(bytesOf(path), 'r'));
  if (descriptor === undefined) return;
  try {
    // Some network file systems have no flush for a folder.
    tolerating(['EINVAL', 'ENOTSUP'], () => fsyncSync(descriptor));
  } finally {
    closeSync(descriptor);
  }
}

/** Flushes each path that exists, and every folder from there up to `top`. The folders make a removal durable too. */
export function flushPaths(top: string, paths: string[]): void {
  const folders = new Set(paths.flatMap((path) => foldersBetween(top, path)));
  for (const path of [...paths, ...folders, top]) flush(path);
}

/** Flushes the files under a folder that may not be on disk yet: those changed within `RECENT_MS` of the newest. */
export function flushNewest(folder: string): void {
  const files = pathsUnder(folder).flatMap(filesAt);
  const newest = files.reduce((latest, { stats }) => Math.max(latest, stats.ctimeMs), 0);
  // A file server's clock may be behind ours, and one file may be dated in the future.
  const since = Math.min(newest, Date.now()) - RECENT_MS;
  const recent = files.filter(({ stats }) => stats.ctimeMs > since).map(({ path }) => path);
  flushPaths(folder, recent);
}
