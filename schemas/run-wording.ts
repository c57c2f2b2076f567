/** Puts the figures of an agent's run in words. `loop show` and the dashboard both use it. */

import type { RunFigures, Tokens } from './generated/types.ts';
import { dollars, withCommas } from './wording.ts';

export const NOT_KNOWN = 'not known';

export function describeTokens(tokens: Tokens | null): string {
  if (!tokens) return NOT_KNOWN;
  const { input, output, cache_read, cache_write } = tokens;
  const parts = [
    `${withCommas(input)} in`,
    cache_read && `${withCommas(cache_read)} from the cache`,
    cache_write && `${withCommas(cache_write)} to the cache`,
    `${withCommas(output)} out`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function describeRunCost({ state, cost_usd, counted_usd }: RunFigures): string {
  if (cost_usd !== null) return `$${cost_usd.toFixed(4)}`;
  if (!counted_usd) return NOT_KNOWN;
  const amount = dollars(counted_usd);
  return state === 'running' ? `not known yet; ${amount} is set aside` : `${NOT_KNOWN}; ${amount} counts as spent`;
}

export function describeDuration(ms: number | null): string {
  if (ms === null) return NOT_KNOWN;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (ms < 10_000) return `${(ms / 1000).toFixed(1)} s`;
  if (!minutes) return `${seconds} s`;
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Why some of the run's figures may be missing. Empty if the agent alone decides that. */
export function explainGaps({ source, state }: RunFigures): string {
  if (source === 'log') return 'Its transcript is no longer kept, so only its calls are on record.';
  return state === 'interrupted' ? 'It was interrupted, so the figures go only as far as its transcript.' : '';
}
