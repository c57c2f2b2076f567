/** Stage two: folds events into loops, ends the waits that are over, and redraws the picture. */
import { announceProgress } from './loops/announcing.ts';
import { draftLoop } from './loops/drafting.ts';
import { create } from './loops/lifecycle.ts';
import { drawPicture } from './loops/picture.ts';
import { flagStale, recheckSetup, wakeDue } from './loops/waits.ts';
import type { Runtime } from './runtime.ts';
import type { Incoming } from './sources/inbox.ts';
import { SECOND } from './time.ts';

const EVENTS_PER_TRANSACTION = 50;

/** Returns how many loops it made. */
export async function condense(runtime: Runtime, incoming: Incoming[]): Promise<number> {
  let created = 0;
  for (let start = 0; start < incoming.length; start += EVENTS_PER_TRANSACTION) {
    const batch = incoming.slice(start, start + EVENTS_PER_TRANSACTION);
    created += await runtime.store.transact(
      (tx) => batch.filter(({ event }) => !tx.loop(event.id) && create(tx, draftLoop(runtime, tx, event))).length,
    );
    for (const { confirm } of batch) confirm();
  }
  await wakeDue(runtime);
  if (runtime.isDue('condense', SECOND)) {
    await recheckSetup(runtime);
    await flagStale(runtime);
    await announceProgress(runtime);
    await drawPicture(runtime.store);
  }
  return created;
}
