/** The morning on one screen: what needs the owner now, and what a period brought and cost. */

import type { Incident, Loop, ReportEntry, ReportView } from '../../../schemas/index.ts';
import { usageError } from '../../base/errors.ts';
import { DAY, instant, localTime } from '../../base/time.ts';
import { parseWhen } from '../../base/when/index.ts';
import { openLoops } from '../../loops/records.ts';
import { incidentKey } from '../../policy/incidents.ts';
import type { LoopFinder } from '../../requests/lookup.ts';
import { readProposals } from '../../store/memory.ts';
import { totalOfCalls } from '../cost.ts';
import { troublesOf } from '../status.ts';
import { reservedSince } from '../under-way.ts';
import type { ListName } from './entries.ts';
import { EntryMaker, flatten, forEachList } from './entries.ts';
import { isDeliveryBlocked } from './needs.ts';
import type { Period } from './period.ts';
import { readPeriod } from './period.ts';

export const USUAL_PERIOD_MS = DAY;

function countEntries(name: ListName, entries: ReportEntry[]): number {
  const counts = ({ need, children }: ReportEntry): boolean =>
    name === 'needs_you' ? need !== null : !children.length;
  return flatten(entries).filter(counts).length;
}

/** A loop that waits for set-up, a budget or a usage limit, or cannot be delivered, gives its incident's words as its own. */
function untoldIncidents(incidents: Incident[], open: Loop[]): Incident[] {
  const tellers = open.filter(
    (loop) => ['setup', 'budget', 'usage_limit'].includes(loop.waiting_for ?? '') || isDeliveryBlocked(loop),
  );
  const told = new Set(tellers.map(({ incident }) => incident));
  return incidents.filter((incident) => !told.has(incidentKey(incident)));
}

function costOf(period: Period): ReportView['cost'] {
  const { calls, usd, estimated_usd, unpriced } = totalOfCalls(period.calls);
  return { calls, usd, estimated_usd, unpriced, has_other_calls: period.hasOtherCalls };
}

/** `until` is the present. The store is read as it stands, so that a transaction can use this. */
export function reportBetween(finder: LoopFinder, since: string, until: string): ReportView {
  const { store, inbox } = finder;
  const period = readPeriod(store, since, until);
  const open = openLoops(store);
  const lists = new EntryMaker(store, period.calls, until).sortIntoLists([...period.closed, ...open]);
  const { paused, incidents } = store.control();
  return {
    since,
    until,
    counts: forEachList((name) => countEntries(name, lists[name])),
    paused,
    incidents: untoldIncidents(incidents, open),
    warnings: [...troublesOf(finder), ...period.refusals],
    ...lists,
    queued: inbox.count(),
    proposed_facts: readProposals(store.folder).length || undefined,
    cost: { ...costOf(period), reserved_usd: reservedSince(store, since) },
    worked_ms: period.workedMs,
  };
}

/** What needs the owner and what is open, with no period to read. */
export function reportOfNow(finder: LoopFinder): ReportView {
  const now = instant(finder.store.refresh().clock.now());
  return reportBetween(finder, now, now);
}

export function report(finder: LoopFinder, typedSince?: string): ReportView {
  const { now, zone } = finder.store.refresh().present;
  const until = instant(now);
  const since = typedSince === undefined ? instant(now - USUAL_PERIOD_MS) : parseWhen(typedSince, { now, zone }, -1);
  if (since > until) {
    const hint = 'Give a time that has passed, such as 12h or yesterday.';
    throw usageError('bad_time', `A report cannot start at ${localTime(since, zone)}, which is still to come.`, hint);
  }
  return reportBetween(finder, since, until);
}
