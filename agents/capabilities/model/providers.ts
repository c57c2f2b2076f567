import type { LanguageModel } from 'ai';
import type { ModelConfig } from '../../../schemas/index.ts';

export const USUAL_KEYS = {
  anthropic: 'ANTHROPIC_API_KEY',
  openai: 'OPENAI_API_KEY',
  google: 'GEMINI_API_KEY',
  'openai-compatible': undefined,
};

/** Each endpoint is given outright, so that no variable of the SDK's own can move it. */
export async function languageModel(
  { provider, model, base_url }: ModelConfig,
  apiKey: string | undefined,
): Promise<LanguageModel> {
  const at = (usual: string): { apiKey?: string; baseURL: string } => ({ apiKey, baseURL: base_url ?? usual });
  switch (provider) {
    case 'anthropic':
      return (await import('@ai-sdk/anthropic')).createAnthropic(at('https://api.anthropic.com/v1'))(model);
    case 'openai':
      return (await import('@ai-sdk/openai')).createOpenAI(at('https://api.openai.com/v1'))(model);
    case 'google':
      return (await import('@ai-sdk/google')).createGoogleGenerativeAI(
        at('https://generativelanguage.googleapis.com/v1beta'),
      )(model);
    case 'openai-compatible':
      return (await import('@ai-sdk/openai-compatible')).createOpenAICompatible({ name: 'compatible', ...at('') })(
        model,
      );
  }
}

/** Whoever bills the model, as the price table names them. A local server's model has no price but the owner's. */
export function billerOf({ provider, base_url = '' }: ModelConfig): string | undefined {
  return provider === 'openai-compatible'
    ? /\b(openrouter|groq|minimax|deepseek|mistral|together|fireworks)\b/.exec(base_url)?.[1]
    : provider;
}
