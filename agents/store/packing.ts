/** Keeps the number of files in state/ small as it ages. Nothing that is packed is lost. */

import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { LoopError } from '../base/errors.ts';
import { packArtifacts } from './artifact-packs.ts';
import { ENTRIES_PER_PACK, isJournalDamage, packStart } from './journal.ts';
import { ARCHIVE_SERIES, type ArchiveSeries, numberOfArchive, statePaths } from './layout.ts';
import { withProcessLock } from './process-lock.ts';
import { sweepStaging } from './staging.ts';
import type { Store } from './store.ts';
import type { Transaction } from './transaction.ts';

/** How many closed loops keep files of their own. */
const KEPT_LOOSE: Record<ArchiveSeries, number> = { work: 1000, 'nothing-new': 100 };
const PER_ARCHIVE = 100;
/** Most reads are of recent entries, and those are quickest in files of their own. */
const LOOSE_ENTRIES = 200;

/** The loops for the series' next archive, oldest first. Empty until there are enough to fill one. */
function loopsToPack({ catalog }: Store, series: ArchiveSeries): string[] {
  const { loose, nothingNew } = catalog;
  const ids = series === 'work' ? [...loose].filter((id) => !nothingNew.has(id)) : [...nothingNew];
  return ids.length >= KEPT_LOOSE[series] + PER_ARCHIVE ? ids.slice(0, PER_ARCHIVE) : [];
}

/** Removes a closed loop's files, and returns them as a line of an archive. They are validated when that is written. */
function takeRecords(tx: Transaction, store: Store, id: string): unknown {
  const byName: Record<string, unknown> = {};
  for (const [path, { document }] of store.records(id)) {
    byName[path.slice(`records/${id}/`.length)] = document;
    tx.writes.set(path, undefined);
  }
  const { 'loop.json': loop, ...records } = byName;
  return { loop, records };
}

/** Archives are not numbered by entry, since an adopted one may carry a higher number than this journal has reached. */
function nextArchivePath(store: Store, series: ArchiveSeries): string {
  let highest = 0;
  for (const path of store.catalog.archives.keys()) highest = Math.max(highest, numberOfArchive(path));
  return statePaths.archive(series, highest + 1);
}

function archiveOldestLoops(tx: Transaction, store: Store, series: ArchiveSeries): void {
  const oldest = loopsToPack(store, series);
  // Another process may have packed them meanwhile.
  if (!oldest.length) return;
  const lines: unknown[] = [];
  for (const id of oldest) lines.push(takeRecords(tx, store, id));
  const path = nextArchivePath(store, series);
  tx.putAny(path, lines);
  tx.log('packed', null, `Packed ${lines.length} closed loops into ${path}`);
}

/** Git's time grows with the number of files, so older closed loops are packed many to a file. */
async function packOldRecords(store: Store): Promise<void> {
  for (const series of ARCHIVE_SERIES) {
    while (loopsToPack(store, series).length) await store.transact((tx) => archiveOldestLoops(tx, store, series));
  }
}

/** Packs are changed by one process at a time, and not while a backup copies them. Undefined if the lock stayed busy. */
export const withPackingLock = <Value>(
  store: Store,
  patienceMs: number,
  body: () => Promise<Value>,
): Promise<Value | undefined> => withProcessLock(store.work, 'packing', patienceMs, body);

/** Packs every entry up to `last`, which ends a pack. A pack with a damaged entry stays loose, and is returned. */
async function packJournal(store: Store, last: number): Promise<LoopError[]> {
  const { journal } = store;
  const loose = journal.loose().filter((seq) => seq <= last);
  const damage: LoopError[] = [];
  for (const start of new Set(loose.map(packStart))) {
    try {
      if (!journal.isPacked(start)) journal.writePack(start);
      // A paused writer may hold a draft for one of these numbers, which it could link once the number is free.
      sweepStaging(store.folder, last);
      for (const seq of loose.filter((each) => packStart(each) === start)) journal.removeLoose(seq);
    } catch (error) {
      if (!isJournalDamage(error)) throw error;
      damage.push(error);
    }
    await yieldToEventLoop();
  }
  return damage;
}

/** Returns the damage that it found among the journal's old entries, or undefined if it did not look at them. */
export async function packOldFiles(store: Store): Promise<LoopError[] | undefined> {
  await packOldRecords(store);
  const fullPacks = Math.floor((store.catalog.seq - LOOSE_ENTRIES) / ENTRIES_PER_PACK);
  const last = fullPacks * ENTRIES_PER_PACK;
  if (last <= 0 || store.journal.isPacked(last)) return undefined;
  return withPackingLock(store, 0, async () => {
    packArtifacts(store.folder);
    return packJournal(store, last);
  });
}
