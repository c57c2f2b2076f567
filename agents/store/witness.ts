/**
 * Tells a home from a copy of it. A witness is an empty folder. Beside it is its stamp: an empty file whose name records
 * the folder's inode and birth time. A rename keeps both, and no copy can. The witness is replaced before each effect,
 * so even a restore that rewrites only what has changed must create the old folder again, and its stamp no longer fits.
 */
import { lstatSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { flush, makeFolder, namesIn, removeTree } from '../base/disk.ts';
import { randomHex } from '../base/hashing.ts';

const folderOf = (state: string): string => join(state, 'journal/witness');

/** The stamp that fits the folder `name` as it is now. Undefined if it is not a folder. */
function stampOf(folder: string, name: string): string | undefined {
  const stats = lstatSync(join(folder, name), { bigint: true, throwIfNoEntry: false });
  if (!stats?.isDirectory()) return undefined;
  // Some file systems keep no birth time.
  return `${name}.${stats.ino}-${stats.birthtimeNs || stats.ctimeNs}`;
}

/**
 * True if a witness has a stamp that fits, and none has a stamp that does not. Both are needed, because a backup that is
 * unpacked over the home puts an old witness beside the true one.
 */
function hasValidWitness(folder: string, names: string[]): boolean {
  let isStamped = false;
  for (const name of names) {
    const stamp = stampOf(folder, name);
    if (!stamp) continue;
    const recorded = names.filter((other) => other.startsWith(`${name}.`));
    if (recorded.some((other) => other !== stamp)) return false;
    if (recorded.includes(stamp)) isStamped = true;
  }
  return isStamped;
}

export function isOriginal(state: string): boolean {
  const folder = folderOf(state);
  for (;;) {
    const names = namesIn(folder);
    if (hasValidWitness(folder, names)) return true;
    const wasBeingReplaced = namesIn(folder).join() !== names.join();
    if (!wasBeingReplaced) return false;
  }
}

/** Removes only what was there before it began, so processes that do this at once always leave one witness. */
export function replaceWitness(state: string): void {
  const folder = folderOf(state);
  const earlier = namesIn(folder);
  const name = randomHex();
  makeFolder(join(folder, name));
  const stamp = stampOf(folder, name);
  if (!stamp) return;
  writeFileSync(join(folder, stamp), '');
  flush(folder);
  for (const old of earlier) removeTree(join(folder, old));
}

/** Makes the home count as a copy. */
export const removeWitness = (state: string): void => removeTree(folderOf(state));
