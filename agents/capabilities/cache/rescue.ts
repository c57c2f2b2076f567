/** Moves the work that a killed process has left in a slot out of harm's way, before the slot is used again. */

import { existsSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Rescued } from '../../../executors/capabilities/cache.ts';
import { fileAge } from '../../base/clock.ts';
import { makeFolder, moveFile, namesIn, readCache, writeDurably } from '../../base/disk.ts';
import { shortHash } from '../../base/hashing.ts';
import { cacheRoot, removeFolders } from '../../base/scratch.ts';

const MARKER = 'protected.json';

interface Marker<Note = unknown> {
  name: string;
  folders: string[];
  note: Note;
}

const rescuedRoot = (): string => join(cacheRoot(), 'rescued');

/** All of a user's homes share the cache, and two of them may have loops with one id. */
export const rescueNameOf = (home: string, name: string): string => `${shortHash(home)}-${name}`;

export function markProtected(slot: string, marker: Marker): void {
  writeDurably(join(slot, MARKER), JSON.stringify(marker));
}

export function unmarkProtected(slot: string): void {
  rmSync(join(slot, MARKER), { force: true });
}

export const protectedNameIn = (slot: string): string | undefined => readCache<Marker>(join(slot, MARKER)).name;

/** For a slot that has just been claimed. The marker is moved last, so a rescue that is itself killed is finished later. */
export function rescueFrom(slot: string): void {
  const { name, folders = [] } = readCache<Marker>(join(slot, MARKER));
  if (!name) return;
  const destination = join(rescuedRoot(), name);
  makeFolder(destination);
  for (const folder of folders.filter((path) => existsSync(path))) {
    const moved = join(destination, basename(folder));
    rmSync(moved, { recursive: true, force: true });
    moveFile(folder, moved);
  }
  moveFile(join(slot, MARKER), join(destination, MARKER));
}

export function readRescued<Note>(name: string): Rescued<Note> | undefined {
  const folder = join(rescuedRoot(), name);
  const { note } = readCache<Marker<Note>>(join(folder, MARKER));
  return note === undefined ? undefined : { folder, note, discard: () => removeFolders([folder]) };
}

/** The folders of rescued work that no attempt has come for within `ageMs`. */
export function unclaimedRescues(ageMs: number): string[] {
  const isOld = (folder: string): boolean => {
    const stats = statSync(folder, { throwIfNoEntry: false });
    return stats !== undefined && fileAge(stats.mtimeMs) > ageMs;
  };
  return namesIn(rescuedRoot())
    .map((name) => join(rescuedRoot(), name))
    .filter(isOld);
}
