/** Bytes that the store did not write are moved, never removed: to .work/displaced/ to be looked at, then perhaps to rejected/. */
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Clock } from '../base/clock.ts';
import { moveFile, namesIn, writeThrough } from '../base/disk.ts';
import { randomHex } from '../base/hashing.ts';
import { instant } from '../base/time.ts';

/** A file that has been moved to a name of its own, where no editor or other writer will change it. */
export interface DisplacedFile {
  /** Where it was, inside state/. */
  path: string;
  /** Where it is now. */
  file: string;
  /** Unique to this file. */
  tag: string;
}

/** The part of a `Store` that moving its files needs. */
export interface StateFolder {
  folder: string;
  clock: Clock;
}

/** Git would keep anything larger for ever. */
const LARGEST_IN_HISTORY = 4 * 2 ** 20;

const displacedFolder = (state: string): string => join(state, '.work/displaced');

/** The length of `randomHex`. */
const RANDOM_DIGITS = 12;
const DISPLACED_NAME = /^[0-9a-z]{1,9}[0-9a-f]{12}\./;
/** File systems allow 255 for a whole name. */
const MOST_PATH_BYTES = 200;

/** The time in base 36 and then random digits, so that tags sort by time. */
export const createTag = (now: number): string => `${now.toString(36)}${randomHex()}`;

/** Enough of a tag for a name in rejected/. */
export const shortTag = (tag: string): string => tag.slice(0, 12);

/** A new tag, and then where the file was. */
export function displacedName(path: string, now: number): string {
  const escaped = Buffer.from(path.replaceAll('/', '%2F'));
  return `${createTag(now)}.${escaped.subarray(-MOST_PATH_BYTES)}`;
}

export const displacedAt = ({ tag }: DisplacedFile): string =>
  instant(Number.parseInt(tag.slice(0, -RANDOM_DIGITS), 36));

/** Oldest first. Other names are skipped, since file managers leave files of their own in any folder that they show. */
export function listDisplaced(folder: string): DisplacedFile[] {
  const names = namesIn(folder).filter((name) => DISPLACED_NAME.test(name));
  return names.sort().map((name) => {
    const dot = name.indexOf('.');
    const path = name.slice(dot + 1).replaceAll('%2F', '/');
    return { path, file: join(folder, name), tag: name.slice(0, dot) };
  });
}

/** Moves the file at `path` to .work/displaced/. `from` is where its bytes are, if they have already left `path`. */
export function displace({ folder, clock }: StateFolder, path: string, from = join(folder, path)): void {
  moveFile(from, join(displacedFolder(folder), displacedName(path, clock.now())));
}

export const displaced = (state: string): DisplacedFile[] => listDisplaced(displacedFolder(state));

/** Its path inside state/ once rejected. Git ignores a name that ends in `.large`. */
export function rejectedPath({ path, file, tag }: DisplacedFile): string {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  const isKeptOutOfGit = stats && (!stats.isFile() || stats.size > LARGEST_IN_HISTORY);
  const suffix = isKeptOutOfGit ? '.large' : '';
  return `rejected/${shortTag(tag)}-${path.replaceAll('/', '-')}${suffix}`;
}

/** False once another process has dealt with it. */
export const isStillDisplaced = ({ file }: DisplacedFile): boolean =>
  lstatSync(file, { throwIfNoEntry: false }) !== undefined;

/** Moves the file to rejected/, with the reason in a file beside it. */
export function rejectFile(state: string, displacedFile: DisplacedFile, reason: string): void {
  if (!isStillDisplaced(displacedFile)) return;
  const kept = join(state, rejectedPath(displacedFile));
  writeThrough(`${kept}.reason.txt`, `${reason}\n`);
  moveFile(displacedFile.file, kept);
}
