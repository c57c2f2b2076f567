import type { Price, Tokens } from '../../schemas/index.ts';
import { sumOf } from '../base/lists.ts';
import { costAt, NO_TOKENS, TOKEN_KINDS } from '../policy/budget.ts';

/** Fewer tokens than any long-context rate starts at. */
const SHORT_REQUEST = 1000;

export interface Priced {
  model?: string | null;
  price?: Price;
  /** Who bills the model, by the name that the price table uses. */
  provider?: string;
}

/**
 * Of one request, in dollars: a long one may have a higher rate. Undefined if neither the owner nor the bundled table
 * has a price. Nothing is fetched.
 */
export async function costOf({ model, price, provider }: Priced, tokens: Tokens): Promise<number | undefined> {
  if (price) return costAt(price, tokens);
  if (!model) return undefined;
  const { calcPrice } = await import('@pydantic/genai-prices');
  const { input, output, cache_read, cache_write } = tokens;
  const usage = {
    input_tokens: input + cache_read + cache_write,
    output_tokens: output,
    cache_read_tokens: cache_read,
    cache_write_tokens: cache_write,
  };
  const options = provider ? { providerId: provider } : undefined;
  return calcPrice(usage, model, options)?.total_price;
}

/** Of several requests, each at its own rate. */
export async function costOfRequests(priced: Priced, requests: Tokens[]): Promise<number | undefined> {
  const costs = await Promise.all(requests.map((tokens) => costOf(priced, tokens)));
  return costs.every((cost) => cost !== undefined) ? sumOf(costs) : undefined;
}

/** Of a sum over requests whose sizes are not known, at the rate for short requests. */
export async function costOfTotal(priced: Priced, tokens: Tokens): Promise<number | undefined> {
  let usd = 0;
  for (const kind of TOKEN_KINDS) {
    const costOfSample = await costOf(priced, { ...NO_TOKENS, [kind]: SHORT_REQUEST });
    if (costOfSample === undefined) return undefined;
    usd += (costOfSample * tokens[kind]) / SHORT_REQUEST;
  }
  return usd;
}
