/** Fetches a page through the address guard, within limits on size, time and redirects. */

import { Agent, fetch } from 'undici';
import type { Page } from '../../../executors/capabilities/web.ts';
import { SECOND } from '../../base/time.ts';
import { type Guard, pinnedTo } from './guard.ts';

export const LIMITS = { bytes: 10 * 2 ** 20, ms: 30 * SECOND, redirects: 5 };

export function portOf({ port, protocol }: URL): number {
  const usualPort = protocol === 'https:' ? 443 : 80;
  return Number(port) || usualPort;
}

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
async function fetchOnce(url: URL, dispatcher: Agent, signal: AbortSignal, mostBytes: number): Promise<Page | URL> {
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
  return { contentType: headers.get('content-type') ?? '', bytes };
}

/** The guard is asked again at each redirect. The limit on size applies after decompression. */
export async function guardedGet(address: string, guard: Guard, stop: AbortSignal, limits = LIMITS): Promise<Page> {
  const deadline = AbortSignal.timeout(limits.ms);
  const signal = AbortSignal.any([stop, deadline]);
  let url = new URL(address);
  for (let redirects = 0; redirects <= limits.redirects; redirects++) {
    if (!/^https?:$/.test(url.protocol)) throw new Error('it is not an http or https URL');
    const addresses = await guard(url.hostname, portOf(url));
    const dispatcher = new Agent({ connect: { lookup: pinnedTo(addresses) } });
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
