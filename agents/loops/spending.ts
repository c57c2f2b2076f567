/** Money is counted as spent before a call starts, and corrected after. A call that is killed is never corrected. */

import { Setback } from '../../executors/contract.ts';
import type { Action, Blocked, Call, Loop, PoliciesConfig, Spend, SpendLine } from '../../schemas/index.ts';
import { dollars } from '../../schemas/wording.ts';
import { instant, MINUTE } from '../base/time.ts';
import type { Allowance } from '../policy/budget.ts';
import { addTokens, allowances, NO_TOKENS, roundUsd } from '../policy/budget.ts';
import type { CallOutcome, PlannedCall } from '../policy/calls.ts';
import { amountToReserve, isChallengers, settledCall } from '../policy/calls.ts';
import { runningAmong } from '../policy/ranking.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { saveLoop } from './lifecycle.ts';
import { lineage, recordsOfKind, requireLoop } from './records.ts';

/** The action that a call is made for. */
export type Payer = Pick<Action, 'loop' | 'attempt'>;

/** What other calls have reserved may be given back about this soon. */
const LOOK_AGAIN_MS = 2 * MINUTE;

const LINE_KEYS = ['day', 'kind', 'name', 'model', 'challenger'] as const;

export function spendAt(state: Snapshot, at: string): Spend {
  const month = at.slice(0, 7);
  return state.read(statePaths.spend(month)) ?? { month, lines: [] };
}

/** The lines of the day, in UTC, that `at` falls on. */
export const spendOnDay = (state: Snapshot, at: string): SpendLine[] =>
  spendAt(state, at).lines.filter(({ day }) => at.startsWith(day));

/** With a `sign` of -1, it takes back what it added with 1. */
function addToLedger(tx: Transaction, call: Call, sign: 1 | -1): void {
  const spend = spendAt(tx, call.at);
  const { kind, name, model } = call;
  const key = { day: call.at.slice(0, 10), kind, name, model, challenger: isChallengers(call) || undefined };
  const found = spend.lines.find((line) => LINE_KEYS.every((field) => line[field] === key[field]));
  const line = { ...key, calls: 0, usd: 0, unsettled_usd: 0, unpriced: 0, tokens: NO_TOKENS, ...found };
  line.calls += sign;
  line.usd = roundUsd(line.usd + sign * call.usd);
  line.tokens = addTokens(line.tokens, call.tokens ?? NO_TOKENS);
  if (call.cost !== 'priced') line.unsettled_usd = roundUsd(line.unsettled_usd + sign * call.usd);
  if (call.cost === 'unpriced') line.unpriced += sign;
  const lines = spend.lines.filter((other) => other !== found);
  if (line.calls) lines.push(line);
  tx.put(statePaths.spend(spend.month), { ...spend, lines });
}

/** For money whose calls are not known, because they were made in the home that this one is a clone of. */
export function addEarlierSpend(tx: Transaction, usd: number, at: string): void {
  const spend = spendAt(tx, at);
  const key = { day: at.slice(0, 10), kind: 'agent', name: '(before the clone)', model: null } as const;
  const found = spend.lines.find(({ day, name }) => day === key.day && name === key.name);
  const total = roundUsd((found?.usd ?? 0) + usd);
  const line = { ...key, calls: 0, usd: total, unsettled_usd: 0, unpriced: 0, tokens: NO_TOKENS };
  const others = spend.lines.filter((other) => other !== found);
  tx.put(statePaths.spend(spend.month), { ...spend, lines: [...others, line] });
}

/** A loop's spend includes its children's. A free call is noted on its own loop alone. */
function addToLoops(tx: Transaction, call: Call, sign: 1 | -1): void {
  const family = lineage(tx, call.loop);
  for (const loop of call.usd ? family : family.slice(0, 1))
    saveLoop(tx, { ...loop, spent_usd: roundUsd((loop.spent_usd ?? 0) + sign * call.usd) });
}

function addSpend(tx: Transaction, call: Call, sign: 1 | -1): void {
  addToLedger(tx, call, sign);
  addToLoops(tx, call, sign);
}

/** What a budget for one loop is counted against. */
type Account = Pick<Loop, 'id' | 'spent_usd' | 'settings'>;

type Limit = Allowance & { account?: Account };

/**
 * Each loop in the family that has a budget of its own. If none has, the home's budget for one loop applies to the
 * topmost, or in a stack to each item.
 */
function accountsOf(family: Loop[]): Account[] {
  const withBudget = family.filter(({ settings }) => settings?.budget !== undefined);
  if (withBudget.length) return withBudget;
  const stackAt = family.findIndex(({ stack }) => stack);
  return (stackAt > 0 ? family.slice(0, stackAt) : family).slice(-1);
}

function limitsOn(tx: Transaction, accounts: Account[], { budget }: PoliciesConfig): Limit[] {
  const spend = spendAt(tx, tx.at);
  return accounts.flatMap((account) => {
    const per_loop_usd = account.settings?.budget ?? budget.per_loop_usd;
    const limits = allowances({ ...budget, per_loop_usd }, spend, account.spent_usd ?? 0, tx.now);
    return limits.map((limit) => (limit.period === 'loop' ? { ...limit, account } : limit));
  });
}

