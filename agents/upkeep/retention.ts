/** Removes old evidence and kept work, once a day. Records and receipts stay, and so does all that an open loop has. */
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Loop } from '../../schemas/index.ts';
import { namesIn, readCache, removeTree, writeCache } from '../base/disk.ts';
import { DAY, duration, instant, SECOND } from '../base/time.ts';
import { findWorkspace } from '../config/workspaces.ts';
import { isClosed } from '../policy/transitions.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { PACK_NAME, prunePack, shardsOf } from '../store/artifact-packs.ts';
import { statePrefixes } from '../store/layout.ts';
import { withPackingLock } from '../store/packing.ts';
import type { Store } from '../store/store.ts';

interface Swept {
  at: number;
  /** Evidence from before this may have been removed. */
  before: string;
  /** Repositories that have held kept work. */
  repositories: string[];
}

const LONGEST_TRUSTED_GAP_MS = 180 * DAY;

const markerOf = ({ folder }: Store): string => join(folder, 'artifacts/retention.json');

export const evidenceKeptSince = (store: Store): string => readCache<Swept>(markerOf(store)).before ?? '';

const isOlder = (path: string, cutoff: number): boolean =>
  (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < cutoff;

function sweepArtifacts(store: Store, cutoff: number): void {
  // A schedule's next run is compared with its last success, however long ago that was.
  const latest = store
    .all(statePrefixes.schedules)
    .flatMap(({ loop }) => [loop, store.loop(loop ?? '')?.recurs?.last_success]);
  const ids = [
    ...store.catalog.loops.keys(),
    ...latest.flatMap((id) => (id ? [id, ...(store.loop(id)?.children ?? [])] : [])),
  ];
  const inUse = JSON.stringify([
    store.all(statePrefixes.notices),
    ids.map((id) => [...store.records(id).values()].map(({ document }) => document)),
  ]);
  const isUnused = (name: string): boolean => !inUse.includes(name.slice(0, 64));
  for (const shard of shardsOf(store.folder)) {
    for (const name of namesIn(shard).filter((each) => each !== PACK_NAME))
      if (isOlder(join(shard, name), cutoff) && isUnused(name)) removeTree(join(shard, name));
    prunePack(shard, (name, saved) => saved < cutoff && isUnused(name));
  }
}

async function sweepKeptWork({ store, home, config }: Runtime, cutoff: number, known: string[]): Promise<string[]> {
  const kept = join(store.folder, 'artifacts/kept');
  for (const name of namesIn(kept)) if (isOlder(join(kept, name), cutoff)) removeTree(join(kept, name));
  const loops = [...store.catalog.loose]
    .flatMap((id) => store.loop(id) ?? [])
    .filter(({ executor }) => executor === 'code' || executor === 'dispatch');
  const references = [
    ...new Set([...loops.flatMap(({ workspace }) => workspace ?? []), ...Object.keys(config.loops.workspaces)]),
  ];
  const repositories = new Set([
    ...known,
    ...references.flatMap((reference) => findWorkspace(home, config.loops, reference)?.path ?? []),
  ]);
  const git = (await import('../capabilities/git.ts')).createGit();
  const isOld = (loop?: Loop): boolean =>
    loop !== undefined && isClosed(loop.status) && Date.parse(loop.moved_at) < cutoff;
  for (const folder of repositories) {
    const refs = (await git.attempt(folder, ['for-each-ref', '--format=%(refname)', 'refs/loop/'])).stdout
      .split('\n')
      .filter(Boolean);
    const old = refs.filter((ref) => isOld(store.loop(ref.split('/')[2] ?? '')));
    if (old.length)
      await git.attempt(folder, ['update-ref', '--stdin'], { input: old.map((ref) => `delete ${ref}\n`).join('') });
    if (old.length === refs.length) repositories.delete(folder);
  }
  return [...repositories];
}

export async function applyRetention(runtime: Runtime): Promise<void> {
  const { store } = runtime;
  const now = Date.now();
  const last = readCache<Swept>(markerOf(store));
  if (last.at && Math.abs(now - last.at) < DAY) return;
  // A new home has nothing old. A very long gap may be a clock that is wrong, and removing cannot be undone, so the
  // new time must first hold for a day.
  if (!last.at || Math.abs(now - last.at) > LONGEST_TRUSTED_GAP_MS)
    return writeCache(markerOf(store), { ...last, at: now });
  const { artifacts, kept_work } = runtime.config.policies.retention;
  const cutoff = Math.max(0, now - duration(artifacts));
  // An artifact is saved a little before the result that names it.
  const swept = { ...last, at: now, before: [instant(Math.min(cutoff + DAY, now)), last.before ?? ''].sort().at(-1) };
  writeCache(markerOf(store), swept);
  await withPackingLock(store, SECOND, async () => sweepArtifacts(store, cutoff));
  writeCache(markerOf(store), {
    ...swept,
    repositories: await sweepKeptWork(runtime, now - duration(kept_work), last.repositories ?? []),
  });
}
