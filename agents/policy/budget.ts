import type { PoliciesConfig, Price, Spend, Tokens } from '../../schemas/index.ts';
import { sumOf } from '../base/lists.ts';
import { DAY, instant } from '../base/time.ts';

export const TOKEN_KINDS = ['input', 'output', 'cache_read', 'cache_write'] as const;

export const NO_TOKENS: Tokens = { input: 0, output: 0, cache_read: 0, cache_write: 0 };

export const addTokens = (a: Tokens, b: Tokens): Tokens => ({
  input: a.input + b.input,
  output: a.output + b.output,
  cache_read: a.cache_read + b.cache_read,
  cache_write: a.cache_write + b.cache_write,
});

/** All that the model read, from its cache or not. */
export const promptTokensOf = ({ input, cache_read, cache_write }: Tokens): number => input + cache_read + cache_write;

/** Sums of floating-point numbers would otherwise drift past a limit that they only meet. */
export const roundUsd = (usd: number): number => Math.max(0, Math.round(usd * 1e8) / 1e8);

/** In dollars. Prices are for a million tokens, and cached tokens cost as much as input unless they have a price. */
export function costAt({ input, output, cache_read = input, cache_write = input }: Price, tokens: Tokens): number {
  const millionths =
    tokens.input * input + tokens.output * output + tokens.cache_read * cache_read + tokens.cache_write * cache_write;
  return millionths / 1e6;
}

export interface Allowance {
  period: 'loop' | 'day' | 'month';
  limit: number;
  left: number;
  /** When it starts afresh. */
  renews?: string;
}

export const sumUsd = (spent: { usd: number }[]): number => sumOf(spent.map(({ usd }) => usd));

const startOfNextDay = (now: number): string => instant(now - (now % DAY) + DAY);

function startOfNextMonth(now: number): string {
  const date = new Date(now);
  return instant(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1));
}

/** Each limit that is set, with what is left of it. `lines` are this month's. Days and months are those of UTC. */
export function allowances(
  { per_loop_usd, per_day_usd, per_month_usd }: PoliciesConfig['budget'],
  { lines }: Spend,
  spentByLoop: number,
  now: number,
): Allowance[] {
  const found: Allowance[] = [];
  if (per_loop_usd !== undefined) {
    found.push({ period: 'loop', limit: per_loop_usd, left: roundUsd(per_loop_usd - spentByLoop) });
  }
  if (per_day_usd !== undefined) {
    const today = instant(now).slice(0, 10);
    const left = roundUsd(per_day_usd - sumUsd(lines.filter(({ day }) => day.startsWith(today))));
    found.push({ period: 'day', renews: startOfNextDay(now), limit: per_day_usd, left });
  }
  if (per_month_usd !== undefined) {
    const left = roundUsd(per_month_usd - sumUsd(lines));
    found.push({ period: 'month', renews: startOfNextMonth(now), limit: per_month_usd, left });
  }
  return found;
}
