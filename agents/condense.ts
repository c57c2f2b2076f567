/** Stage two: folds events into loops, ends the waits that are over, and redraws the picture. */

import { SECOND } from './base/time.ts';
import { announceProgress } from './loops/announcing.ts';
import { createLoop } from './loops/lifecycle.ts';
import { flagStale, wakeDue } from './loops/waits.ts';
import { draftLoop } from './requests/drafting.ts';
import { guardSource } from './runtime/faults.ts';
import type { Runtime } from './runtime/runtime.ts';
import type { Incoming } from './sources/inbox.ts';
import { recheckSetup } from './upkeep/setup-waits.ts';
import { writeOverview } from './views/overview.ts';

const EVENTS_PER_TRANSACTION = 50;

async function takeIn(runtime: Runtime, batch: Incoming[]): Promise<number> {
  const created = await runtime.store.transact((tx) => {
    let count = 0;
    for (const { event, knownAt } of batch) {
      if (tx.loop(event.id)) continue;
      createLoop(tx, draftLoop(runtime, tx, event, knownAt));
      count++;
    }
    return count;
  });
  for (const { confirm } of batch) confirm();
  return created;
}

/** Returns how many loops it made. */
export async function condense(runtime: Runtime, incoming: Incoming[]): Promise<number> {
  let created = 0;
  await guardSource(runtime, 'taking in requests', async () => {
    for (let start = 0; start < incoming.length; start += EVENTS_PER_TRANSACTION)
      created += await takeIn(runtime, incoming.slice(start, start + EVENTS_PER_TRANSACTION));
  });
  await guardSource(runtime, 'ending waits', () => wakeDue(runtime));
  if (runtime.isDue('condense', SECOND)) {
    await guardSource(runtime, 'the waits for set-up', () => recheckSetup(runtime));
    await guardSource(runtime, 'looking for stale loops', () => flagStale(runtime));
    await guardSource(runtime, 'telling of progress', () => announceProgress(runtime));
    await writeOverview(runtime.store);
  }
  return created;
}
