/** Removes old evidence and kept work, once a day. Records and receipts stay, and so does all that an open loop has. */
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Loop } from '../schemas/index.ts';
import { findWorkspace } from './config/workspaces.ts';
import { isClosed } from './policy/transitions.ts';
import type { Runtime } from './runtime.ts';
import { namesIn, readHint, removeTree, writeHint } from './store/disk.ts';
import type { Store } from './store/store.ts';
import { DAY, duration, instant } from './time.ts';

interface Swept {
  at: number;
  /** Evidence from before this may have been removed. */
  before: string;
  /** Repositories that have held kept work. */
  repositories: string[];
}

const markerOf = ({ folder }: Store): string => join(folder, 'artifacts/retention.json');

export const evidenceKeptSince = (store: Store): string => readHint<Swept>(markerOf(store)).before ?? '';

const isOlder = (path: string, cutoff: number): boolean =>
  (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < cutoff;

function sweepArtifacts(store: Store, cutoff: number): void {
  // A schedule's next run is compared with its last success, however long ago that was.
  const latest = store
    .all<'schedule-place'>('sources/schedule-')
    .flatMap(({ loop }) => [loop, store.loop(loop ?? '')?.recurs?.last_success]);
  const ids = [
    ...store.catalog.loops.keys(),
    ...latest.flatMap((id) => (id ? [id, ...(store.loop(id)?.children ?? [])] : [])),
  ];
  const inUse = JSON.stringify([
    store.all('outbox/'),
    ids.map((id) => [...store.records(id).values()].map(({ document }) => document)),
  ]);
  const root = join(store.folder, 'artifacts');
  for (const shard of namesIn(root).filter((name) => name.length === 2)) {
    for (const name of namesIn(join(root, shard)))
      if (isOlder(join(root, shard, name), cutoff) && !inUse.includes(name.slice(0, 64)))
        removeTree(join(root, shard, name));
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
  const git = (await import('./capabilities/git.ts')).createGit();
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
  const last = readHint<Swept>(markerOf(store));
  if (last.at && Math.abs(now - last.at) < DAY) return;
  // A new home has nothing old.
  if (!last.at) return writeHint(markerOf(store), { ...last, at: now });
  const { artifacts, kept_work } = runtime.config.policies.retention;
  const cutoff = Math.max(0, now - duration(artifacts));
  // An artifact is saved a little before the result that names it.
  const swept = { ...last, at: now, before: [instant(Math.min(cutoff + DAY, now)), last.before ?? ''].sort().at(-1) };
  writeHint(markerOf(store), swept);
  sweepArtifacts(store, cutoff);
  writeHint(markerOf(store), {
    ...swept,
    repositories: await sweepKeptWork(runtime, now - duration(kept_work), last.repositories ?? []),
  });
}
