/** What differs from one provider of embeddings to the next. */

import type { EmbeddingModel, JSONValue } from 'ai';
import type { Data, ModelConfig } from '../../../schemas/index.ts';
import { isObject } from '../../base/values.ts';
import { baseUrlOf } from '../model/providers.ts';

/** Many models make one kind of vector for a question, and another for a text that may answer it. */
export type Purpose = 'query' | 'document';

/** In characters. */
const LONGEST_TEXT = 8000;

/** The most that goes into one request. */
interface BatchLimit {
  texts: number;
  bytes: number;
}

/**
 * Google takes 100 texts, and OpenAI 2,048 with 300,000 tokens. Compatible servers get less: Mistral takes 16,384 tokens,
 * and one on a laptop must answer before the timeout.
 */
const batchLimitOf = ({ provider }: ModelConfig): BatchLimit =>
  provider === 'openai-compatible' ? { texts: 32, bytes: 24_000 } : { texts: 100, bytes: 200_000 };

/** As much of a text as is sent. */
export const startOf = (text: string): string => text.slice(0, LONGEST_TEXT);

/** The texts, in order, in groups that each fit in one request. */
export function* batchesOf(config: ModelConfig, texts: Iterable<string>): Generator<string[]> {
  const limit = batchLimitOf(config);
  let batch: string[] = [];
  let bytes = 0;
  for (const text of texts) {
    const size = Buffer.byteLength(startOf(text));
    if (batch.length && (batch.length === limit.texts || bytes + size > limit.bytes)) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(text);
    bytes += size;
  }
  if (batch.length) yield batch;
}

export const prefixOf = (config: ModelConfig, purpose: Purpose): string =>
  (purpose === 'query' ? config.query_prefix : config.document_prefix) ?? '';

/** Only Google's client reads these. From gemini-embedding-2 on, the task is given by a prefix. */
export function optionsFor({ model }: ModelConfig, purpose: Purpose): Record<string, Record<string, JSONValue>> {
  if (/gemini-embedding-[2-9]/.test(model)) return {};
  return { google: { taskType: purpose === 'query' ? 'RETRIEVAL_QUERY' : 'RETRIEVAL_DOCUMENT' } };
}

/**
 * Voyage refuses the SDK's `encoding_format`, which only states every server's default. It also counts only
 * `total_tokens`, and the SDK rejects a reply whose usage has no `prompt_tokens`.
 */
function forCompatibleServer(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    const request: Data = JSON.parse(String(init?.body));
    const response = await send(url, { ...init, body: JSON.stringify({ ...request, encoding_format: undefined }) });
    if (!response.ok) return response;
    const reply: unknown = await response.json();
    if (isObject(reply) && isObject(reply.usage)) reply.usage.prompt_tokens ??= reply.usage.total_tokens ?? 0;
    return Response.json(reply);
  };
}

export async function embeddingModel(
  config: ModelConfig,
  connection: { apiKey: string | undefined; fetch: typeof fetch },
): Promise<EmbeddingModel> {
  const settings = { ...connection, baseURL: baseUrlOf(config) };
  switch (config.provider) {
    case 'openai': {
      const { createOpenAI } = await import('@ai-sdk/openai');
      return createOpenAI(settings).embeddingModel(config.model);
    }
    case 'google': {
      const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
      return createGoogleGenerativeAI(settings).embeddingModel(config.model);
    }
    case 'openai-compatible': {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      const fetch = forCompatibleServer(connection.fetch);
      return createOpenAICompatible({ name: 'compatible', ...settings, fetch }).embeddingModel(config.model);
    }
    case 'anthropic':
      throw new Error('Anthropic has no embeddings model.');
  }
}
