/** Undoes what a clock that ran ahead has left behind, once it has been put right. */
import type { Loop } from '../../schemas/index.ts';
import { localTime, MINUTE } from '../base/time.ts';
import { requestApproval } from '../loops/approving.ts';
import { requeue } from '../loops/lifecycle.ts';
import { notify } from '../loops/notices.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { nextInstant } from '../sources/schedules.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';

/** Smaller corrections are ordinary, and cost no more than their own length. */
const TOLERANCE_MS = 10 * MINUTE;
const NAMED_IN_NOTICE = 10;

function resetSources({ config, store }: Runtime, tx: Transaction): void {
  for (const [name, schedule] of Object.entries(config.loops.schedules)) {
    const place = tx.read(statePaths.schedule(name));
    const next = nextInstant(schedule, tx.now);
    // With no next instant it has had its last one, which may have been under the wrong clock too.
    if (place && !place.paused && next && (!place.next || next < place.next))
      tx.put(statePaths.schedule(name), { ...place, next, rewound_from: store.catalog.latestTime });
  }
  for (const place of tx.all(statePrefixes.probes)) {
    if (place.last > tx.at) tx.put(statePaths.probe(place.name), { ...place, last: tx.at });
  }
  const pauses = Object.entries(tx.read(statePaths.agentPauses) ?? {});
  const untimed = pauses.filter(([, { until }]) => !until);
  if (untimed.length < pauses.length) tx.put(statePaths.agentPauses, Object.fromEntries(untimed));
  const control = tx.control();
  if ((control.copied_at ?? '') > tx.at) tx.put(statePaths.control, { ...control, copied_at: tx.at });
}

/** Only a time that the owner gave is left to be waited for. Any other wait was worked out from the wrong clock. */
function resetWait({ config }: Runtime, tx: Transaction, loop: Loop): void {
  const { approval } = loop;
  if (loop.waiting_for !== 'approval') {
    if (loop.wake_at && loop.waiting_for !== 'time') requeue(tx, loop, 'Its wait was set by a clock that was ahead.');
  } else if (approval?.state === 'expired' && approval.expires_at > tx.at)
    requestApproval(tx, loop, approval.reasons, config.policies);
}

function rewind(runtime: Runtime, tx: Transaction): void {
  const { catalog } = runtime.store;
  const wrongTime = localTime(catalog.latestTime);
  resetSources(runtime, tx);
  for (const { id } of tx.summaries().filter(({ moved }) => moved > tx.now)) {
    const loop = tx.read(statePaths.open(id));
    if (loop) resetWait(runtime, tx, loop);
  }
  const early = [...catalog.loose, ...catalog.loops.keys()]
    .flatMap((id) => tx.loop(id) ?? [])
    .filter(({ at, actions }) => at && at > tx.at && actions > 0);
  const lines = [
    `The clock has gone back: an earlier cycle took the time to be ${wrongTime}. Schedules and waits now count from ${localTime(tx.now)}.`,
    ...early.slice(0, NAMED_IN_NOTICE).map(({ id, title }) => `Ran before its time: ${title} (${id})`),
  ];
  if (early.length > NAMED_IN_NOTICE) lines.push(`And ${early.length - NAMED_IN_NOTICE} more: see \`loop log\`.`);
  tx.log('clock', null, `The clock has gone back from ${wrongTime}`);
  notify(tx, { kind: 'alert', text: lines.join('\n') });
}

export function observeClock(runtime: Runtime): Promise<void> {
  return runtime.store.transact((tx) => {
    if (Date.parse(runtime.store.catalog.latestTime) > tx.now + TOLERANCE_MS) rewind(runtime, tx);
  });
}
