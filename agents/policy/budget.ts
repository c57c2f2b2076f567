import type { PoliciesConfig, Price, Spend, Tokens } from '../../schemas/index.ts';
import { DAY, instant } from '../base/time.ts';

export const NO_TOKENS: Tokens = { input: 0, output: 0, cache_read: 0, cache_write: 0 };

export const addTokens = (a: Tokens, b: Tokens): Tokens => ({
  input: a.input + b.input,
  output: a.output + b.output,
  cache_read: a.cache_read + b.cache_read,
  cache_write: a.cache_write + b.cache_write,
});

/** Sums of floating-point numbers would otherwise drift past a limit that they only meet. */
export const roundUsd = (usd: number): number => Math.max(0, Math.round(usd * 1e8) / 1e8);

export const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

export const costAt = ({ input, output, cache_read = input, cache_write = input }: Price, tokens: Tokens): number =>
  (tokens.input * input + tokens.output * output + tokens.cache_read * cache_read + tokens.cache_write * cache_write) /
  1e6;

export interface Allowance {
  period: 'loop' | 'day' | 'month';
  limit: number;
  left: number;
  /** When it starts afresh. */
  renews?: string;
}

/** Each limit, with what is left of it. */
export function allowances(
  budget: PoliciesConfig['budget'],
  { lines }: Spend,
  spentByLoop: number,
  now: number,
): Allowance[] {
  const date = new Date(now);
  const spent = (prefix: string): number =>
    lines.reduce((sum, { day, usd }) => sum + (day.startsWith(prefix) ? usd : 0), 0);
  const all = [
    { period: 'loop', limit: budget.per_loop_usd, used: spentByLoop },
    {
      period: 'day',
      limit: budget.per_day_usd,
      used: spent(instant(now).slice(0, 10)),
      renews: instant(now - (now % DAY) + DAY),
    },
    {
      period: 'month',
      limit: budget.per_month_usd,
      used: spent(''),
      renews: instant(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1)),
    },
  ] as const;
  return all.flatMap(({ limit, used, ...rest }) =>
    limit === undefined ? [] : { ...rest, limit, left: roundUsd(limit - used) },
  );
}
