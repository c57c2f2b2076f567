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
import { displace, type StateFolder } from './rejected.ts';

const stagingRoot = (state: string): string => join(state, '.work/staging');

export const stagingName = (seq: number): string => `${seq}-${randomHex()}`;

export const stagingFolder = (state: string, entry: Entry): string => join(stagingRoot(state), entry.staging);

/** Each file is named for its change's position in the entry. Null is a removal, which needs no file. */
export function stageFiles(folder: string, contents: (string | null)[]): void {
  makeFolder(folder);
  for (const [index, content] of contents.entries()) {
    if (content !== null) writeFileSync(join(folder, String(index)), content);
  }
}

/** Puts the staged file in place, and keeps the one that it replaces at `old`. */
function replaceFile(state: StateFolder, path: string, staged: string, old: string): void {
  const target = join(state.folder, path);
  const existing = lstatSync(target, { throwIfNoEntry: false });
  if (existing?.isDirectory()) displace(state, path);
  else if (existing) tolerating(['ENOENT', 'EEXIST'], () => linkSync(target, old));
  moveFile(staged, target);
}

/** Whether the file that a change replaced or removed holds something that the journal does not. */
function wasEdited(old: string, { was, now }: Change): boolean {
  if (!existsSync(old)) return false;
  const bytes = readRegular(old);
  if (bytes === undefined) return false;
  if (bytes === null) return true;
  const digest = shortHash(bytes);
  return digest !== was && digest !== now;
}

function applyChange(state: StateFolder, staged: string, change: Change): void {
  const old = `${staged}.old`;
  if (change.now === null) {
    // Moving it into the staging folder fails once that folder has gone, where an unlink would remove a newer file.
    ifPresent(() => renameSync(join(state.folder, change.path), old));
  } else if (existsSync(staged)) {
    replaceFile(state, change.path, staged, old);
  }
  if (wasEdited(old, change)) displace(state, change.path, old);
}

function removeEmptiedRecordFolders(state: string, { changes }: Entry): void {
  const removals = changes.filter(({ now }) => now === null);
  for (const id of new Set(removals.map(({ path }) => ownerOf(path)))) {
    if (id) tolerating(['ENOENT', 'ENOTEMPTY'], () => rmdirSync(join(state, 'records', id)));
  }
}

/** Safe to repeat, and to run beside another process that is doing the same. */
export function applyEntry(state: StateFolder, entry: Entry): void {
  const folder = stagingFolder(state.folder, entry);
  if (!existsSync(folder)) return;
  for (const [index, change] of entry.changes.entries()) applyChange(state, join(folder, String(index)), change);
  removeEmptiedRecordFolders(state.folder, entry);
  removeTree(folder);
}

/** Removes the staging folders of writers that died or lost their number, up to entry `head`, which must be applied. */
export function sweepStaging(state: string, head: number): void {
  for (const name of namesIn(stagingRoot(state))) {
    if (Number.parseInt(name, 10) <= head) removeTree(join(stagingRoot(state), name));
  }
}
