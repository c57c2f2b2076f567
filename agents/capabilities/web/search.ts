import { failed, needsSetup, Setback } from '../../../executors/contract.ts';
import type { AgentsConfig } from '../../../schemas/index.ts';
import { plainRequest } from '../../base/http.ts';
import type { Env } from '../../base/programs.ts';
import { SECOND } from '../../base/time.ts';

type Results = { url?: unknown }[] | undefined;

/** The provider's address is the owner's own choice, so it is not guarded. What it returns is. */
export async function searchWeb(
  { provider, base_url, api_key_env }: NonNullable<AgentsConfig['search']>,
  env: Env,
  query: string,
): Promise<string[]> {
  const key = env[api_key_env];
  const hint = 'Check search in config/agents.yaml. SearXNG needs a base_url, and its JSON format turned on.';
  if (provider === 'brave' ? !key : !base_url)
    throw new Setback(
      needsSetup(`Searching with ${provider} needs ${provider === 'brave' ? api_key_env : 'a base_url'}.`, hint),
    );
  const root = (base_url ?? 'https://api.search.brave.com').replace(/\/$/, '');
  const q = encodeURIComponent(query.slice(0, 400));
  const [url, headers] =
    provider === 'brave'
      ? [`${root}/res/v1/web/search?q=${q}`, { 'x-subscription-token': key ?? '' }]
      : [`${root}/search?format=json&q=${q}`, {}];
  const { status, text } = await plainRequest(url, {
    headers: { accept: 'application/json', ...headers },
    signal: AbortSignal.timeout(30 * SECOND),
  });
  if ([401, 403, 422].includes(status))
    throw new Setback(needsSetup(`${provider} refused the search (${status}).`, hint));
  if (status !== 200)
    throw new Setback(failed({ code: 'search', message: `${provider} answered ${status}.`, retryable: true }));
  const reply: { results?: Results; web?: { results?: Results } } = JSON.parse(text);
  return (reply.web?.results ?? reply.results ?? []).flatMap((result) =>
    typeof result.url === 'string' ? result.url : [],
  );
}
