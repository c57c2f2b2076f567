/** state/artifacts/kept/ holds an agent's working folder when its work could not be kept as a commit. */

import { cpSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, removeTree } from '../base/disk.ts';
import { randomHex } from '../base/hashing.ts';
import type { ReleasableScratch } from '../base/scratch.ts';
import { createScratch } from '../base/scratch.ts';
import { isOlderThan } from './sweeping.ts';

const rootOf = (state: string): string => join(state, 'artifacts/kept');

/** A pipe or a socket, such as a development server's, cannot be copied. */
function isWanted(path: string): boolean {
  const stats = lstatSync(path);
  return !/\/(\.git|node_modules)$/.test(path) && !stats.isFIFO() && !stats.isSocket();
}

/** Returns the path of the copy. */
function keepFolder(state: string, folder: string): string {
  const copy = join(rootOf(state), randomHex());
  cpSync(folder, copy, { recursive: true, verbatimSymlinks: true, filter: isWanted });
  return copy;
}

export function removeKeptFolders(state: string, cutoff: number): void {
  for (const name of namesIn(rootOf(state))) {
    const folder = join(rootOf(state), name);
    if (isOlderThan(folder, cutoff)) removeTree(folder);
  }
}

/** Scratch space whose `keep` copies into this state folder. */
export const createScratchFor = (state: string): ReleasableScratch =>
  createScratch((folder) => keepFolder(state, folder));
