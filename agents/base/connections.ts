/**
 * Opens every outgoing connection, directly or through the owner's proxy. Nothing of a request has been sent when one
 * of these functions rejects.
 */
import { once } from 'node:events';
import { request } from 'node:http';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { secureContextFor, unusableBundles } from './certificates.ts';
import { messageOf, systemCode } from './errors.ts';
import type { Env } from './programs.ts';
import { bareHost, type OwnersProxy, portOf } from './proxy-settings.ts';

/** How to reach one URL's host. */
export interface Route {
  url: URL;
  /** It names the certificates to trust. */
  env: Env;
  proxy?: OwnersProxy;
  /** For a direct connection, in place of DNS. */
  lookup?: LookupFunction;
}

const UNTRUSTED_ISSUER = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/;

const isSocks = ({ url }: OwnersProxy): boolean => url.protocol.startsWith('socks');

export const causeOf = (error: unknown): string => systemCode(error) || messageOf(error);

function describeRefusal({ name, login }: OwnersProxy, status: number): string {
  if (status !== 407) return `${name} refused the connection with status ${status}`;
  const cause = login ? 'does not accept the user name and password in its URL' : 'wants USER:PASSWORD@ in its URL';
  return `${name} answered 407: it ${cause}`;
}

export class ProxyRefusal extends Error {
  constructor(
    proxy: OwnersProxy,
    readonly status: number,
  ) {
    super(describeRefusal(proxy, status));
  }
}

/** Destroys the socket if `step` fails. */
async function orDestroy<Value>(socket: Socket, step: Promise<Value>): Promise<Value> {
  try {
    return await step;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

async function connectTo(url: URL, signal: AbortSignal, lookup?: LookupFunction): Promise<Socket> {
  signal.throwIfAborted();
  const socket = connect({ host: bareHost(url.hostname), port: portOf(url), lookup, noDelay: true, keepAlive: true });
  // Whoever uses the socket hears of errors too. Without this, one that came between two users would end the process.
  socket.on('error', () => {});
  await orDestroy(socket, once(socket, 'connect', { signal }));
  return socket;
}

async function startTls(plain: Socket, url: URL, env: Env, signal: AbortSignal): Promise<Socket> {
  const tls = await import('node:tls');
  const host = bareHost(url.hostname);
  const servername = isIP(host) ? undefined : host;
  const socket = tls.connect({ socket: plain, host, servername, secureContext: secureContextFor(env) });
  socket.on('error', () => {});
  try {
    await orDestroy(socket, once(socket, 'secureConnect', { signal }));
    return socket;
  } catch (error) {
    if (!UNTRUSTED_ISSUER.test(causeOf(error))) throw error;
    const [remedy = 'name its authority’s file in NODE_EXTRA_CA_CERTS, in the home’s .env'] = unusableBundles(env);
    throw new Error(`the certificate of ${host} is not trusted (${causeOf(error)}): ${remedy}`);
  }
}

async function connectToProxy({ url, name }: OwnersProxy, env: Env, signal: AbortSignal): Promise<Socket> {
  try {
    const socket = await connectTo(url, signal);
    return url.protocol === 'https:' ? await startTls(socket, url, env, signal) : socket;
  } catch (error) {
    throw new Error(`${name} cannot be reached: ${causeOf(error)}`);
  }
}

function loginHeaders({ login }: OwnersProxy): Record<string, string> {
  if (!login) return {};
  const credentials = Buffer.from(`${login.user}:${login.password}`).toString('base64');
  return { 'proxy-authorization': `Basic ${credentials}` };
}

async function requestHttpTunnel(socket: Socket, proxy: OwnersProxy, url: URL, signal: AbortSignal): Promise<void> {
  const target = `${url.hostname}:${portOf(url)}`;
  const headers = { host: target, connection: 'keep-alive', ...loginHeaders(proxy) };
  const outgoing = request({ method: 'CONNECT', path: target, headers, createConnection: () => socket });
  outgoing.on('error', () => {});
  outgoing.end();
  const [{ statusCode }, , head] = await once(outgoing, 'connect', { signal }).catch((error) => {
    throw new Error(`${proxy.name} did not answer: ${causeOf(error)}`);
  });
  if (statusCode < 200 || statusCode > 299) throw new ProxyRefusal(proxy, statusCode);
  if (head.length) socket.unshift(head);
}

/** The proxy looks the name up, whichever scheme its URL has. */
async function requestSocksTunnel(socket: Socket, proxy: OwnersProxy, url: URL, signal: AbortSignal): Promise<void> {
  const { SocksClient } = await import('socks');
  const { login } = proxy;
  const hangUp = (): void => void socket.destroy();
  signal.addEventListener('abort', hangUp);
  try {
    await SocksClient.createConnection({
      command: 'connect',
      existing_socket: socket,
      proxy: {
        type: 5,
        host: bareHost(proxy.url.hostname),
        port: portOf(proxy.url),
        userId: login?.user,
        password: login?.password,
      },
      destination: { host: bareHost(url.hostname), port: portOf(url) },
    });
  } catch (error) {
    // The library's error carries the password, so only its message is passed on.
    throw new Error(`${proxy.name} did not connect: ${messageOf(error)}`);
  } finally {
    signal.removeEventListener('abort', hangUp);
  }
}

/** A connection to the URL's host and port, on which nothing has been said yet. */
export async function openStream({ url, env, proxy, lookup }: Route, signal: AbortSignal): Promise<Socket> {
  if (!proxy) return connectTo(url, signal, lookup);
  const socket = await connectToProxy(proxy, env, signal);
  const requestTunnel = isSocks(proxy) ? requestSocksTunnel : requestHttpTunnel;
  await orDestroy(socket, requestTunnel(socket, proxy, url, signal));
  return socket;
}

/** The proxy that is handed the request itself, if any. Most proxies open tunnels only to port 443. */
export const forwarderOf = ({ url, proxy }: Route): OwnersProxy | undefined =>
  proxy && url.protocol === 'http:' && !isSocks(proxy) ? proxy : undefined;

/** A connection on which to send an HTTP request that `addressRequest` has addressed. */
export async function openHttpConnection(route: Route, signal: AbortSignal): Promise<Socket> {
  const { url, env } = route;
  const forwarder = forwarderOf(route);
  if (forwarder) return connectToProxy(forwarder, env, signal);
  const socket = await openStream(route, signal);
  return url.protocol === 'https:' ? startTls(socket, url, env, signal) : socket;
}

/** The request's target, and the headers that say where it goes. */
export function addressRequest(route: Route): { path: string; headers: Record<string, string> } {
  const { origin, host, pathname, search } = route.url;
  const forwarder = forwarderOf(route);
  if (!forwarder) return { path: pathname + search, headers: { host } };
  return { path: origin + pathname + search, headers: { host, ...loginHeaders(forwarder) } };
}
