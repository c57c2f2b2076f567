import type { CallContext } from '../context.ts';

/** The rest of the time and the budget is left for the work that the search is for, such as a model's answer. */
const TIME_SHARE = 0.25;
const BUDGET_SHARE = 0.25;

/** What one call of an executor may still spend on texts that have no vector yet. */
export interface Allowance {
  ms: number;
  usd: number;
}

export async function allowanceFor({ clock, deadline, spending }: CallContext): Promise<Allowance> {
  return { ms: (deadline - clock.monotonic()) * TIME_SHARE, usd: (await spending.available()) * BUDGET_SHARE };
}
