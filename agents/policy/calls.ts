/** Calls to a model or a coding agent, as the budget sees them. */

import type { Call } from '../../schemas/index.ts';
import type { Allowance } from './budget.ts';
import { roundUsd } from './budget.ts';

/** The least that is worth starting an agent with. */
const SMALLEST_USD = 0.01;

export interface PlannedCall extends Pick<Call, 'kind' | 'name' | 'model' | 'role' | 'prompt'> {
  /** The most that it can cost in dollars; or a share of whatever is left; or null if it has no price. */
  needs: number | { share: number } | null;
}

export interface CallOutcome extends Pick<Call, 'tokens' | 'reply' | 'model'> {
  /** Left out if the cost is not known. The reservation then stands as an estimate. */
  usd?: number;
  /** `usd` was worked out from the size of the input, since the provider counted no tokens. */
  isEstimate?: boolean;
}

/**
 * A run that is killed keeps its reservation. So one that could have more than `usualUsd` gets only half of what is left,
 * and a whole night's budget is not lost with it.
 */
export function amountToReserve(needs: PlannedCall['needs'], limits: Allowance[], usualUsd = Infinity): number {
  if (needs === null) return 0;
  if (typeof needs === 'number') return roundUsd(needs);
  const leastLeft = Math.min(...limits.map(({ left }) => left));
  const available = Math.min(leastLeft, Math.max(usualUsd, leastLeft / 2));
  return roundUsd(Math.max(available * needs.share, SMALLEST_USD));
}

/** The reserved call, with what came of it. */
export function settledCall(
  reserved: Call,
  { usd, isEstimate, ...facts }: CallOutcome,
  isUnpriced = reserved.cost === 'unpriced',
): Call {
  const call = { ...reserved, ...facts };
  if (isUnpriced) return { ...call, cost: 'unpriced', usd: roundUsd(usd ?? 0) };
  if (usd === undefined) return { ...call, cost: 'estimated' };
  return { ...call, cost: isEstimate ? 'estimated' : 'priced', usd: roundUsd(usd) };
}

export const isChallengers = ({ role }: Call): boolean => role === 'challenger';

/** For the owner, before they set one up. */
export const CHALLENGER_COST =
  'That is one more run of an agent for each, so it can double what a task costs. It stays within the task’s budget, ' +
  'and `loop cost` shows it apart.';
