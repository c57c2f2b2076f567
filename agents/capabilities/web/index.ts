import type { Web } from '../../../executors/capabilities/web.ts';
import { failed, Setback } from '../../../executors/contract.ts';
import { markUntrusted } from '../../loops/marks.ts';
import { lineage } from '../../loops/spending.ts';
import type { CallContext } from '../context.ts';
import type { Guard } from './guard.ts';

/** What the owner wrote for this loop or its parents. A step that a model planned is not the owner's. */
function ownersWords({ runtime, subject }: CallContext): string {
  const written = lineage(runtime.store, subject.loop).map(
    ({ suggested_checks, origin, text, input, notes, answers }) =>
      suggested_checks || origin.source === 'probe'
        ? [notes, answers.map(({ answer }) => answer)]
        : [text, input, notes, answers.map(({ answer }) => answer)],
  );
  return JSON.stringify(written);
}

export function createWeb(setting: CallContext): Web {
  const { runtime, subject, signal } = setting;
  const { search } = runtime.config.agents;
  const found = new Set<string>();
  const guard = async (): Promise<Guard> => (await import('./guard.ts')).createGuard(runtime.config.policies.network);

  /** Otherwise text from outside could have local files sent out inside a URL. */
  function vet(url: string): void {
    const isMarked = subject.untrusted || runtime.store.loop(subject.loop)?.untrusted;
    if (!isMarked || !subject.local || found.has(url) || ownersWords(setting).includes(url)) return;
    const message = `${url.slice(0, 200)} came neither from you nor from a search, and this loop has read both local files and text from outside.`;
    throw new Setback(
      failed({
        code: 'url_refused',
        message,
        hint: 'If it is fine, give the URL in a retry’s note.',
        retryable: false,
      }),
    );
  }

  return {
    vet,
    canSearch: search !== undefined,
    async get(url) {
      vet(url);
      await markUntrusted(setting, 'the web');
      return (await import('./fetch.ts')).guardedGet(url, await guard(), signal);
    },
    async search(query) {
      const urls = search ? await (await import('./search.ts')).searchWeb(search, runtime.env, query) : [];
      for (const url of urls) found.add(url);
      return urls;
    },
    async proxy() {
      await markUntrusted(setting, 'the web');
      const proxy = await (await import('./proxy.ts')).startProxy(await guard());
      setting.onEnd(proxy.close);
      return proxy;
    },
  };
}
