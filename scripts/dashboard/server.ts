/** The dashboard's HTTP server. It listens on loopback only, and answers only requests that carry its token. */

import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { messageOf, PACKAGE, sha256, usageError } from '../../agents/api/basics.ts';
import type { Runtime } from '../../agents/api/home.ts';
import { answerApi, errorReply, type Reply } from './dispatch.ts';

interface Access {
  port: number;
  token: string;
}

const FORBIDDEN: Reply = { status: 403, type: 'text/plain', body: 'Open the address that `loop dashboard` printed.\n' };

const readAsset = (name: string): string => readFileSync(join(PACKAGE, 'dist', name), 'utf8');

function pageReply(nonce: string): Reply {
  const body = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>fileloop</title><link rel="icon" href="data:,"><style nonce="${nonce}">${readAsset('dashboard.css')}</style></head>
<body><script nonce="${nonce}">${readAsset('dashboard.js')}</script></body></html>`;
  return { status: 200, type: 'text/html; charset=utf-8', body };
}

function isAuthorized({ headers }: IncomingMessage, url: URL, { port, token }: Access): boolean {
  const { host, origin, authorization } = headers;
  // This stops a site that points its own name at loopback.
  if (host !== `127.0.0.1:${port}` && host !== `localhost:${port}`) return false;
  // This stops another site's page that posts here.
  if (origin !== undefined && origin !== `http://${host}`) return false;
  const given = url.pathname === '/' ? url.searchParams.get('token') : authorization?.replace('Bearer ', '');
  // Hashing gives both sides the same length, which the comparison requires.
  return timingSafeEqual(Buffer.from(sha256(given ?? '')), Buffer.from(sha256(token)));
}

async function answerRequest(
  runtime: Runtime,
  request: IncomingMessage,
  access: Access,
  nonce: string,
): Promise<Reply> {
  try {
    const url = new URL(request.url ?? '/', 'http://127.0.0.1');
    if (!isAuthorized(request, url, access)) return FORBIDDEN;
    if (url.pathname === '/') return pageReply(nonce);
    return await answerApi(runtime, request, url);
  } catch (thrown) {
    return errorReply(runtime.settings, thrown);
  }
}

function sendReply(response: ServerResponse, { status, type, body }: Reply, nonce: string): void {
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    "connect-src 'self'",
    'img-src blob: data:',
    "frame-ancestors 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  response.writeHead(status, {
    'content-type': type,
    'content-security-policy': policy.join('; '),
    'cache-control': 'no-store',
    'referrer-policy': 'same-origin',
    'x-content-type-options': 'nosniff',
  });
  response.end(body);
}

/** Returns the port, which is any free one if `wantedPort` is 0. */
async function listen(server: Server, wantedPort: number): Promise<number> {
  try {
    server.listen(wantedPort, '127.0.0.1');
    await once(server, 'listening');
  } catch (error) {
    const message = `Port ${wantedPort} cannot be used: ${messageOf(error)}`;
    throw usageError('bad_port', message, 'Choose another, or leave --port out.');
  }
  return (server.address() as AddressInfo).port;
}

export async function serveDashboard(runtime: Runtime, wantedPort: number): Promise<{ url: string; close(): void }> {
  const token = randomBytes(24).toString('hex');
  const server = createServer();
  const port = await listen(server, wantedPort);
  server.on('request', async (request, response) => {
    const nonce = randomBytes(12).toString('hex');
    const reply = await answerRequest(runtime, request, { port, token }, nonce);
    sendReply(response, reply, nonce);
  });
  const close = (): void => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${port}/?token=${token}`, close };
}
