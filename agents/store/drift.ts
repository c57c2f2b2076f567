/** Finds files that are not what the journal says: edited, damaged, missing or unknown to it. */
import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { fileAge } from '../base/clock.ts';
import { ifPresent, namesIn, readRegular } from '../base/disk.ts';
import { shortHash } from '../base/hashing.ts';
import type { Row } from './catalog.ts';
import { isLitter, LIVE_FOLDERS, statePaths } from './layout.ts';
import type { Store } from './store.ts';

/** File times are coarse, so a file this fresh could change again and keep its stamp. */
const SETTLING_MS = 100;

/** Without a digest, it matches only if there is no such file. */
export function matches(store: Store, path: string, digest: string | null | undefined): boolean {
  const bytes = readRegular(join(store.folder, path));
  if (!digest) return bytes === undefined;
  if (!bytes) return false;
  return shortHash(bytes) === digest;
}

export const hasDrifted = (store: Store, path: string): boolean => !matches(store, path, store.stored(path)?.digest);

const IF_PRESENT = { throwIfNoEntry: false } as const;

/** One number that changes when the file's change time, size or inode does. */
const stampOf = ({ ctimeMs, size, ino }: Stats): number =>
  Math.round(ctimeMs * 1000) + size * 1_000_003 + (ino % 1_000_003);

/** A file that matches has its stamp saved, so that it is not read again until it changes. */
function checkRow(store: Store, path: string, row: Row): boolean {
  const stats = lstatSync(`${store.folder}/${path}`, IF_PRESENT);
  if (!stats) return false;
  const stamp = stampOf(stats);
  if (stamp === row.stamp) return true;
  if (!matches(store, path, row.digest)) return false;
  if (fileAge(stats.ctimeMs) > SETTLING_MS) store.catalog.setStamp(row, stamp);
  return true;
}

/** Among open loops and the other small files. It costs one `stat` for each. */
export function liveDrift(store: Store): string[] {
  const { catalog } = store;
  const drifted: string[] = [];
  for (const row of catalog.loops.values()) {
    const path = statePaths.open(row.id);
    if (!checkRow(store, path, row)) drifted.push(path);
  }
  for (const [path, row] of catalog.files) {
    if (!checkRow(store, path, row)) drifted.push(path);
  }
  for (const folder of LIVE_FOLDERS) {
    const names = namesIn(join(store.folder, folder));
    // If every open loop's file is there, and there are no more files than loops, none can be unknown.
    if (folder === 'loops' && !drifted.length && names.length === catalog.loops.size) continue;
    const unknown = names.filter((name) => !catalog.row(`${folder}/${name}`) && !isLitter(name));
    for (const name of unknown) drifted.push(`${folder}/${name}`);
  }
  return drifted;
}

/** At any depth, as paths inside state/. */
export function filesUnder(store: Store, folder: string): string[] {
  const entries = ifPresent(() => readdirSync(join(store.folder, folder), { withFileTypes: true })) ?? [];
  return entries
    .filter(({ name }) => !isLitter(name))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? filesUnder(store, path) : [path];
    });
}

/** The files that records/ should hold, with their digests. */
export function recordDigests(store: Store): Map<string, string> {
  const { loops, loose, archives } = store.catalog;
  const digests = new Map([...archives].map(([path, { digest }]) => [path, digest]));
  for (const id of [...loops.keys(), ...loose]) {
    for (const [path, { digest }] of store.records(id)) {
      if (digest) digests.set(path, digest);
    }
  }
  return digests;
}

/** Every file that the journal accounts for. */
export function documentPaths(store: Store): string[] {
  const { loops, files } = store.catalog;
  const openLoops = [...loops.keys()].map(statePaths.open);
  return [...recordDigests(store).keys(), ...openLoops, ...files.keys()];
}

/** Among the records. It reads them all, so it is for when there is reason to doubt them. */
export function recordDrift(store: Store): string[] {
  const digests = recordDigests(store);
  const paths = new Set([...digests.keys(), ...filesUnder(store, 'records')]);
  return [...paths].filter((path) => !matches(store, path, digests.get(path)));
}
