import type { ModelConfig } from '../../../schemas/index.ts';
import { pricingOf } from '../model/providers.ts';
import type { Priced } from '../prices.ts';

const ON_THIS_MACHINE = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])([:/]|$)/i;

/** A server on this machine is taken to be free, unless the owner gives a price. */
export function embeddingsPricing(config: ModelConfig): Priced {
  const pricing = pricingOf(config);
  const isFree = !pricing.price && !pricing.provider && ON_THIS_MACHINE.test(config.base_url ?? '');
  return isFree ? { price: { input: 0, output: 0 } } : pricing;
}