/** In dollars: the least that is left under any limit. */
export const availableTo = (tx: Transaction, accounts: Account[], policies: PoliciesConfig): number =>
  Math.min(...limitsOn(tx, accounts, policies).map(({ left }) => left));

export const availableToLoop = (tx: Transaction, id: string, policies: PoliciesConfig): number =>
  availableTo(tx, accountsOf(lineage(tx, id)), policies);

function remedyFor({ period, renews, account }: Limit): string {
  if (account?.settings?.budget !== undefined) return `\`loop retry ${account.id} --budget DOLLARS\` raises it.`;
  const orWait = renews ? `, or wait for the next ${period}` : '';
  return `Raise budget.per_${period}_usd in config/policies.yaml${orWait}.`;
}

function overBudget(tx: Transaction, exceeded: Limit): Blocked {
  const { period, limit, renews, account } = exceeded;
  const areOthersRunning = runningAmong(tx.summaries()).length > 1;
  const scope = account ? `loop ${account.id}` : `the ${period}`;
  return {
    kind: 'blocked',
    waiting_for: 'budget',
    subject: account?.id ?? period,
    message: `The next call does not fit in the budget of ${dollars(limit)} for ${scope}.`,
    hint: remedyFor(exceeded),
    until: areOthersRunning ? instant(tx.now + LOOK_AGAIN_MS) : renews,
  };
}

/** The call, with the most that it may cost. It throws a `Setback` if that does not fit in the budget. */
function fitInBudget(
  tx: Transaction,
  accounts: Account[],
  { needs, ...about }: PlannedCall,
  policies: PoliciesConfig,
): Omit<Call, 'loop' | 'number'> {
  const limits = limitsOn(tx, accounts, policies);
  const hasOwnBudget = accounts.some(({ settings }) => settings?.budget !== undefined);
  const usd = amountToReserve(needs, limits, hasOwnBudget ? policies.budget.per_loop_usd : Infinity);
  const exceeded = limits.find(({ left }) => usd > left);
  if (exceeded) throw new Setback(overBudget(tx, exceeded));
  return { ...about, at: tx.at, usd, cost: needs === null ? 'unpriced' : 'reserved', tokens: null, reply: null };
}

const describeReservation = ({ name, usd }: Call): string =>
  usd ? `calls ${name}, reserving ${dollars(usd)}` : `calls ${name}`;

function describeCost({ name, usd, cost }: Call): string {
  const price = cost === 'unpriced' ? cost : `${dollars(usd)}, ${cost}`;
  return `has heard from ${name}: ${price}`;
}

/** Records the call with the most that it may cost. It throws a `Setback` if that does not fit in the budget. */
export function reserveCall(tx: Transaction, payer: Payer, planned: PlannedCall, policies: PoliciesConfig): Call {
  const loop = requireLoop(tx, payer.loop);
  const accounts = accountsOf([loop, ...lineage(tx, loop.parent)]);
  const number = recordsOfKind(tx.base, payer.loop, 'call').length + 1;
  const call: Call = { loop: payer.loop, number, ...fitInBudget(tx, accounts, planned, policies) };
  tx.put(statePaths.record(call.loop, payer.attempt, 'call', call.number), call);
  tx.log('call', call.loop, describeReservation(call));
  addSpend(tx, call, 1);
  return call;
}

/** Replaces a reservation with what the call really cost. `attempt` is the number of the action that made it. */
export function settleCall(
  tx: Transaction,
  attempt: number,
  reserved: Call,
  outcome: CallOutcome,
  isUnpriced = reserved.cost === 'unpriced',
): void {
  const settled = settledCall(reserved, outcome, isUnpriced);
  addSpend(tx, reserved, -1);
  addSpend(tx, settled, 1);
  tx.put(statePaths.record(settled.loop, attempt, 'call', settled.number), settled);
  tx.log('call', settled.loop, describeCost(settled));
}

/** As `reserveCall`, for a command that has no loop to keep a record. Only the ledger knows of the call. */
export function reserveInLedger(
  tx: Transaction,
  command: Account,
  planned: PlannedCall,
  policies: PoliciesConfig,
): Call {
  const call: Call = { loop: command.id, number: 0, ...fitInBudget(tx, [command], planned, policies) };
  tx.log('call', null, `\`loop ${command.id}\` ${describeReservation(call)}`);
  addToLedger(tx, call, 1);
  return call;
}

/** As `settleCall`, for a call that `reserveInLedger` made. Returns what it cost. */
export function settleInLedger(tx: Transaction, reserved: Call, outcome: CallOutcome): number {
  const settled = settledCall(reserved, outcome);
  addToLedger(tx, reserved, -1);
  addToLedger(tx, settled, 1);
  tx.log('call', null, `\`loop ${settled.loop}\` ${describeCost(settled)}`);
  return settled.usd;
}

/** Most of what is reserved for workers usually comes back. */
export function isBudgetWithWorkers(state: Snapshot): boolean {
  const submissions = Object.values(state.read(statePaths.submissions) ?? {});
  return submissions.some(({ call }) => call?.usd);
}
