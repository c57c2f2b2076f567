/** Bytes that the store did not write are moved, never removed: to .work/displaced/ to be looked at, then perhaps to rejected/. */
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { moveFile, namesIn, writeThrough } from '../base/disk.ts';
import { randomHex } from '../base/hashing.ts';
import { instant } from '../base/time.ts';

/** A file that has been taken out of everyone's way. */
export interface DisplacedFile {
  /** Where it was, inside state/. */
  path: string;
  /** Where it is now. */
  file: string;
  /** Unique to this file. */
  tag: string;
}

/** Git would keep anything larger for ever. */
const LARGEST_IN_HISTORY = 4 * 2 ** 20;

const displacedFolder = (state: string): string => join(state, '.work/displaced');

/** The tag sorts by time, and the rest of the name says where the file was. */
export const heldName = (path: string): string =>
  `${Date.now().toString(36)}${randomHex()}.${Buffer.from(path.replaceAll('/', '%2F')).subarray(-200)}`;

export const heldSince = ({ tag }: DisplacedFile): string => instant(Number.parseInt(tag.slice(0, -12), 36));

export function heldIn(folder: string): DisplacedFile[] {
  // File managers leave files of their own in any folder that they show.
  return namesIn(folder)
    .filter((name) => /^[0-9a-z]{1,9}[0-9a-f]{12}\./.test(name))
    .sort()
    .map((name) => {
      const [tag = '', ...rest] = name.split('.');
      return { path: rest.join('.').replaceAll('%2F', '/'), file: join(folder, name), tag };
    });
}

export function displace(state: string, path: string, from = join(state, path)): void {
  moveFile(from, join(displacedFolder(state), heldName(path)));
}

export const displaced = (state: string): DisplacedFile[] => heldIn(displacedFolder(state));

/** Its path inside state/ once rejected. */
export function rejectedPath({ path, file, tag }: DisplacedFile): string {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  const large = stats && (!stats.isFile() || stats.size > LARGEST_IN_HISTORY);
  return `rejected/${tag.slice(0, 12)}-${path.replaceAll('/', '-')}${large ? '.large' : ''}`;
}

/** False once another process has dealt with it. */
export const isHeld = ({ file }: DisplacedFile): boolean => lstatSync(file, { throwIfNoEntry: false }) !== undefined;

export function rejectFile(state: string, held: DisplacedFile, reason: string): void {
  if (!isHeld(held)) return;
  const kept = join(state, rejectedPath(held));
  writeThrough(`${kept}.reason.txt`, `${reason}\n`);
  moveFile(held.file, kept);
}
