/** Proxies on loopback. Whatever host is asked for, they connect to 127.0.0.1, at the port that was asked for. */
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect, createServer as createTcpServer } from 'node:net';
import { onTestFinished } from 'vitest';

export const LOGIN = { user: 'me@work', password: 'p@ss/w0rd#1' };

const BASIC = `Basic ${Buffer.from(`${LOGIN.user}:${LOGIN.password}`).toString('base64')}`;

async function listen(server, scheme, proxy) {
  const sockets = [];
  server.on('connection', (socket) => {
    sockets.push(socket);
    socket.on('error', () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const address = `${scheme === 'https' ? 'localhost' : '127.0.0.1'}:${server.address().port}`;
  const login = `${encodeURIComponent(LOGIN.user)}:${encodeURIComponent(LOGIN.password)}`;
  return Object.assign(proxy, { url: `${scheme}://${login}@${address}`, urlWithoutLogin: `${scheme}://${address}` });
}

function join(client, port, greeting) {
  const far = connect(port, '127.0.0.1', () => {
    client.write(greeting);
    client.pipe(far).pipe(client);
  });
  far.on('error', () => client.destroy());
  client.on('error', () => far.destroy());
  client.on('close', () => far.destroy());
}

/** It demands `LOGIN`. `seen` lists what it let through. While `refusal` is set, it answers with that status. */
export function httpProxy({ tls } = {}) {
  const proxy = { seen: [], refusal: undefined };
  const refusalOf = ({ headers }) => proxy.refusal ?? (headers['proxy-authorization'] === BASIC ? undefined : 407);
  const challenge = { 'proxy-authenticate': 'Basic realm="test"' };
  const server = tls ? createSecureServer({ ...tls }) : createServer();
  server.on('request', (incoming, outgoing) => {
    const refusal = refusalOf(incoming);
    if (refusal) return outgoing.writeHead(refusal, challenge).end();
    const { host, port, pathname, search } = new URL(incoming.url);
    proxy.seen.push(`${incoming.method} ${host}`);
    const { 'proxy-authorization': _, ...headers } = incoming.headers;
    const options = { host: '127.0.0.1', port, path: pathname + search, method: incoming.method, headers };
    const upstream = request(options, (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)));
    upstream.on('error', () => outgoing.destroy());
    incoming.pipe(upstream);
  });
  server.on('connect', (incoming, client) => {
    const refusal = refusalOf(incoming);
    if (refusal)
      return client.end(
        `HTTP/1.1 ${refusal} No\r\nProxy-Authenticate: Basic realm="test"\r\nConnection: close\r\n\r\n`,
      );
    proxy.seen.push(`CONNECT ${incoming.url}`);
    join(client, Number(incoming.url.split(':').at(-1)), 'HTTP/1.1 200 OK\r\n\r\n');
  });
  return listen(server, tls ? 'https' : 'http', proxy);
}

/** SOCKS5 with a user name and password (RFC 1928 and 1929), for hosts that are given by name. */
export function socksProxy() {
  const proxy = { seen: [] };
  const nextMessage = (client) => new Promise((resolve) => client.once('data', resolve));
  const server = createTcpServer(async (client) => {
    await nextMessage(client);
    client.write(Buffer.from([5, 2]));
    const login = await nextMessage(client);
    if (!login.includes(LOGIN.user) || !login.includes(LOGIN.password)) return client.end(Buffer.from([1, 1]));
    client.write(Buffer.from([1, 0]));
    const target = await nextMessage(client);
    const port = target.readUInt16BE(target.length - 2);
    proxy.seen.push(`SOCKS ${target.subarray(5, -2)}:${port}`);
    join(client, port, Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
  });
  return listen(server, 'socks5', proxy);
}
