/** Keeps the number of files in state/ small as it ages. Nothing that is packed is lost. */
import type { Archived, Loop } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { packArtifacts } from './artifact-packs.ts';
import { ENTRIES_PER_PACK, packStart } from './journal.ts';
import { statePaths } from './layout.ts';
import { withProcessLock } from './process-lock.ts';
import { sweepStaging } from './staging.ts';
import type { Store } from './store.ts';

const KEPT_LOOSE = 1000;
const PER_ARCHIVE = 100;
/** Most reads are of recent entries, and those are quickest in files of their own. */
const LOOSE_ENTRIES = 200;

/** Git's time grows with the number of files, so older closed loops are packed many to a file. */
async function packOldRecords(store: Store): Promise<void> {
  const due = (): boolean => store.catalog.loose.size >= KEPT_LOOSE + PER_ARCHIVE;
  while (due()) {
    await store.transact((tx) => {
      if (!due()) return;
      const lines = [...store.catalog.loose].slice(0, PER_ARCHIVE).map((id): Archived => {
        const records: Record<string, unknown> = {};
        for (const [path, { document }] of store.records(id)) {
          records[path.slice(`records/${id}/`.length)] = document;
          tx.writes.set(path, undefined);
        }
        const { 'loop.json': loop, ...rest } = records;
        return { loop: loop as Loop, records: rest as Archived['records'] };
      });
      // An adopted archive may carry a higher number than this journal has reached.
      const number =
        [...store.catalog.archives.keys()].reduce((most, path) => Math.max(most, Number(/\d+/.exec(path))), 0) + 1;
      tx.putAny(statePaths.archive(number), lines);
      tx.log('packed', null, `Packed ${lines.length} closed loops into ${statePaths.archive(number)}`);
    });
  }
}

/** Packs are changed by one process at a time, and not while a backup copies them. Undefined if it had to give way. */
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
      if (!(error instanceof LoopError) || error.code !== 'journal_damaged') throw error;
      damage.push(error);
    }
    await new Promise(setImmediate);
  }
  return damage;
}

/** Returns the damage that it found among the journal's old entries, or undefined if it did not look at them. */
export async function packOldFiles(store: Store): Promise<LoopError[] | undefined> {
  await packOldRecords(store);
  const packable = Math.floor((store.catalog.seq - LOOSE_ENTRIES) / ENTRIES_PER_PACK) * ENTRIES_PER_PACK;
  if (packable <= 0 || store.journal.isPacked(packable)) return undefined;
  return withPackingLock(store, 0, async () => {
    packArtifacts(store.folder);
    return packJournal(store, packable);
  });
}
