/** What a run of an agent's program has cost. */

import type { AgentConfig, Tokens } from '../../../schemas/index.ts';
import { addTokens, NO_TOKENS, TOKEN_KINDS } from '../../policy/budget.ts';
import { costOf, costOfRequests, costOfTotal, type Priced } from '../prices.ts';
import type { AgentReport } from './adapter.ts';

export interface Usage extends Pick<AgentReport, 'tokens' | 'lacksRequests' | 'usd' | 'model'> {
  /** The tokens of each request that was seen. */
  requests: Tokens[];
  /** It is known to have ended before any request was answered. */
  isFree?: boolean;
}

const sumTokens = (requests: Tokens[]): Tokens => requests.reduce(addTokens, NO_TOKENS);

/** What the agent's own total has beyond the requests that were seen, such as those for a summary. */
function unseenTokens({ tokens = NO_TOKENS, requests }: Usage): Tokens {
  const seen = sumTokens(requests);
  const unseen = { ...NO_TOKENS };
  for (const kind of TOKEN_KINDS) unseen[kind] = Math.max(0, tokens[kind] - seen[kind]);
  return unseen;
}

/** Undefined if it reported none. */
export function totalTokens(usage: Usage): Tokens | undefined {
  const total = sumTokens([...usage.requests, unseenTokens(usage)]);
  return TOKEN_KINDS.some((kind) => total[kind]) ? total : undefined;
}

/** How to price the first of these models that has a price. Some programs put the provider before the model's name. */
export async function findPrice(
  { price }: Pick<AgentConfig, 'price'>,
  models: (string | undefined)[],
): Promise<Priced | undefined> {
  if (price) return { price };
  for (const model of models.flatMap((name) => (name ? [name, name.split('/').at(-1)] : []))) {
    if ((await costOf({ model }, NO_TOKENS)) !== undefined) return { model };
  }
  return undefined;
}

/** Undefined if it is not known. A price that the owner has configured wins over the cost that the agent reports. */
export async function costOfRun(config: AgentConfig, usage: Usage): Promise<number | undefined> {
  const reported = Number.isFinite(usage.usd) ? usage.usd : undefined;
  const isCounted = totalTokens(usage) !== undefined && !usage.lacksRequests;
  if (reported !== undefined && !(config.price && isCounted)) return reported;
  if (!isCounted) return usage.isFree ? 0 : undefined;
  const priced = await findPrice(config, [usage.model, config.model]);
  if (!priced) return undefined;
  const seen = await costOfRequests(priced, usage.requests);
  const unseen = await costOfTotal(priced, unseenTokens(usage));
  return (seen ?? 0) + (unseen ?? 0);
}
