import { Agent, fetch } from 'undici';
import type { Page } from '../../../executors/capabilities/web.ts';
import { SECOND } from '../../base/time.ts';
import { type Guard, pinnedTo } from './guard.ts';

export const LIMITS = { bytes: 10 * 2 ** 20, ms: 30 * SECOND, redirects: 5 };

export const portOf = ({ port, protocol }: URL): number => Number(port) || (protocol === 'https:' ? 443 : 80);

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

/** The guard is asked at each redirect, and the size is that after decompression. */
export async function guardedGet(address: string, guard: Guard, stop: AbortSignal, limits = LIMITS): Promise<Page> {
  const deadline = AbortSignal.timeout(limits.ms);
  const signal = AbortSignal.any([stop, deadline]);
  let url = new URL(address);
  for (let redirects = 0; redirects <= limits.redirects; redirects++) {
    if (!/^https?:$/.test(url.protocol)) throw new Error('it is not an http or https URL');
    const dispatcher = new Agent({ connect: { lookup: pinnedTo(await guard(url.hostname, portOf(url))) } });
    try {
      const { status, headers, body } = await fetch(url, {
        dispatcher,
        signal,
        redirect: 'manual',
        headers: { 'user-agent': 'fileloop' },
      });
      const location = status >= 300 && status < 400 && headers.get('location');
      if (location) url = new URL(location, url);
      else if (status >= 300) throw new Error(`it answered ${status}`);
      else return { contentType: headers.get('content-type') ?? '', bytes: await readUpTo(body, limits.bytes) };
    } catch (error) {
      throw deadline.aborted ? new Error('it took too long') : ((error as Error).cause ?? error);
    } finally {
      await dispatcher.destroy();
    }
  }
  throw new Error(`it redirects more than ${limits.redirects} times`);
}
