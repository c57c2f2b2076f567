/** Makes the day's report once its hour has come, in place of the notices that have waited for it. */

import type { Notice, PoliciesConfig, ReportView } from '../../schemas/index.ts';
import { isPresent } from '../base/lists.ts';
import { DAY, instant } from '../base/time.ts';
import { notify } from '../loops/notices.ts';
import { requireLoop } from '../loops/records.ts';
import { reportDay, waitsForReport } from '../policy/quiet.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { flatten } from '../views/report/entries.ts';
import { reportBetween, USUAL_PERIOD_MS } from '../views/report/index.ts';
import { reportForChat } from './reporting.ts';

/** When there was last found to be nothing to tell. It is kept in the cache, so that an idle day changes no state. */
interface EmptyReport {
  at: string;
}

const CACHE_NAME = 'report';
const MOST_TOLD_TWICE_MS = 7 * DAY;

/** If the clock went back and has passed the report's time again, then it was behind, and that time was right. */
function lastReportAt(state: Snapshot, now: string): string | undefined {
  const { at, rewound_from } = state.read(statePaths.report) ?? {};
  return rewound_from && rewound_from <= now ? rewound_from : at;
}

function isDue(state: Snapshot, policy: PoliciesConfig['notify'], now: string): boolean {
  const last = lastReportAt(state, now);
  return !last || reportDay(policy, now) > reportDay(policy, last);
}

/** The first report goes back far enough to cover every night that has waited for it. */
function startOfFirstReport(now: number, waiting: Notice[], lastEmpty: string | undefined): string {
  const times = [lastEmpty, ...waiting.map(({ created_at }) => created_at)].filter(isPresent);
  return instant(Math.min(now - USUAL_PERIOD_MS, ...times.map(Date.parse)));
}

/** Where the last report ended. After a clock has gone back a few days, they are told twice rather than not at all. */
function endOfLastReport(state: Snapshot, now: string): string | undefined {
  const { at, rewound_from } = state.read(statePaths.report) ?? {};
  const isLongWayBack = at && rewound_from && Date.parse(rewound_from) - Date.parse(at) > MOST_TOLD_TWICE_MS;
  return isLongWayBack ? lastReportAt(state, now) : at;
}

/** Loops that only wait for their time are no news. */
function hasNews({ counts, incidents, cost, worked_ms }: ReportView): boolean {
  const { needs_you, done, failed, cancelled } = counts;
  return needs_you + done + failed + cancelled + incidents.length + cost.calls + worked_ms > 0;
}

/** `closed` has the loops whose outcomes the report gives. Only its notice says what a watch saw change. */
function isToldByReport(tx: Transaction, { kind, loop, created_at }: Notice, closed: Set<string>): boolean {
  if (kind === 'progress') return true;
  if (!loop || !closed.has(loop)) return false;
  const { status, moved_at, recurs } = requireLoop(tx, loop);
  if (kind === 'outcome') return !recurs?.watch;
  // The alert of a failure is written with the failure. Any other alert about the loop says something else.
  return kind === 'alert' && status === 'failed' && created_at === moved_at;
}

/** A notice that still has something to say gets a new id, which puts it after the report in the outbox. */
function settleWaitingNotices(tx: Transaction, waiting: Notice[], view: ReportView): void {
  const outcomes = flatten([...view.done, ...view.failed]).filter(({ is_heading }) => !is_heading);
  const closed = new Set(outcomes.map(({ id }) => id));
  for (const notice of waiting) {
    const { id, ...content } = notice;
    if (!isToldByReport(tx, notice, closed)) notify(tx, { ...content, follows_report: true });
    tx.remove(statePaths.notice(id));
  }
}

/** Returns false if there is nothing to tell. */
function makeReport(tx: Transaction, home: LoopFinder, lastEmpty: string | undefined): boolean {
  const policy = home.settings.config.policies.notify;
  const waiting = tx.all(statePrefixes.notices).filter((notice) => waitsForReport(policy, notice));
  const since = endOfLastReport(tx, tx.at) ?? startOfFirstReport(tx.now, waiting, lastEmpty);
  const view = reportBetween(home, since, tx.at);
  if (!hasNews(view) && !waiting.length) return false;
  tx.put(statePaths.report, { at: tx.at });
  tx.log('reported', null, 'Made the daily report');
  notify(tx, { kind: 'report', text: reportForChat(home.settings, view) });
  settleWaitingNotices(tx, waiting, view);
  return true;
}

export async function sendDailyReport(home: LoopFinder): Promise<void> {
  const { store, settings } = home;
  const policy = settings.config.policies.notify;
  const now = instant(store.clock.now());
  if (!isDue(store, policy, now)) return;
  const { at: lastEmpty } = store.cache.read<EmptyReport>(CACHE_NAME);
  if (lastEmpty && reportDay(policy, lastEmpty) === reportDay(policy, now)) return;
  // Another process may have made the report meanwhile, so the transaction asks again.
  const isEmpty = await store.transact((tx) => isDue(tx, policy, tx.at) && !makeReport(tx, home, lastEmpty));
  if (isEmpty) store.cache.write(CACHE_NAME, { at: now });
}
