import type { CallContext } from '../context.ts';

/** The rest of the time and the budget is left for the work that the search is for, such as a model's answer. */
const TIME_SHARE = 0.25;
const BUDGET_SHARE = 0.25;

/** What one call of an executor may still spend on texts that have no vector yet. */
export interface Allowance {
  ms: number;
  usd: number;
  /** What `usd` was before any of it was spent. */
  readonly wholeUsd: number;
}

export async function allowanceFor({ clock, deadline, spending }: CallContext): Promise<Allowance> {
  const usd = Math.max(await spending.available(), 0) * BUDGET_SHARE;
  return { ms: (deadline - clock.monotonic()) * TIME_SHARE, usd, wholeUsd: usd };
}
