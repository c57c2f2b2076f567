/**
 * The proxy through which the browser makes every connection, so that each passes the address guard. Playwright's
 * request hooks are not enough, since redirects, workers and sockets can get past them.
 */
import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Duplex, Writable } from 'node:stream';
import type { BrowserProxy } from '../../../executors/capabilities/web.ts';
import {
  addressRequest,
  forwarderOf,
  openHttpConnection,
  openStream,
  ProxyRefusal,
  type Route,
} from '../../base/connections.ts';
import { messageOf } from '../../base/errors.ts';
import type { Guard } from './guard.ts';

const MOST_REFUSALS = 100;

/** Aborts when the browser hangs up. */
function signalOf(stream: Writable): AbortSignal {
  const controller = new AbortController();
  stream.once('close', () => controller.abort());
  if (stream.destroyed) controller.abort();
  return controller.signal;
}

/** It rejects if no reply comes, and nothing has then been written to `outgoing`. */
async function forwardRequest(route: Route, incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  const signal = signalOf(outgoing);
  const socket = await openHttpConnection(route, signal);
  outgoing.on('close', () => socket.destroy());
  const { 'proxy-connection': _, ...browsersHeaders } = incoming.headers;
  const addressed = addressRequest(route);
  const headers = { ...browsersHeaders, ...addressed.headers };
  const upstream = request({ method: incoming.method, path: addressed.path, headers, createConnection: () => socket });
  incoming.pipe(upstream);
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    upstream.on('response', resolve);
    upstream.on('error', reject);
  });
  reply.on('error', () => outgoing.destroy());
  const forwarder = forwarderOf(route);
  if (forwarder && reply.statusCode === 407) throw new ProxyRefusal(forwarder, reply.statusCode);
  outgoing.writeHead(reply.statusCode ?? 502, reply.rawHeaders);
  reply.pipe(outgoing);
}

/** Answers a CONNECT request. `head` is what the client has already sent through the tunnel. */
async function openTunnel(route: Route, client: Duplex, head: Buffer): Promise<void> {
  const upstream = await openStream(route, signalOf(client));
  upstream.on('error', () => client.destroy());
  client.on('close', () => upstream.destroy());
  client.write('HTTP/1.1 200 OK\r\n\r\n');
  upstream.write(head);
  client.pipe(upstream);
  upstream.pipe(client);
}

export async function startProxy(guard: Guard): Promise<BrowserProxy & { close(): void }> {
  const refusals: string[] = [];
  const sockets = new Set<Socket>();

  function hangUp(): void {
    for (const socket of sockets) socket.destroy();
  }

  function noteRefusal(error: unknown): void {
    if (refusals.length < MOST_REFUSALS) refusals.push(messageOf(error));
  }

  /** Undefined if the address is refused. The reason is then added to `refusals`. */
  async function checkAddress(address: string): Promise<Route | undefined> {
    try {
      return await guard(new URL(address));
    } catch (error) {
      noteRefusal(error);
      return undefined;
    }
  }

  const server = createServer(async (incoming, outgoing) => {
    const route = await checkAddress(incoming.url ?? '');
    if (!route) {
      outgoing.destroy();
      return;
    }
    await forwardRequest(route, incoming, outgoing).catch((error) => {
      // Closing the connection instead would make the browser send the request again.
      outgoing.writeHead(502, { 'x-loop-proxy': 'no-reply' });
      outgoing.end(messageOf(error));
    });
  });
  server.on('connect', async (incoming, client, head) => {
    const route = await checkAddress(`https://${incoming.url}`);
    if (!route) {
      client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
      return;
    }
    await openTunnel(route, client, head).catch((error) => {
      // The browser's own error would not say that the owner's proxy forbids the address.
      if (error instanceof ProxyRefusal && error.status < 500) noteRefusal(error);
      client.destroy();
    });
  });
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
    // The browser may reset a connection at any time.
    socket.on('error', () => {});
  });
  server.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    refusals,
    hangUp,
    close() {
      server.close();
      hangUp();
    },
  };
}
