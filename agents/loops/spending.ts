/** Money is counted as spent before a call starts, and corrected after. A call that is killed is never corrected. */
import { Setback } from '../../executors/contract.ts';
import type { Blocked, Call, Loop, PoliciesConfig, Spend } from '../../schemas/index.ts';
import { instant, MINUTE } from '../base/time.ts';
import { type Allowance, addTokens, allowances, dollars, NO_TOKENS, roundUsd } from '../policy/budget.ts';
import { runningAmong } from '../policy/ranking.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { saveLoop } from './lifecycle.ts';

export function spendAt(state: Snapshot, at: string): Spend {
  const month = at.slice(0, 7);
  return state.read(statePaths.spend(month)) ?? { month, lines: [] };
}

/** The loop, then its parent, and so on. */
export function lineage(state: Snapshot, id: string | null): Loop[] {
  const loop = id ? state.loop(id) : undefined;
  return loop ? [loop, ...lineage(state, loop.parent)] : [];
}

function post(tx: Transaction, call: Call, sign: 1 | -1): void {
  const spend = spendAt(tx, call.at);
  const key = { day: call.at.slice(0, 10), kind: call.kind, name: call.name, model: call.model };
  const found = spend.lines.find(
    ({ day, kind, name, model }) => day === key.day && kind === key.kind && name === key.name && model === key.model,
  );
  const line = found ?? { ...key, calls: 0, usd: 0, unsettled_usd: 0, unpriced: 0, tokens: NO_TOKENS };
  const posted = {
    ...line,
    calls: line.calls + sign,
    usd: roundUsd(line.usd + sign * call.usd),
    unsettled_usd: roundUsd(line.unsettled_usd + (call.cost === 'priced' ? 0 : sign * call.usd)),
    unpriced: line.unpriced + (call.cost === 'unpriced' ? sign : 0),
    tokens: addTokens(line.tokens, call.tokens ?? NO_TOKENS),
  };
  tx.put(statePaths.spend(spend.month), {
    ...spend,
    lines: [...spend.lines.filter((other) => other !== found), posted].filter(({ calls }) => calls),
  });
  for (const loop of lineage(tx, call.loop).slice(0, call.usd ? undefined : 1))
    saveLoop(tx, { ...loop, spent_usd: roundUsd((loop.spent_usd ?? 0) + sign * call.usd) });
}

function overBudget(tx: Transaction, root: Loop, { period, limit, renews }: Allowance): Blocked {
  // What other calls have reserved may soon be given back.
  const soon = runningAmong(tx.summaries()).length > 1 ? instant(tx.now + 2 * MINUTE) : undefined;
  return {
    kind: 'blocked',
    waiting_for: 'budget',
    subject: period === 'loop' ? root.id : period,
    message: `The next call does not fit in the budget of ${dollars(limit)} for ${period === 'loop' ? `loop ${root.id}` : `the ${period}`}.`,
    hint: `Raise budget.per_${period}_usd in config/policies.yaml${renews ? `, or wait for the next ${period}` : ''}.`,
    until: soon ?? renews,
  };
}

export type Planned = Pick<Call, 'kind' | 'name' | 'model' | 'role' | 'prompt'> & {
  loop: string;
  action: number;
  /** The most that it can cost; a share of whatever is left; or null if it has no price. */
  needs: number | { share: number } | null;
};

/** The least that is worth starting an agent with. */
const SMALLEST_USD = 0.01;

export function reserveCall(tx: Transaction, { action, needs, ...about }: Planned, policies: PoliciesConfig): Call {
  const root = lineage(tx, about.loop).at(-1) as Loop;
  const limits = allowances(policies.budget, spendAt(tx, tx.at), root.spent_usd ?? 0, tx.now);
  const least = Math.min(...limits.map(({ left }) => left));
  const usd = roundUsd(
    needs === null ? 0 : typeof needs === 'number' ? needs : Math.max(least * needs.share, SMALLEST_USD),
  );
  const exceeded = limits.find(({ left }) => usd > left);
  if (exceeded) throw new Setback(overBudget(tx, root, exceeded));
  const number = [...tx.base.records(about.loop).keys()].filter((path) => path.includes('.call-')).length + 1;
  const call: Call = {
    ...about,
    number,
    at: tx.at,
    usd,
    cost: needs === null ? 'unpriced' : 'reserved',
    tokens: null,
    reply: null,
  };
  tx.put(statePaths.record(call.loop, action, 'call', number), call);
  tx.log('call', call.loop, `calls ${call.name}${usd ? `, reserving ${dollars(usd)}` : ''}`);
  post(tx, call, 1);
  return call;
}

/** With no `usd`, the reservation stands as an estimate. */
export function settleCall(
  tx: Transaction,
  action: number,
  call: Call,
  outcome: Pick<Call, 'tokens' | 'reply' | 'model'> & { usd?: number },
  unpriced = call.cost === 'unpriced',
): void {
  const { usd, ...facts } = outcome;
  const cost = unpriced ? 'unpriced' : usd === undefined ? 'estimated' : 'priced';
  const settled: Call = { ...call, ...facts, cost, usd: cost === 'estimated' ? call.usd : roundUsd(usd ?? 0) };
  post(tx, call, -1);
  post(tx, settled, 1);
  tx.put(statePaths.record(call.loop, action, 'call', call.number), settled);
  tx.log(
    'call',
    call.loop,
    `has heard from ${call.name}: ${cost === 'unpriced' ? cost : `${dollars(settled.usd)}, ${cost}`}`,
  );
}
