/** Fetches a page through the address guard, within limits on size, time and redirects. */

import { type Dispatcher, fetch } from 'undici';
import type { Page } from '../../../executors/capabilities/web.ts';
import { createDispatcher } from '../../base/fetch.ts';
import { SECOND } from '../../base/time.ts';
import type { Guard } from './guard.ts';

export const LIMITS = { bytes: 10 * 2 ** 20, ms: 30 * SECOND, redirects: 5 };

async function readUpTo(body: AsyncIterable<Uint8Array> | null, limit: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > limit) throw new Error(`it is over ${limit / 2 ** 20} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Makes one request. It returns the page, or the URL that it redirects to. */
async function fetchOnce(
  url: URL,
  dispatcher: Dispatcher,
  signal: AbortSignal,
  mostBytes: number,
): Promise<Page | URL> {
  const { status, headers, body } = await fetch(url, {
    dispatcher,
    signal,
    redirect: 'manual',
    headers: { 'user-agent': 'fileloop' },
  });
  const location = headers.get('location');
  if (status >= 300 && status < 400 && location) return new URL(location, url);
  if (status >= 300) throw new Error(`it answered ${status}`);
  const bytes = await readUpTo(body, mostBytes);
  return { url: url.href, contentType: headers.get('content-type') ?? '', bytes };
}

/** The guard is asked again at each redirect. The limit on size applies after decompression. */
export async function guardedGet(address: string, guard: Guard, stop: AbortSignal, limits = LIMITS): Promise<Page> {
  const deadline = AbortSignal.timeout(limits.ms);
  const signal = AbortSignal.any([stop, deadline]);
  let url = new URL(address);
  for (let redirects = 0; redirects <= limits.redirects; redirects++) {
    if (!/^https?:$/.test(url.protocol)) throw new Error('it is not an http or https URL');
    const route = await guard(url);
    const dispatcher = createDispatcher(() => route, signal);
    try {
      const answer = await fetchOnce(url, dispatcher, signal, limits.bytes);
      if (!(answer instanceof URL)) return answer;
      url = answer;
    } catch (error) {
      if (deadline.aborted) throw new Error('it took too long');
      // undici's own message is only "fetch failed".
      if (error instanceof Error && error.cause) throw error.cause;
      throw error;
    } finally {
      await dispatcher.destroy();
    }
  }
  throw new Error(`it redirects more than ${limits.redirects} times`);
}
