/**
 * Tells a home from a copy of it. A witness is an empty folder, beside an empty file whose name records that folder's
 * inode and birth time. A rename keeps both, and no copy can. The witness is replaced before each effect, so even a
 * restore that rewrites only what has changed must make the old one again.
 */
import { lstatSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { flush, makeFolder, namesIn, removeTree } from '../base/disk.ts';
import { randomHex } from '../base/hashing.ts';

const folderOf = (state: string): string => join(state, 'journal/witness');

/** The name of the file that vouches for this folder as it is now. Some file systems keep no birth time. */
function stampOf(folder: string, name: string): string | undefined {
  const stats = lstatSync(join(folder, name), { bigint: true, throwIfNoEntry: false });
  return stats?.isDirectory() ? `${name}.${stats.ino}-${stats.birthtimeNs || stats.ctimeNs}` : undefined;
}

export function isOriginal(state: string): boolean {
  const folder = folderOf(state);
  const names = namesIn(folder);
  const stamps = names.flatMap((name) => stampOf(folder, name) ?? []);
  // A backup that is unpacked over the home brings an old witness back, beside the true one.
  const isRemade = (stamp: string): boolean =>
    names.some((name) => name !== stamp && name.startsWith(stamp.slice(0, stamp.indexOf('.') + 1)));
  if (stamps.some((stamp) => names.includes(stamp)) && !stamps.some(isRemade)) return true;
  const wasBeingReplaced = namesIn(folder).join() !== names.join();
  return wasBeingReplaced && isOriginal(state);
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
