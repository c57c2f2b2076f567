/** Finds files that are not what the journal says: edited, damaged, missing or never ours. */
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent, namesIn, readRegular } from '../base/disk.ts';
import { shortHash } from '../base/hashing.ts';
import type { Row } from './catalog.ts';
import { isLitter, LIVE_FOLDERS, statePaths } from './layout.ts';
import type { Store } from './store.ts';

/** File times are coarse, so a file this fresh could change again and keep its stamp. */
const SETTLING_MS = 100;

export function matches(store: Store, path: string, digest: string | null | undefined): boolean {
  const bytes = readRegular(join(store.folder, path));
  return digest ? Boolean(bytes) && shortHash(bytes as Buffer) === digest : bytes === undefined;
}

export const hasDrifted = (store: Store, path: string): boolean => !matches(store, path, store.stored(path)?.digest);

const IF_PRESENT = { throwIfNoEntry: false } as const;

function rowMatches(store: Store, path: string, row: Row): boolean {
  const stats = lstatSync(`${store.folder}/${path}`, IF_PRESENT);
  if (!stats) return false;
  const stamp = Math.round(stats.ctimeMs * 1000) + stats.size * 1_000_003 + (stats.ino % 1_000_003);
  if (stamp === row.stamp) return true;
  if (!matches(store, path, row.digest)) return false;
  if (Math.abs(Date.now() - stats.ctimeMs) > SETTLING_MS) [row.stamp, store.catalog.changed] = [stamp, true];
  return true;
}

/** Among open loops and the other small files. It costs one `stat` for each. */
export function liveDrift(store: Store): string[] {
  const { catalog } = store;
  const drifted: string[] = [];
  for (const row of catalog.loops.values()) {
    if (!rowMatches(store, statePaths.open(row.id), row)) drifted.push(statePaths.open(row.id));
  }
  for (const [path, row] of catalog.files) if (!rowMatches(store, path, row)) drifted.push(path);
  for (const folder of LIVE_FOLDERS) {
    const names = namesIn(join(store.folder, folder));
    if (folder === 'loops' && !drifted.length && names.length === catalog.loops.size) continue;
    for (const name of names)
      if (!catalog.row(`${folder}/${name}`) && !isLitter(name)) drifted.push(`${folder}/${name}`);
  }
  return drifted;
}

export function filesUnder(store: Store, folder: string): string[] {
  const entries = ifPresent(() => readdirSync(join(store.folder, folder), { withFileTypes: true })) ?? [];
  return entries
    .filter(({ name }) => !isLitter(name))
    .flatMap((entry) =>
      entry.isDirectory() ? filesUnder(store, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
}

/** The files that records/ should hold, with their digests. */
export function recordDigests(store: Store): Map<string, string> {
  const { loops, loose, archives } = store.catalog;
  const digests = new Map([...archives].map(([path, { digest }]) => [path, digest]));
  for (const id of [...loops.keys(), ...loose]) {
    for (const [path, { digest }] of store.records(id)) if (digest) digests.set(path, digest);
  }
  return digests;
}

/** Among the records. It reads them all, so it is for when there is reason to doubt them. */
export function recordDrift(store: Store): string[] {
  const digests = recordDigests(store);
  const paths = new Set([...digests.keys(), ...filesUnder(store, 'records')]);
  return [...paths].filter((path) => !matches(store, path, digests.get(path)));
}
