/**
 * Gets an entry's files into place. Each is staged before the commit point and renamed after it, by whichever process
 * comes first. A staged file can be renamed only once, so a writer that was paused cannot overwrite newer state.
 */
import { existsSync, linkSync, lstatSync, renameSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import type { Change, Entry } from '../../schemas/index.ts';
import { ifPresent, makeFolder, moveFile, namesIn, readRegular, removeTree } from '../base/disk.ts';
import { randomHex, shortHash } from '../base/hashing.ts';
import { ownerOf } from './layout.ts';
import { displace } from './rejected.ts';

const stagingRoot = (state: string): string => join(state, '.work/staging');

export const stagingName = (seq: number): string => `${seq}-${randomHex()}`;

export const stagingFolder = (state: string, entry: Entry): string => join(stagingRoot(state), entry.staging);

export function stage(folder: string, contents: (string | null)[]): void {
  makeFolder(folder);
  for (const [index, content] of contents.entries()) {
    if (content !== null) writeFileSync(join(folder, String(index)), content);
  }
}

function applyChange(state: string, staged: string, { path, was, now }: Change): void {
  const [target, old] = [join(state, path), `${staged}.old`];
  if (now === null) {
    // Moving it into the staging folder fails once that folder has gone, where an unlink would remove a newer file.
    ifPresent(() => renameSync(target, old));
  } else if (existsSync(staged)) {
    const there = lstatSync(target, { throwIfNoEntry: false });
    if (there?.isDirectory()) displace(state, path);
    else if (there) tolerating(['ENOENT', 'EEXIST'], () => linkSync(target, old));
    moveFile(staged, target);
  }
  const bytes = existsSync(old) ? readRegular(old) : undefined;
  if (bytes === null || (bytes && ![was, now].includes(shortHash(bytes)))) displace(state, path, old);
}

/** Safe to repeat, and to run beside another process that is doing the same. */
export function applyEntry(state: string, entry: Entry): void {
  const folder = stagingFolder(state, entry);
  if (!existsSync(folder)) return;
  for (const [index, change] of entry.changes.entries()) applyChange(state, join(folder, String(index)), change);
  for (const id of new Set(entry.changes.map(({ path, now }) => now === null && ownerOf(path)))) {
    if (id) tolerating(['ENOENT', 'ENOTEMPTY'], () => rmdirSync(join(state, 'records', id)));
  }
  removeTree(folder);
}

/** Clears what losing and dead writers left. Entry `head` must have been applied. */
export function sweepStaging(state: string, head: number): void {
  for (const name of namesIn(stagingRoot(state))) {
    if (Number.parseInt(name, 10) <= head) removeTree(join(stagingRoot(state), name));
  }
}
