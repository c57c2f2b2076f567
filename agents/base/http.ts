/** HTTP for addresses that the owner configured. Loading Node's `fetch` would cost an idle cycle as much as all its work. */
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import type { Route } from './connections.ts';
import type { Env } from './programs.ts';

export class RequestError extends Error {
  constructor(
    message: string,
    /** False only if the far side cannot have seen the request: no connection was made, or a proxy refused it. */
    readonly maybeSent: boolean,
  ) {
    super(message);
  }
}

export interface PlainRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: Uint8Array;
  signal: AbortSignal;
  /** It names the proxy and the certificates to trust. */
  env: Env;
}

interface PlainReply {
  status: number;
  text: string;
}

interface BinaryReply {
  status: number;
  /** Null if there are more than the limit. The rest is then not read. */
  bytes: Buffer | null;
}

const LARGEST_REPLY = 32 * 2 ** 20;

function readReply(response: IncomingMessage, limit: number, onEnd: (reply: BinaryReply) => void): void {
  const status = response.statusCode ?? 0;
  const chunks: Buffer[] = [];
  let size = 0;
  response.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size > limit) onEnd({ status, bytes: null });
    else chunks.push(chunk);
  });
  response.on('end', () => onEnd({ status, bytes: Buffer.concat(chunks) }));
}

async function send(
  route: Route,
  socket: Socket,
  { method, headers, body, signal }: PlainRequest,
  limit: number,
): Promise<BinaryReply> {
  const { request } = await import('node:http');
  const { addressRequest } = await import('./connections.ts');
  const { auth } = urlToHttpOptions(route.url);
  const addressed = addressRequest(route);
  const options = { method, signal, auth, path: addressed.path, headers: { ...headers, ...addressed.headers } };
  return new Promise((resolve, reject) => {
    const outgoing = request({ ...options, createConnection: () => socket }, (response) => {
      response.on('error', reject);
      readReply(response, limit, resolve);
    });
    outgoing.on('error', reject);
    outgoing.end(body);
  });
}

/** Any status is a reply. If no whole reply comes, it throws a `RequestError`. */
export async function requestBytes(address: string, request: PlainRequest, limit: number): Promise<BinaryReply> {
  if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
    throw new RequestError('the address is not an http or https URL', false);
  }
  const { env, signal } = request;
  const { proxyFor } = await import('./proxy-settings.ts');
  const { causeOf, forwarderOf, openHttpConnection, ProxyRefusal } = await import('./connections.ts');
  // A connection of its own, since a reused one can fail in a way that leaves the outcome in doubt.
  let socket: Socket | undefined;
  let maybeSent = false;
  try {
    const url = new URL(address);
    const route = { url, env, proxy: proxyFor(url, env) };
    socket = await openHttpConnection(route, signal);
    maybeSent = true;
    const reply = await send(route, socket, request, limit);
    const forwarder = forwarderOf(route);
    if (!forwarder || reply.status !== 407) return reply;
    maybeSent = false;
    throw new ProxyRefusal(forwarder, reply.status);
  } catch (error) {
    throw new RequestError(signal.aborted ? 'no reply came in time' : causeOf(error), maybeSent);
  } finally {
    socket?.destroy();
  }
}

/** As `requestBytes`, for a reply in UTF-8. */
export async function plainRequest(address: string, request: PlainRequest): Promise<PlainReply> {
  const { status, bytes } = await requestBytes(address, request, LARGEST_REPLY);
  if (!bytes) throw new RequestError('the reply is too large', true);
  return { status, text: bytes.toString() };
}
