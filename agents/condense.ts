/** Stage two: turns events into loops, ends the waits that are over, and writes the overview in state/current.json. */

import type { Loop } from '../schemas/index.ts';
import { inBatches } from './base/lists.ts';
import { SECOND } from './base/time.ts';
import { createLoop } from './loops/lifecycle.ts';
import { requireLoop } from './loops/records.ts';
import { endDueWaits, flagStaleLoops } from './loops/waits.ts';
import type { Routing } from './policy/routing.ts';
import { draftLoop } from './requests/drafting.ts';
import type { Runtime } from './runtime/runtime.ts';
import type { LoopRequest, Observation, SourceEvent } from './sources/events.ts';
import type { Transaction } from './store/transaction.ts';
import { writeOverview } from './views/overview.ts';

const EVENTS_PER_TRANSACTION = 50;

function createRequestedLoop(routing: Routing, tx: Transaction, request: LoopRequest): Loop {
  const { event, knownAt, untrusted = false, attachments, recurs, suggestion } = request;
  const draft = draftLoop(routing, tx, event, knownAt);
  const loop = {
    ...draft,
    untrusted: draft.untrusted || untrusted,
    attachments: attachments ?? draft.attachments,
    recurs: recurs ?? draft.recurs,
  };
  return createLoop(tx, loop, suggestion && { type: 'propose', ...suggestion });
}

/** Returns the loops that it made. A request whose loop exists makes none, so an event can safely come twice. */
function applyEvent(routing: Routing, tx: Transaction, sourceEvent: SourceEvent): Loop[] {
  const { requests, acknowledge, decline } = sourceEvent.accept(tx);
  const created: Loop[] = [];
  try {
    for (const request of requests) {
      if (!tx.loop(request.event.id)) created.push(createRequestedLoop(routing, tx, request));
    }
  } catch (error) {
    if (!decline) throw error;
    decline(error);
    return [];
  }
  acknowledge?.(requests.map((request) => requireLoop(tx, request.event.id)));
  return created;
}

/** Stores the events in one transaction, and returns the loops that they made. */
export async function takeInEvents({ store, settings }: Runtime, events: SourceEvent[]): Promise<Loop[]> {
  const created = await store.transact((tx) => {
    const loops: Loop[] = [];
    for (const event of events) loops.push(...applyEvent(settings, tx, event));
    return loops;
  });
  for (const event of events) await event.confirm?.();
  return created;
}

/** Returns the loops that it made. */
export async function condense(runtime: Runtime, observations: Observation[]): Promise<Loop[]> {
  const { store, settings, faults, throttle } = runtime;
  const created: Loop[] = [];
  for (const { source, events } of observations) {
    await faults.guard(source, async () => {
      for (const batch of inBatches(events, EVENTS_PER_TRANSACTION))
        created.push(...(await takeInEvents(runtime, batch)));
    });
  }
  await faults.guard('ending waits', () => endDueWaits(store));
  if (throttle.isDue('condense', SECOND)) {
    await faults.guard('looking for stale loops', () => flagStaleLoops(store, settings.config.loops.stale_after));
    await writeOverview(store);
  }
  return created;
}
