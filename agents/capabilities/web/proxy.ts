/** A browser's only way out. Redirects, workers and sockets all pass through here, which request hooks cannot promise. */
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import type { BrowserProxy } from '../../../executors/capabilities/web.ts';
import { messageOf } from '../../base/errors.ts';
import { portOf } from './fetch.ts';
import { type Guard, pinnedTo } from './guard.ts';

export async function startProxy(guard: Guard): Promise<BrowserProxy & { close(): void }> {
  const refusals: string[] = [];
  const sockets = new Set<Socket>();
  const hangUp = (): void => {
    for (const socket of sockets) socket.destroy();
  };
  const admit = async (address: string): Promise<{ url: URL; lookup: ReturnType<typeof pinnedTo> } | undefined> => {
    try {
      const url = new URL(address);
      return { url, lookup: pinnedTo(await guard(url.hostname, portOf(url))) };
    } catch (error) {
      if (refusals.length < 100) refusals.push(messageOf(error));
      return undefined;
    }
  };

  const server = createServer(async (incoming, outgoing) => {
    const admitted = await admit(incoming.url ?? '');
    if (!admitted) return void outgoing.destroy();
    const { 'proxy-connection': _, ...headers } = incoming.headers;
    const onward = request(
      admitted.url,
      { method: incoming.method, headers, lookup: admitted.lookup, agent: false },
      (reply) => {
        reply.on('error', () => outgoing.destroy()).pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.rawHeaders));
      },
    );
    // A closed connection would have the browser send the request again by itself.
    onward.on('error', (error) =>
      outgoing.headersSent
        ? outgoing.destroy()
        : outgoing.writeHead(502, { 'x-loop-proxy': 'no-reply' }).end(messageOf(error)),
    );
    outgoing.on('close', () => onward.destroy());
    incoming.pipe(onward);
  });
  server.on('connect', async (incoming, client: Socket, head) => {
    const admitted = await admit(`https://${incoming.url}`);
    if (!admitted) return void client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const upstream = connect(
      { host: admitted.url.hostname.replace(/^\[|\]$/g, ''), port: portOf(admitted.url), lookup: admitted.lookup },
      () => {
        client.write('HTTP/1.1 200 OK\r\n\r\n');
        upstream.write(head);
        client.pipe(upstream).pipe(client);
      },
    );
    upstream.on('error', () => client.destroy());
    client.on('close', () => upstream.destroy());
  });
  server.on('connection', (socket) =>
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    refusals,
    hangUp,
    close() {
      server.close();
      hangUp();
    },
  };
}
