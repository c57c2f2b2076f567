/** Web search, through Brave or SearXNG. */

import { failed, needsSetup, Setback } from '../../../executors/contract.ts';
import type { AgentsConfig } from '../../../schemas/index.ts';
import { plainRequest } from '../../base/http.ts';
import type { Env } from '../../base/programs.ts';
import { clip } from '../../base/text.ts';
import { SECOND } from '../../base/time.ts';

type SearchConfig = NonNullable<AgentsConfig['search']>;
type Results = { url?: unknown }[];

interface SearchRequest {
  url: string;
  headers: Record<string, string>;
}

const LONGEST_QUERY = 400;
const SETUP_HINT = 'Check search in config/agents.yaml. SearXNG needs a base_url, and its JSON format turned on.';

const encodeQuery = (query: string): string => encodeURIComponent(clip(query, LONGEST_QUERY).toWellFormed());
const withoutFinalSlash = (url: string): string => url.replace(/\/$/, '');

function buildRequest({ provider, base_url, api_key_env }: SearchConfig, env: Env, query: string): SearchRequest {
  const missing = (what: string): Setback =>
    new Setback(needsSetup(`Searching with ${provider} needs ${what}.`, SETUP_HINT));
  if (provider === 'brave') {
    const key = env[api_key_env];
    if (!key) throw missing(api_key_env);
    const root = withoutFinalSlash(base_url ?? 'https://api.search.brave.com');
    return { url: `${root}/res/v1/web/search?q=${encodeQuery(query)}`, headers: { 'x-subscription-token': key } };
  }
  if (!base_url) throw missing('a base_url');
  return { url: `${withoutFinalSlash(base_url)}/search?format=json&q=${encodeQuery(query)}`, headers: {} };
}

/** The provider's address is the owner's choice, so it is not guarded. The URLs found are, when they are fetched. */
export async function searchWeb(config: SearchConfig, env: Env, query: string): Promise<string[]> {
  const { provider } = config;
  const { url, headers } = buildRequest(config, env, query);
  const { status, text } = await plainRequest(url, {
    headers: { accept: 'application/json', ...headers },
    env,
    signal: AbortSignal.timeout(30 * SECOND),
  });
  if ([401, 403, 422].includes(status))
    throw new Setback(needsSetup(`${provider} refused the search (${status}).`, SETUP_HINT));
  if (status !== 200)
    throw new Setback(failed({ code: 'search', message: `${provider} answered ${status}.`, retryable: true }));
  const reply: { results?: Results; web?: { results?: Results } } = JSON.parse(text);
  const results = reply.web?.results ?? reply.results ?? [];
  return results.map((result) => result.url).filter((found) => typeof found === 'string');
}
