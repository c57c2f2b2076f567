/** The web, for an executor: fetching, searching and the browser's proxy. Each part loads on first use. */

import type { Web } from '../../../executors/capabilities/web.ts';
import { refuse } from '../../../executors/shared/refusal.ts';
import type { CallContext } from '../context.ts';
import type { Guard } from './guard.ts';

export function createWeb(context: CallContext): Web {
  const { config, env, subject, signal, trust } = context;
  const { search } = config.agents;
  const searchResults = new Set<string>();

  async function loadGuard(): Promise<Guard> {
    const { createGuard } = await import('./guard.ts');
    return createGuard(config.policies.network, undefined, env);
  }

  /**
   * Text from outside could instruct a model to put local files into a URL. So a loop that has read both may use only
   * the URLs that its owner wrote or a search returned.
   */
  function vet(url: string, attempt?: { hasReadLocalFiles: boolean }): void {
    const couldLeak = trust.isUntrusted() && (subject.local || attempt?.hasReadLocalFiles);
    if (!couldLeak) return;
    if (searchResults.has(url) || trust.ownersWords().includes(url)) return;
    const message = `${url.slice(0, 200)} came neither from you nor from a search, and this loop has read both local files and text from outside.`;
    const hint = 'If it is fine, give the URL in a retry’s note.';
    throw refuse('url_refused', message, hint);
  }

  return {
    vet,
    canSearch: search !== undefined,
    async get(url) {
      vet(url);
      await trust.markUntrusted('the web');
      const { guardedGet } = await import('./fetch.ts');
      const guard = await loadGuard();
      return guardedGet(url, guard, signal);
    },
    async search(query) {
      if (!search) return [];
      const { searchWeb } = await import('./search.ts');
      const urls = await searchWeb(search, env, query);
      for (const url of urls) searchResults.add(url);
      return urls;
    },
    async proxy() {
      await trust.markUntrusted('the web');
      const { startProxy } = await import('./proxy.ts');
      const guard = await loadGuard();
      const proxy = await startProxy(guard);
      context.onEnd(proxy.close);
      return proxy;
    },
  };
}
