/** Asks a provider which models it has, and a local server how large its window is. Neither costs anything. */

import type { Data, ModelConfig } from '../../../schemas/index.ts';
import type { Env } from '../../base/programs.ts';
import { instant, SECOND } from '../../base/time.ts';
import { isObject, valueAt } from '../../base/values.ts';
import { baseUrlOf } from './providers.ts';

const TIMEOUT_MS = 15 * SECOND;
const NOT_FOR_TEXT = /embed|tts|whisper|transcribe|audio|realtime|image|dall-e|sora|moderation|davinci|babbage/i;

async function getJson(url: string | URL, env: Env, headers: Record<string, string> = {}): Promise<unknown> {
  const { createFetch } = await import('../../base/fetch.ts');
  const response = await createFetch(env)(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`It answered ${response.status}.`);
  return response.json();
}

/** The page size is the largest that the provider allows, and far more than it has models. */
function listingRequest({ provider }: ModelConfig, key = ''): { query: string; headers: Record<string, string> } {
  if (provider === 'anthropic') {
    return { query: '?limit=1000', headers: { 'x-api-key': key, 'anthropic-version': '2023-06-01' } };
  }
  if (provider === 'google') return { query: '?pageSize=1000', headers: { 'x-goog-api-key': key } };
  return { query: '', headers: key ? { authorization: `Bearer ${key}` } : {} };
}

const objectsIn = (list: unknown): Data[] => (Array.isArray(list) ? list.filter(isObject) : []);

const idOf = ({ id, name }: Data): string => String(id ?? name).replace(/^models\//, '');

function isUsable(model: Data, today: string): boolean {
  const { shutdown_date, supportedGenerationMethods: methods } = model;
  if (typeof shutdown_date === 'string' && shutdown_date <= today) return false;
  if (Array.isArray(methods) && !methods.includes('generateContent')) return false;
  return !NOT_FOR_TEXT.test(idOf(model));
}

/** Google gives no dates, and Anthropic's list is already the newest first. */
function newestFirst(provider: ModelConfig['provider'], models: Data[]): Data[] {
  if (provider !== 'google') return models.toSorted((a, b) => Number(b.created ?? 0) - Number(a.created ?? 0));
  const versionOf = (model: Data): number => Number(/^gemini-(\d+(?:\.\d+)?)-/.exec(idOf(model))?.[1] ?? 0);
  return models.toSorted((a, b) => versionOf(b) - versionOf(a));
}

/** The names of the models that write text, the newest first. A provider may list one that it then refuses. */
export async function listModels(
  config: ModelConfig,
  key: string | undefined,
  env: Env,
  now: number,
): Promise<string[]> {
  const { query, headers } = listingRequest(config, key);
  const body = await getJson(`${baseUrlOf(config)}/models${query}`, env, headers);
  const models = objectsIn(valueAt(body, 'data') ?? valueAt(body, 'models') ?? body);
  const today = instant(now).slice(0, 10);
  const usable = models.filter((model) => isUsable(model, today));
  return newestFirst(config.provider, usable).map(idOf);
}

async function ollamaWindow(config: ModelConfig, env: Env): Promise<unknown> {
  const loaded = objectsIn(valueAt(await getJson(new URL('api/ps', baseUrlOf(config)), env), 'models'));
  return loaded.find(({ name }) => name === config.model || name === `${config.model}:latest`)?.context_length;
}

async function llamaCppWindow(config: ModelConfig, env: Env): Promise<unknown> {
  return valueAt(await getJson(new URL('props', baseUrlOf(config)), env), 'default_generation_settings.n_ctx');
}

/** In tokens, from Ollama or llama.cpp. Ollama knows it only once the model is loaded. Undefined for any other server. */
export async function contextWindowOf(config: ModelConfig, env: Env): Promise<number | undefined> {
  for (const ask of [ollamaWindow, llamaCppWindow]) {
    const tokens = await ask(config, env).catch(() => undefined);
    if (typeof tokens === 'number' && tokens > 0) return tokens;
  }
  return undefined;
}
