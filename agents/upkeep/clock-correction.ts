/** Undoes what a clock that ran ahead has left behind, once it has been put right. */

import type { Loop, PoliciesConfig } from '../../schemas/index.ts';
import { HOUR, localTime, MINUTE } from '../base/time.ts';
import type { Config } from '../config/index.ts';
import { requestApproval } from '../loops/approving.ts';
import { requeue } from '../loops/lifecycle.ts';
import { notify } from '../loops/notices.ts';
import { loopsWithIds, requireLoop } from '../loops/records.ts';
import { listAllSchedules, type Schedule } from '../loops/schedules.ts';
import { phaseOf } from '../policy/phase.ts';
import { nextInstant } from '../policy/schedules.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';

/** Smaller corrections are ordinary, and delay work by no more than their own length. */
const TOLERANCE_MS = 10 * MINUTE;
/** After a smaller step back, the hour that comes round again is the one whose report has been made. */
const SAME_REPORT_MS = 12 * HOUR;
const NAMED_IN_NOTICE = 10;

function resetSchedules(tx: Transaction, schedules: Schedule[], wrongTime: string): void {
  for (const { name, config } of schedules) {
    const place = tx.read(statePaths.schedule(name));
    const next = nextInstant(config, tx.now);
    if (!place || place.paused || !next) continue;
    // A place with no next instant has had its last one, which may have been under the wrong clock too.
    if (!place.next || next < place.next)
      tx.put(statePaths.schedule(name), { ...place, next, rewound_from: wrongTime });
  }
}

function resetOtherTimes(tx: Transaction): void {
  for (const place of tx.all(statePrefixes.probes)) {
    if (place.last > tx.at) tx.put(statePaths.probe(place.name), { ...place, last: tx.at });
  }
  const pauses = Object.entries(tx.read(statePaths.agentPauses) ?? {});
  const untimed = pauses.filter(([, { until }]) => !until);
  if (untimed.length < pauses.length) tx.put(statePaths.agentPauses, Object.fromEntries(untimed));
  const control = tx.control();
  if (control.copied_at && control.copied_at > tx.at) tx.put(statePaths.control, { ...control, copied_at: tx.at });
}

function resetReport(tx: Transaction): void {
  const report = tx.read(statePaths.report);
  if (!report || Date.parse(report.at) <= tx.now + SAME_REPORT_MS) return;
  tx.put(statePaths.report, { at: tx.at, rewound_from: report.at });
}

/** Only a time that the owner gave is left to be waited for. Any other wait was worked out from the wrong clock. */
function resetWait(tx: Transaction, loop: Loop, policies: PoliciesConfig): void {
  const phase = phaseOf(loop);
  if (phase.name === 'awaiting_approval') {
    const { state, expires_at, reasons } = phase.approval;
    if (state === 'expired' && expires_at > tx.at) requestApproval(tx, loop, reasons, policies);
  } else if (loop.wake_at && loop.waiting_for !== 'time') {
    requeue(tx, loop, 'Its wait was set by a clock that was ahead.');
  }
}

function announceCorrection(tx: Transaction, wrongTime: string): void {
  const { loose, loops } = tx.base.catalog;
  const early = loopsWithIds(tx, [...loose, ...loops.keys()]).filter(
    ({ at, actions }) => at && at > tx.at && actions > 0,
  );
  const lines = [
    `The clock has gone back: an earlier cycle took the time to be ${localTime(wrongTime, tx.zone)}. Schedules and waits now count from ${localTime(tx.now, tx.zone)}.`,
    ...early.slice(0, NAMED_IN_NOTICE).map(({ id, title }) => `Ran before its time: ${title} (${id})`),
  ];
  if (early.length > NAMED_IN_NOTICE) lines.push(`And ${early.length - NAMED_IN_NOTICE} more: see \`loop log\`.`);
  tx.log('clock', null, `The clock has gone back from ${localTime(wrongTime, tx.zone)}`);
  notify(tx, { kind: 'alert', text: lines.join('\n') });
}

/** It does nothing unless the journal's latest entry is from the future. */
export function correctForClock(tx: Transaction, config: Config): void {
  const wrongTime = tx.base.catalog.latestTime;
  const wasAhead = Date.parse(wrongTime) > tx.now + TOLERANCE_MS;
  if (!wasAhead) return;
  resetSchedules(tx, listAllSchedules(tx, config), wrongTime);
  resetOtherTimes(tx);
  resetReport(tx);
  for (const { id, moved } of tx.summaries()) {
    if (moved > tx.now) resetWait(tx, requireLoop(tx, id), config.policies);
  }
  announceCorrection(tx, wrongTime);
}
