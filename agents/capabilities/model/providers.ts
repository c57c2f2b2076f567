import type { LanguageModel } from 'ai';
import type { ModelConfig } from '../../../schemas/index.ts';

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

/** The base URL is always given, so that no environment variable that the SDK reads can change it. */
export async function languageModel(
  { provider, model, base_url }: ModelConfig,
  apiKey: string | undefined,
): Promise<LanguageModel> {
  switch (provider) {
    case 'anthropic': {
      const { createAnthropic } = await import('@ai-sdk/anthropic');
      const baseURL = base_url ?? 'https://api.anthropic.com/v1';
      return createAnthropic({ apiKey, baseURL })(model);
    }
    case 'openai': {
      const { createOpenAI } = await import('@ai-sdk/openai');
      const baseURL = base_url ?? 'https://api.openai.com/v1';
      return createOpenAI({ apiKey, baseURL })(model);
    }
    case 'google': {
      const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
      const baseURL = base_url ?? 'https://generativelanguage.googleapis.com/v1beta';
      return createGoogleGenerativeAI({ apiKey, baseURL })(model);
    }
    case 'openai-compatible': {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      return createOpenAICompatible({ name: 'compatible', apiKey, baseURL: base_url ?? '' })(model);
    }
  }
}

/** Who bills the model, by the name that the price table uses. Undefined for a local or unknown server. */
export function billerOf({ provider, base_url = '' }: ModelConfig): string | undefined {
  if (provider !== 'openai-compatible') return provider;
  return /\b(openrouter|groq|minimax|deepseek|mistral|together|fireworks)\b/.exec(base_url)?.[1];
}
