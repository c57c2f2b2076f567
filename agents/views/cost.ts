import type { Call, CostRow, CostView, SpendLine } from '../../schemas/index.ts';
import { DAY, instant, parseWhen } from '../base/time.ts';
import { ledgerAt } from '../loops/ledger.ts';
import { spendAt } from '../loops/spending.ts';
import { addTokens, allowances, NO_TOKENS, roundUsd } from '../policy/budget.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePrefixes } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

type By = CostView['by'];

const mondayOf = (day: string): string =>
  instant(Date.parse(day) - ((new Date(day).getUTCDay() + 6) % 7) * DAY).slice(0, 10);

const KEYS: Record<Exclude<By, 'loop'>, (line: SpendLine) => string> = {
  day: ({ day }) => day,
  week: ({ day }) => mondayOf(day),
  month: ({ day }) => day.slice(0, 7),
  model: ({ model, name }) => model ?? `(chosen by ${name})`,
  agent: ({ kind, name }) => (kind === 'agent' ? name : `(the model ${name})`),
};

const USUAL_DAYS: Record<By, number> = { day: 30, week: 84, month: 366, loop: 30, model: 30, agent: 30 };

function totalOf(key: string, rows: CostRow[]): CostRow {
  const sum = (field: 'calls' | 'usd' | 'estimated_usd' | 'unpriced'): number =>
    roundUsd(rows.reduce((total, row) => total + row[field], 0));
  const tokens = rows.reduce((total, row) => addTokens(total, row.tokens), NO_TOKENS);
  return {
    key,
    calls: sum('calls'),
    usd: sum('usd'),
    estimated_usd: sum('estimated_usd'),
    unpriced: sum('unpriced'),
    tokens,
  };
}

export const spendSince = (store: Store, since: string): SpendLine[] =>
  store.all(statePrefixes.spends).flatMap(({ lines }) => lines.filter(({ day }) => day >= since.slice(0, 10)));

/** The ledger does not know loops, so this reads their records. */
function loopRows(store: Store, since: string): CostRow[] {
  const loops = [...store.closedLoops(since), ...[...store.catalog.loops.keys()].flatMap((id) => store.loop(id) ?? [])];
  return loops
    .filter(({ spent_usd }) => spent_usd !== undefined)
    .flatMap(({ id, title }) => {
      const calls = [...store.records(id)].flatMap(([path, { document }]) =>
        path.includes('.call-') ? (document as Call) : [],
      );
      return calls
        .filter(({ at }) => at >= since)
        .map(({ usd, cost, tokens }) => ({
          key: `${title} (${id})`,
          calls: 1,
          usd,
          estimated_usd: cost === 'priced' ? 0 : usd,
          unpriced: Number(cost === 'unpriced'),
          tokens: tokens ?? NO_TOKENS,
        }));
    });
}

export function cost({ store, config }: Runtime, by: By, typedSince?: string): CostView {
  const now = Date.now();
  const since = `${(typedSince ? parseWhen(typedSince, now, -1) : instant(now - (USUAL_DAYS[by] - 1) * DAY)).slice(0, 10)}T00:00:00.000Z`;
  store.refresh();
  const items =
    by === 'loop'
      ? loopRows(store, since)
      : spendSince(store, since).map((line) => ({ ...line, key: KEYS[by](line), estimated_usd: line.unsettled_usd }));
  const groups = new Map<string, CostRow[]>();
  for (const item of items) groups.set(item.key, [...(groups.get(item.key) ?? []), item]);
  const isTimeline = by === 'day' || by === 'week' || by === 'month';
  const rows = [...groups]
    .map(([key, group]) => totalOf(key, group))
    .sort((a, b) => (isTimeline ? a.key.localeCompare(b.key) : b.usd - a.usd));

  const month = spendAt(store, instant(now));
  const budgets = allowances(config.policies.budget, month, 0, now).flatMap(({ period, limit, left }) =>
    period === 'loop' ? [] : { period, limit_usd: limit, left_usd: left },
  );
  const verified = ledgerAt(store, instant(now)).done;
  const usd_per_verified = verified ? roundUsd(month.lines.reduce((sum, { usd }) => sum + usd, 0) / verified) : null;
  return { by, since, rows, total: totalOf('total', rows), budgets, verified, usd_per_verified };
}
