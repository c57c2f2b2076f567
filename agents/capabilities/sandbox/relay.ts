/**
 * Adds the owner's login to a sandboxed command's reads from a registry, so that the command never holds it. The
 * sandbox's proxy hands it every connection to such a host, once that has been allowed. It runs outside the sandbox.
 */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { connect, type Socket } from 'node:net';
import { unescape as unescapeUrl } from 'node:querystring';
import { pipeline } from 'node:stream';
import tls from 'node:tls';
import { createMitmCA } from '@anthropic-ai/sandbox-runtime/dist/sandbox/mitm-ca.js';
import { secureContextFor } from '@anthropic-ai/sandbox-runtime/dist/sandbox/mitm-leaf.js';
import * as proxies from '@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js';
import { bareHost, portOf } from '../../base/proxy-settings.ts';
import type { Login } from './registries/findings.ts';
import type { Authority } from './trust.ts';

export interface RelaySettings {
  logins: Login[];
  authority: Authority;
  /** The file of authorities by which a registry's own certificate is checked, if not Node's. */
  bundle?: string;
}

const ignoreError = (): void => {};

/** Undefined for a request that could change something, such as publishing, or that is for no registry of the owner's. */
export function authorizationFor(method: string, url: URL, logins: Login[]): string | undefined {
  const isRead = method === 'GET' || method === 'HEAD';
  // A server may decode an escaped slash, and then leave the registry's path.
  const climbs = /(^|[/\\])\.\.([/\\;]|$)/.test(unescapeUrl(url.pathname));
  if (!isRead || climbs) return undefined;
  const matching = logins.filter(({ prefix }) => url.href.startsWith(prefix));
  return matching.sort((a, b) => b.prefix.length - a.prefix.length)[0]?.authorization;
}

/** Goes through the owner's proxy, if they have one for this host. */
async function dial(host: string, port: number): Promise<Socket> {
  const parent = proxies.resolveParentProxy();
  const isDirect = !parent || proxies.shouldBypassParentProxy(parent, host);
  const proxy = isDirect ? undefined : proxies.selectParentProxyUrl(parent, { isHttps: true });
  if (proxy) return proxies.connectViaParentProxy(proxy, host, port);
  const socket = connect(port, host);
  await once(socket, 'connect');
  return socket;
}

function createAgents(bundle: string | undefined): Record<string, http.Agent> {
  const secureContext = tls.createSecureContext({ ca: bundle && readFileSync(bundle) });
  const plain = new http.Agent({ keepAlive: true });
  const secure = new https.Agent({ keepAlive: true });
  for (const agent of [plain, secure]) {
    agent.createConnection = (options, done) => {
      const host = String(options.host);
      const encrypt = (socket: Socket): Socket =>
        tls.connect({ socket, host, servername: (options as https.RequestOptions).servername, secureContext });
      dial(host, Number(options.port)).then(
        (socket) => done?.(null, agent === secure ? encrypt(socket) : socket),
        (error) => done?.(error, undefined as never),
      );
      return undefined;
    };
  }
  return { 'http:': plain, 'https:': secure };
}

function forward(
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
  logins: Login[],
  agent?: http.Agent,
): void {
  const { method = 'GET' } = request;
  const authorization = authorizationFor(method, url, logins);
  const own = Object.entries(proxies.stripHopByHop(request.headers)).filter(
    ([name]) => !/method-override|-method$/.test(name),
  );
  const headers = { ...Object.fromEntries(own), host: url.host, ...(authorization && { authorization }) };
  const client = url.protocol === 'https:' ? https : http;
  const upstream = client.request(url, { method, headers, agent }, (reply) => {
    response.writeHead(reply.statusCode ?? 502, proxies.stripHopByHop(reply.headers));
    pipeline(reply, response, ignoreError);
  });
  upstream.on('error', (error) => {
    if (response.headersSent) response.destroy();
    else response.writeHead(502, `Bad Gateway: ${(error as NodeJS.ErrnoException).code}`).end(error.message);
  });
  request.pipe(upstream);
}

async function tunnel(client: Socket, host: string, port: number): Promise<void> {
  const upstream = await dial(host, port);
  client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
  pipeline(client, upstream, client, ignoreError);
}

/** Returns sandbox-runtime's setting that leads to it. */
export async function startRelay(
  { logins, authority, bundle }: RelaySettings,
  socketPath: string,
): Promise<{ socketPath: string; domains: string[] }> {
  const registries = logins.map(({ prefix }) => new URL(prefix));
  const signer = createMitmCA({ caCertPem: authority.certPem, caKeyPem: authority.keyPem });
  const agents = createAgents(bundle);
  /** For a connection that came through a tunnel, the origin at its far end. */
  const origins = new WeakMap<Socket, string>();

  const server = http.createServer({ requestTimeout: 0 }, (request, response) => {
    const origin = origins.get(request.socket);
    const url = URL.parse(request.url ?? '', origin);
    // Only the tunnel's own host has been allowed.
    if (!url || (origin && url.origin !== origin)) response.writeHead(400).end();
    else forward(url, request, response, logins, agents[url.protocol]);
  });

  server.on('connect', (request: IncomingMessage, client: Socket) => {
    client.on('error', ignoreError);
    const target = URL.parse(`http://${request.url}`);
    if (!target || origins.has(client)) return void client.destroy();
    const host = bareHost(target.hostname);
    const registry = registries.find((url) => url.hostname === target.hostname && portOf(url) === portOf(target));
    if (!registry)
      return void tunnel(client, host, portOf(target)).catch(() => client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n'));
    client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    const isSecure = registry.protocol === 'https:';
    const inner = isSecure
      ? new tls.TLSSocket(client, { isServer: true, secureContext: secureContextFor(signer, host) })
      : client;
    origins.set(inner, registry.origin);
    server.emit('connection', inner);
  });

  await once(server.listen(socketPath), 'listening');
  return { socketPath, domains: registries.map(({ hostname }) => bareHost(hostname)) };
}
