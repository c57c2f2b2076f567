/** Removes old artifacts, and remembers how far back it has done so. */

import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, readCache, removeTree, writeCache } from '../base/disk.ts';
import { PACK_NAME, prunePack, shardsOf } from './artifact-packs.ts';
import type { Store } from './store.ts';

export interface SweepMarker {
  /** When the last sweep was, in milliseconds. */
  at: number;
  /** Evidence from before this may have been removed. */
  before: string;
  /** Repositories that have held kept work. */
  repositories: string[];
}

/** It lies with the artifacts, so that a backup of them holds it too. */
const markerFile = ({ folder }: Store): string => join(folder, 'artifacts/retention.json');

export const readSweepMarker = (store: Store): Partial<SweepMarker> => readCache<SweepMarker>(markerFile(store));

export const writeSweepMarker = (store: Store, marker: Partial<SweepMarker>): void =>
  writeCache(markerFile(store), marker);

/** False if there is no such file. */
export function isOlderThan(path: string, cutoff: number): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats !== undefined && stats.mtimeMs < cutoff;
}

/** Removes the artifacts that were last saved before `cutoff`, except those whose hash `isInUse`. */
export function removeArtifacts(store: Store, cutoff: number, isInUse: (sha256: string) => boolean): void {
  const isUnused = (name: string): boolean => !isInUse(name.slice(0, 64));
  for (const shard of shardsOf(store.folder)) {
    for (const name of namesIn(shard)) {
      const file = join(shard, name);
      if (name !== PACK_NAME && isOlderThan(file, cutoff) && isUnused(name)) removeTree(file);
    }
    prunePack(shard, (name, savedAt) => savedAt < cutoff && isUnused(name));
  }
}
