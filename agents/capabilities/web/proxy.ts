/**
 * The proxy through which the browser makes every connection, so that each passes the address guard. Playwright's
 * request hooks are not enough, since redirects, workers and sockets can get past them.
 */
import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect, type LookupFunction, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { BrowserProxy } from '../../../executors/capabilities/web.ts';
import { messageOf } from '../../base/errors.ts';
import { portOf } from './fetch.ts';
import { type Guard, pinnedTo } from './guard.ts';

const MOST_REFUSALS = 100;

/** An address that the guard has allowed. `lookup` gives only the IP addresses that it checked. */
interface Target {
  url: URL;
  lookup: LookupFunction;
}

function forwardRequest({ url, lookup }: Target, incoming: IncomingMessage, outgoing: ServerResponse): void {
  const { 'proxy-connection': _, ...headers } = incoming.headers;
  const upstream = request(url, { method: incoming.method, headers, lookup, agent: false }, (reply) => {
    reply.on('error', () => outgoing.destroy());
    outgoing.writeHead(reply.statusCode ?? 502, reply.rawHeaders);
    reply.pipe(outgoing);
  });
  upstream.on('error', (error) => {
    if (outgoing.headersSent) {
      outgoing.destroy();
      return;
    }
    // Closing the connection instead would make the browser send the request again.
    outgoing.writeHead(502, { 'x-loop-proxy': 'no-reply' });
    outgoing.end(messageOf(error));
  });
  outgoing.on('close', () => upstream.destroy());
  incoming.pipe(upstream);
}

/** Answers a CONNECT request. `head` is what the client has already sent through the tunnel. */
function openTunnel({ url, lookup }: Target, client: Duplex, head: Buffer): void {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const upstream = connect({ host, port: portOf(url), lookup }, () => {
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    upstream.write(head);
    client.pipe(upstream);
    upstream.pipe(client);
  });
  upstream.on('error', () => client.destroy());
  client.on('close', () => upstream.destroy());
}

export async function startProxy(guard: Guard): Promise<BrowserProxy & { close(): void }> {
  const refusals: string[] = [];
  const sockets = new Set<Socket>();

  function hangUp(): void {
    for (const socket of sockets) socket.destroy();
  }

  /** Undefined if the address is refused. The reason is then added to `refusals`. */
  async function checkAddress(address: string): Promise<Target | undefined> {
    try {
      const url = new URL(address);
      const allowed = await guard(url.hostname, portOf(url));
      return { url, lookup: pinnedTo(allowed) };
    } catch (error) {
      if (refusals.length < MOST_REFUSALS) refusals.push(messageOf(error));
      return undefined;
    }
  }

  const server = createServer(async (incoming, outgoing) => {
    const target = await checkAddress(incoming.url ?? '');
    if (target) forwardRequest(target, incoming, outgoing);
    else outgoing.destroy();
  });
  server.on('connect', async (incoming, client, head) => {
    const target = await checkAddress(`https://${incoming.url}`);
    if (target) openTunnel(target, client, head);
    else client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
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
