/** What models and agents have cost. The ledger's days are those of UTC. */

import type { Call, CostRow, CostView, SpendLine } from '../../schemas/index.ts';
import { isPresent, sumOf } from '../base/lists.ts';
import { DAY, instant, localTime, type Zone } from '../base/time.ts';
import { parseWhen } from '../base/when/index.ts';
import { ledgerAt } from '../loops/ledger.ts';
import { openLoops, recordsOfKind } from '../loops/records.ts';
import { spendAt } from '../loops/spending.ts';
import { addTokens, allowances, NO_TOKENS, roundUsd } from '../policy/budget.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import { statePrefixes } from '../store/layout.ts';
import type { Store } from '../store/store.ts';
import { reservedSince } from './under-way.ts';

type Grouping = CostView['by'];

/** What a call and a line of the ledger have in common. */
type Spender = Pick<SpendLine, 'day' | 'kind' | 'name' | 'model'>;

/** How far back each grouping looks, unless it is told. */
const USUAL_DAYS: Record<Grouping, number> = { day: 30, week: 84, month: 366, loop: 30, model: 30, agent: 30 };
const TIMELINES: Grouping[] = ['day', 'week', 'month'];

const dayOf = (at: string): string => at.slice(0, 10);

function mondayOf(day: string): string {
  const daysSinceMonday = (new Date(day).getUTCDay() + 6) % 7;
  return dayOf(instant(Date.parse(day) - daysSinceMonday * DAY));
}

const KEY_OF_LINE: Record<Exclude<Grouping, 'loop'>, (line: Spender) => string> = {
  day: ({ day }) => day,
  week: ({ day }) => mondayOf(day),
  month: ({ day }) => day.slice(0, 7),
  model: ({ model, name }) => model ?? `(chosen by ${name})`,
  agent: ({ kind, name }) => (kind === 'agent' ? name : `(the model ${name})`),
};

function totalOf(key: string, rows: CostRow[]): CostRow {
  const sum = (field: 'calls' | 'usd' | 'estimated_usd' | 'unpriced'): number =>
    roundUsd(sumOf(rows.map((row) => row[field])));
  return {
    key,
    calls: sum('calls'),
    usd: sum('usd'),
    estimated_usd: sum('estimated_usd'),
    unpriced: sum('unpriced'),
    tokens: rows.reduce((total, row) => addTokens(total, row.tokens), NO_TOKENS),
  };
}

export function spendSince(store: Store, since: string): SpendLine[] {
  const lines = store.all(statePrefixes.spends).flatMap((spend) => spend.lines);
  return lines.filter(({ day }) => day >= dayOf(since));
}

const rowOfCall = (key: string, { usd, cost, tokens }: Call): CostRow => ({
  key,
  calls: 1,
  usd,
  estimated_usd: cost === 'priced' ? 0 : usd,
  unpriced: cost === 'unpriced' ? 1 : 0,
  tokens: tokens ?? NO_TOKENS,
});

export function totalOfCalls(calls: Call[]): CostRow {
  const rows = calls.map((call) => rowOfCall('total', call));
  return totalOf('total', rows);
}

const rowOfLine = (key: string, line: SpendLine): CostRow => ({ ...line, key, estimated_usd: line.unsettled_usd });

/** The ledger does not know loops, so this reads their records. */
function rowsByLoop(store: Store, since: string): CostRow[] {
  const loops = [...store.closedLoops(since), ...openLoops(store)];
  const spenders = loops.filter(({ spent_usd }) => spent_usd !== undefined);
  return spenders.flatMap(({ id, title }) => {
    const calls = recordsOfKind(store, id, 'call').filter(({ at }) => at >= since);
    return calls.map((call) => rowOfCall(`${title} (${id})`, call));
  });
}

function ungroupedRows(store: Store, by: Grouping, since: string): CostRow[] {
  if (by === 'loop') return rowsByLoop(store, since);
  return spendSince(store, since).map((line) => rowOfLine(KEY_OF_LINE[by](line), line));
}

/** A timeline is in order of time. Any other grouping has the dearest first. */
function groupRows(rows: CostRow[], by: Grouping): CostRow[] {
  const totals = new Map<string, CostRow>();
  for (const row of rows) totals.set(row.key, totalOf(row.key, [totals.get(row.key), row].filter(isPresent)));
  const isTimeline = TIMELINES.includes(by);
  return [...totals.values()].sort((a, b) => (isTimeline ? a.key.localeCompare(b.key) : b.usd - a.usd));
}

/** Here a day is that of the zone, and a loop's key is its id. */
export function costOfCalls(calls: Call[], by: Grouping, zone: Zone): Pick<CostView, 'rows' | 'total'> {
  const keyOf = (call: Call): string =>
    by === 'loop' ? call.loop : KEY_OF_LINE[by]({ ...call, day: dayOf(localTime(call.at, zone)) });
  const rows = groupRows(
    calls.map((call) => rowOfCall(keyOf(call), call)),
    by,
  );
  return { rows, total: totalOf('total', rows) };
}

export function budgetsLeft({ store, settings }: LoopFinder): CostView['budgets'] {
  const now = store.clock.now();
  const month = spendAt(store, instant(now));
  const budgets: CostView['budgets'] = [];
  for (const { period, limit, left } of allowances(settings.config.policies.budget, month, 0, now)) {
    if (period !== 'loop') budgets.push({ period, limit_usd: limit, left_usd: left });
  }
  return budgets;
}

export function cost(finder: LoopFinder, by: Grouping, typedSince?: string): CostView {
  const { store } = finder;
  const now = store.clock.now();
  const start = typedSince ? parseWhen(typedSince, store.present, -1) : instant(now - (USUAL_DAYS[by] - 1) * DAY);
  const since = `${dayOf(start)}T00:00:00.000Z`;
  const rows = groupRows(ungroupedRows(store.refresh(), by, since), by);
  const month = spendAt(store, instant(now));
  const spentThisMonth = sumOf(month.lines.map(({ usd }) => usd));
  const { done: verified, grades = {} } = ledgerAt(store, instant(now));
  const challengersLines = spendSince(store, since).filter(({ challenger }) => challenger);
  return {
    by,
    since,
    rows,
    total: totalOf('total', rows),
    reserved_usd: reservedSince(store, since),
    budgets: budgetsLeft(finder),
    verified,
    grades,
    challenger: totalOf(
      'challenger',
      challengersLines.map((line) => rowOfLine('challenger', line)),
    ),
    usd_per_verified: verified ? roundUsd(spentThisMonth / verified) : null,
  };
}
