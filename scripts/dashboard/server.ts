import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { act, localUser, pause } from '../../agents/api/acting.ts';
import { submit } from '../../agents/api/submitting.ts';
import { asLoopError, LoopError, usageError } from '../../agents/base/errors.ts';
import { sha256 } from '../../agents/base/hashing.ts';
import { PACKAGE } from '../../agents/base/paths.ts';
import { SECOND } from '../../agents/base/time.ts';
import { MAX_BYTES } from '../../agents/config/document.ts';
import {
  accept,
  answer,
  approve,
  cancel,
  type Operation,
  reject,
  resolve,
  retry,
} from '../../agents/loops/operations.ts';
import type { Runtime } from '../../agents/runtime/runtime.ts';
import { list, show } from '../../agents/views/loops.ts';
import type { Data } from '../../schemas/index.ts';
import { detail, overview } from './views.ts';

const OPERATIONS: Record<string, (text: string) => Operation> = {
  approve: () => approve,
  reject: (reason) => reject(reason || undefined),
  answer,
  accept: () => accept,
  cancel: () => cancel,
  retry: (note) => retry(note || undefined),
  happened: () => resolve(true),
  again: () => resolve(false),
};

const asset = (name: string): string => readFileSync(join(PACKAGE, 'dist', name), 'utf8');

const page = (nonce: string): string => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>fileloop</title><link rel="icon" href="data:,"><style nonce="${nonce}">${asset('dashboard.css')}</style></head>
<body><script nonce="${nonce}">${asset('dashboard.js')}</script></body></html>`;

async function bodyOf(request: IncomingMessage): Promise<Data> {
  const length = Number(request.headers['content-length']);
  try {
    if (length <= MAX_BYTES) return { ...JSON.parse(Buffer.concat(await request.toArray()).toString()) };
  } catch {}
  throw usageError('bad_request', 'The body is not JSON of at most 1 MB.', 'Send it with its length.');
}

async function route(
  runtime: Runtime,
  request: IncomingMessage,
  [name = '', id = '', index]: string[],
): Promise<unknown> {
  runtime.reloadIfOlderThan(SECOND);
  if (request.method === 'GET') {
    if (name === 'overview') return overview(runtime);
    if (name === 'loops') return id ? detail(runtime, id) : list(runtime, true).slice(-500).reverse();
    const { output, evidence } = name === 'pictures' ? show(runtime, id) : ({} as Partial<ReturnType<typeof show>>);
    const picture = index === 'output' ? output?.screenshot : evidence?.[Number(index)]?.path;
    if (
      typeof picture === 'string' &&
      /^\/artifacts\/\w\w\/\w{64}\.png$/.test(picture.slice(runtime.store.folder.length)) &&
      picture.startsWith(runtime.store.folder)
    )
      return readFileSync(picture);
  } else if (request.method === 'POST') {
    const [body, by] = [await bodyOf(request), localUser('dashboard')];
    if (name === 'enqueue') return submit(runtime, body, 'dashboard');
    if (name === 'pause') return pause(runtime, body.paused === true, by);
    if (Object.hasOwn(OPERATIONS, name))
      return act(runtime, id, OPERATIONS[name]?.(String(body.text ?? '').trim()) as Operation, by);
  }
  throw new LoopError('not_found', 'There is nothing at this address.', 'Go back to the first page.');
}

export async function serveDashboard(runtime: Runtime, wantedPort: number): Promise<{ url: string; close(): void }> {
  const token = randomBytes(24).toString('hex');
  /** The Host check stops a site that points its own name at loopback, and the Origin check one that posts here. */
  const isTrusted = ({ headers: { host = '', origin, authorization } }: IncomingMessage, url: URL): boolean => {
    const given = (url.pathname === '/' ? url.searchParams.get('token') : authorization?.replace('Bearer ', '')) ?? '';
    const isHere =
      [`127.0.0.1:${port}`, `localhost:${port}`].includes(host) &&
      (origin === undefined || origin === `http://${host}`);
    return isHere && timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(token)));
  };
  const server = createServer(async (request, response) => {
    const nonce = randomBytes(12).toString('hex');
    const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; connect-src 'self'; img-src blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'`;
    const send = (status: number, type: string, body: string | Buffer): void =>
      void response
        .writeHead(status, {
          'content-type': type,
          'content-security-policy': policy,
          'cache-control': 'no-store',
          'referrer-policy': 'same-origin',
          'x-content-type-options': 'nosniff',
        })
        .end(body);
    try {
      const url = new URL(request.url ?? '/', 'http://127.0.0.1');
      if (!isTrusted(request, url)) return send(403, 'text/plain', 'Open the address that `loop dashboard` printed.\n');
      if (url.pathname === '/') return send(200, 'text/html; charset=utf-8', page(nonce));
      const reply = await route(runtime, request, url.pathname.split('/').slice(2));
      send(
        200,
        ...((Buffer.isBuffer(reply) ? ['image/png', reply] : ['application/json', JSON.stringify(reply)]) as [
          string,
          string,
        ]),
      );
    } catch (thrown) {
      const { code, message, hint } = asLoopError(thrown);
      send(
        code === 'not_found' ? 404 : 400,
        'application/json',
        runtime.secrets.redact(JSON.stringify({ error: { code, message, hint } })),
      );
    }
  });
  try {
    await once(server.listen(wantedPort, '127.0.0.1'), 'listening');
  } catch (error) {
    throw usageError(
      'bad_port',
      `Port ${wantedPort} cannot be used: ${(error as Error).message}`,
      'Choose another, or leave --port out.',
    );
  }
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/?token=${token}`, close: () => server.close().closeAllConnections() };
}
