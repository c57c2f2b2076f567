import type { Price, Tokens } from '../../schemas/index.ts';
import { costAt } from '../policy/budget.ts';

export interface Priced {
  model?: string | null;
  price?: Price;
  /** Who bills the model, by the name that the price table uses. */
  provider?: string;
}

/** In dollars. Undefined if neither the owner nor the bundled table has a price. Nothing is fetched. */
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
