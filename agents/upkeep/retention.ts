/** Removes old evidence and kept work, once a day. Records and receipts stay, and so does all that an open loop has. */

import type { Git } from '../../executors/capabilities/git.ts';
import { removeHeldBranches } from '../../executors/shared/held-branches.ts';
import { loopsWithUnfinishedRemoval, RefRemoval } from '../../executors/shared/ref-removal.ts';
import { Refs } from '../../executors/shared/refs.ts';
import { isPresent } from '../base/lists.ts';
import { DAY, duration, instant, SECOND } from '../base/time.ts';
import { loopsWithIds } from '../loops/records.ts';
import { isClosed } from '../policy/transitions.ts';
import { workspaceFor } from '../runtime/requirements.ts';
import type { Settings } from '../runtime/settings.ts';
import { removeKeptFolders } from '../store/kept-folders.ts';
import { statePrefixes } from '../store/layout.ts';
import { withPackingLock } from '../store/packing.ts';
import type { Store } from '../store/store.ts';
import { readSweepMarker, removeArtifacts, writeSweepMarker } from '../store/sweeping.ts';
import { removeTranscripts } from '../store/transcripts.ts';

const LONGEST_TRUSTED_GAP_MS = 180 * DAY;

/** Evidence from before this instant may have been removed. */
export const evidenceKeptSince = (store: Store): string => readSweepMarker(store).before ?? '';

/** A schedule's next run is compared with its last success, however long ago that was. */
function loopsThatSchedulesNeed(store: Store): string[] {
  const lastIds = store.all(statePrefixes.schedules).map(({ loop }) => loop);
  const lastLoops = loopsWithIds(store, lastIds.filter(isPresent));
  const successIds = lastLoops.map(({ recurs }) => recurs?.last_success);
  const lastSuccesses = loopsWithIds(store, successIds.filter(isPresent));
  return [...lastLoops, ...lastSuccesses].flatMap(({ id, children }) => [id, ...children]);
}

function sweepArtifacts(store: Store, cutoff: number): void {
  const ids = [...store.catalog.loops.keys(), ...loopsThatSchedulesNeed(store)];
  const records = ids.flatMap((id) => [...store.records(id).values()].map(({ document }) => document));
  const attachments = loopsWithIds(store, ids).map((loop) => loop.attachments);
  // A hash may also stand inside a path, so the documents are searched as text.
  const inUse = JSON.stringify([store.all(statePrefixes.notices), records, attachments]);
  removeArtifacts(store, cutoff, (hash) => inUse.includes(hash));
  removeTranscripts(store.folder, cutoff, new Set(ids));
}

/** The configured workspaces, and any other that a loop which keeps work has recently used. */
function repositoriesToSweep(store: Store, settings: Settings): string[] {
  const closed = loopsWithIds(store, store.catalog.loose);
  const keepers = closed.filter(({ executor }) => settings.executors.traitsOf(executor).keepsWork);
  const used = keepers.map(({ workspace }) => workspace).filter(isPresent);
  const references = new Set([...used, ...Object.keys(settings.config.loops.workspaces)]);
  return [...references].map((reference) => workspaceFor(settings, reference)?.path).filter(isPresent);
}

/** Removes the refs and held branches of loops that closed before `cutoff`. Returns true if the repository has others left. */
async function sweepRefs(store: Store, git: Git, folder: string, cutoff: number): Promise<boolean> {
  const listed = await git.attempt(folder, ['for-each-ref', '--format=%(refname)', 'refs/loop/']);
  if (!listed.ok) return false;
  const repository = await Refs.open(folder, git);
  const closedBefore = (id: string, time: number): boolean => {
    const loop = store.loop(id);
    return loop !== undefined && isClosed(loop.status) && Date.parse(loop.moved_at) < time;
  };
  // A closed loop is not taken up again, so nothing else would clear up after it.
  for (const id of loopsWithUnfinishedRemoval(repository)) {
    if (closedBefore(id, Infinity)) await RefRemoval.open(repository, id, git);
  }
  const refs = listed.stdout.split('\n').filter(Boolean);
  const loopOf = (ref: string): string => ref.split('/')[2] ?? '';
  const old = refs.filter((ref) => closedBefore(loopOf(ref), cutoff));
  for (const id of new Set(old.map(loopOf))) {
    await removeHeldBranches(git, repository, id);
    const removal = await RefRemoval.open(repository, id, git);
    await removal.removeRefs(old.filter((ref) => loopOf(ref) === id));
  }
  return old.length < refs.length;
}

/** Returns the repositories that still hold kept work. */
async function sweepKeptWork(store: Store, repositories: string[], cutoff: number): Promise<string[]> {
  removeKeptFolders(store.folder, cutoff);
  const { createGit } = await import('../capabilities/git.ts');
  const remaining: string[] = [];
  for (const repository of new Set(repositories)) {
    // A repository that cannot be written to is tried again at the next sweep, and does not stop the others.
    const hasKeptWork = await sweepRefs(store, createGit(), repository, cutoff).catch(() => true);
    if (hasKeptWork) remaining.push(repository);
  }
  return remaining;
}

export async function applyRetention(store: Store, settings: Settings): Promise<void> {
  const now = store.clock.now();
  const last = readSweepMarker(store);
  const gap = last.at ? Math.abs(now - last.at) : Infinity;
  if (gap < DAY) return;
  // A new home has nothing old. A very long gap may be a clock that is wrong, and removing cannot be undone, so the
  // new time must first hold for a day.
  if (gap > LONGEST_TRUSTED_GAP_MS) {
    writeSweepMarker(store, { ...last, at: now });
    return;
  }
  const { artifacts, kept_work } = settings.config.policies.retention;
  const cutoff = Math.max(0, now - duration(artifacts));
  // An artifact is saved a little before the result that names it, so a day's margin is added.
  const lostBefore = instant(Math.min(cutoff + DAY, now));
  const marker = { ...last, at: now, before: last.before && last.before > lostBefore ? last.before : lostBefore };
  writeSweepMarker(store, marker);
  await withPackingLock(store, SECOND, async () => sweepArtifacts(store, cutoff));
  const repositories = [...(last.repositories ?? []), ...repositoriesToSweep(store, settings)];
  const remaining = await sweepKeptWork(store, repositories, now - duration(kept_work));
  writeSweepMarker(store, { ...marker, repositories: remaining });
}
