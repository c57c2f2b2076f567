import type { Archived, Loop } from '../../schemas/index.ts';
import { places } from './layout.ts';
import type { Store } from './store.ts';

const KEPT_LOOSE = 1000;
const PER_ARCHIVE = 100;

/** Git's time grows with the number of files, so older closed loops are packed many to a file. */
export async function packOldRecords(store: Store): Promise<void> {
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
      tx.putAny(places.archive(number), lines);
      tx.say('packed', null, `Packed ${lines.length} closed loops into ${places.archive(number)}`);
    });
  }
}
