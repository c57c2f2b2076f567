/** What differs from one provider of models to the next. */

import type { LanguageModel, ModelMessage } from 'ai';
import type { ModelConfig } from '../../../schemas/index.ts';
import type { Priced } from '../prices.ts';

type Provider = ModelConfig['provider'];

/** The variable that holds a provider's key, unless the model's `api_key_env` names another. */
export const USUAL_KEYS = {
  anthropic: 'ANTHROPIC_API_KEY',
  openai: 'OPENAI_API_KEY',
  google: 'GEMINI_API_KEY',
  'openai-compatible': undefined,
};

/** What is offered first for each provider. Each has a price in the bundled table. */
export const DEFAULT_MODELS = {
  anthropic: 'claude-sonnet-5-5',
  openai: 'gpt-6.1-sol',
  google: 'gemini-3.1-pro-preview',
};

const USUAL_URLS = {
  anthropic: 'https://api.anthropic.com/v1',
  openai: 'https://api.openai.com/v1',
  google: 'https://generativelanguage.googleapis.com/v1beta',
  'openai-compatible': '',
};

export const defaultModelOf = (provider: Provider): string | undefined =>
  provider === 'openai-compatible' ? undefined : DEFAULT_MODELS[provider];

export const keyVariableOf = (config: ModelConfig): string | undefined =>
  config.api_key_env ?? USUAL_KEYS[config.provider];

export const baseUrlOf = ({ provider, base_url }: ModelConfig): string =>
  (base_url ?? USUAL_URLS[provider]).replace(/\/+$/, '');

/** The base URL is always given, so that no environment variable that the SDK reads can change it. */
export async function languageModel(
  config: ModelConfig,
  connection: { apiKey: string | undefined; fetch: typeof fetch },
): Promise<LanguageModel> {
  const settings = { ...connection, baseURL: baseUrlOf(config) };
  switch (config.provider) {
    case 'anthropic': {
      const { createAnthropic } = await import('@ai-sdk/anthropic');
      return createAnthropic(settings)(config.model);
    }
    case 'openai': {
      const { createOpenAI } = await import('@ai-sdk/openai');
      return createOpenAI(settings)(config.model);
    }
    case 'google': {
      const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
      return createGoogleGenerativeAI(settings)(config.model);
    }
    case 'openai-compatible': {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      return createOpenAICompatible({ name: 'compatible', ...settings })(config.model);
    }
  }
}

/**
 * Each provider's client reads only its own. With `store: false` OpenAI keeps nothing, and reasoning travels back
 * encrypted instead of by reference, which an account with zero data retention needs.
 */
export const PROVIDER_OPTIONS = { openai: { store: false } };

/**
 * Anthropic caches only up to a marked message; the other providers cache by themselves. It looks only 20 blocks back
 * from a mark, so the end of the previous request is marked too. The first message's mark outlasts a compaction.
 */
export function withCacheMarks(messages: ModelMessage[]): ModelMessage[] {
  const last = messages.length - 1;
  const mark = { anthropic: { cacheControl: { type: 'ephemeral' } } };
  return messages.map((message, index) =>
    [0, last - 2, last].includes(index)
      ? { ...message, providerOptions: { ...message.providerOptions, ...mark } }
      : message,
  );
}

/** Who bills the model, by the name that the price table uses. Undefined for a local or unknown server. */
export function billerOf({ provider, base_url = '' }: ModelConfig): string | undefined {
  if (provider !== 'openai-compatible') return provider;
  return /\b(openrouter|groq|minimax|deepseek|mistral|together|fireworks|voyageai)\b/.exec(base_url)?.[1];
}

/** With no known biller the model is not looked up, so that a local model is not priced as a hosted one of its name. */
export function pricingOf(config: ModelConfig): Priced {
  const provider = billerOf(config);
  return { price: config.price, provider, model: provider ? config.model : undefined };
}
