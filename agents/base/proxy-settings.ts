/** Reads the owner's proxy variables, by curl's rules. It opens no connection. */
import { BlockList, isIP } from 'node:net';
import { unescape as unescapeUrl } from 'node:querystring';
import type { Env } from './programs.ts';

const SCHEMES = ['http:', 'https:', 'socks5:', 'socks5h:', 'socks:'];

export interface OwnersProxy {
  url: URL;
  /** For messages. It has no user name or password. */
  name: string;
  login?: { user: string; password: string };
}

/** The lower-case name wins, if both are set. */
const eitherCase = (env: Env, name: string): string => (env[name] || env[name.toUpperCase()] || '').trim();

const addressFor = (scheme: string, env: Env): string =>
  eitherCase(env, `${scheme}_proxy`) || eitherCase(env, 'all_proxy');

/** In lower case, without the brackets of an IPv6 address or a final dot. */
export const bareHost = (hostname: string): string => hostname.toLowerCase().replace(/^\[|\]$|\.$/g, '');

export function portOf({ port, protocol }: URL): number {
  if (port) return Number(port);
  if (protocol.startsWith('socks')) return 1080;
  return protocol === 'https:' ? 443 : 80;
}

/** No error shows the address, since it may hold a password. */
function parseProxy(address: string, scheme: string): OwnersProxy {
  const variables = `${scheme.toUpperCase()}_PROXY or ALL_PROXY`;
  const url = URL.parse(address.includes('://') ? address : `http://${address}`);
  if (!url?.hostname || url.hash || url.search || url.pathname.length > 1)
    throw new Error(`${variables} is not of the form http://USER:PASSWORD@HOST:PORT, with any / ? or # written as %XX`);
  if (!SCHEMES.includes(url.protocol)) throw new Error(`${variables} must name an http, https or socks5 proxy`);
  const login = { user: unescapeUrl(url.username), password: unescapeUrl(url.password) };
  return { url, name: `the proxy ${url.host}`, login: login.user || login.password ? login : undefined };
}

function isInRange(host: string, range: string): boolean {
  const [network = '', bits] = range.split('/');
  const version = isIP(host);
  if (!version || version !== isIP(network)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const mostBits = version === 4 ? 32 : 128;
  const prefix = bits ? Number(bits) : mostBits;
  if (!Number.isInteger(prefix) || prefix < 0 || prefix > mostBits) return false;
  const list = new BlockList();
  list.addSubnet(network, prefix, family);
  return list.check(host, family);
}

/** An entry is `*`, a CIDR range, or an address or a domain with or without a port. A domain covers its subdomains. */
function isExempted(url: URL, entry: string): boolean {
  if (entry === '*') return true;
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && Number(port) !== portOf(url)) return false;
  const host = bareHost(url.hostname);
  const wanted = bareHost(name).replace(/^\*?\./, '');
  return isIP(host) ? isInRange(host, wanted) : `.${host}`.endsWith(`.${wanted}`);
}

const isLoopback = (url: URL): boolean => ['localhost', '127.0.0.0/8', '::1'].some((entry) => isExempted(url, entry));

function isUsableOnLoopback(address: string, scheme: string): boolean {
  try {
    return isLoopback(parseProxy(address, scheme).url);
  } catch {
    return false;
  }
}

/** Undefined if the URL is to be reached directly. It throws if the proxy's address cannot be used. */
export function proxyFor(url: URL, env: Env): OwnersProxy | undefined {
  const scheme = url.protocol.slice(0, -1);
  const address = addressFor(scheme, env);
  if (!address) return undefined;
  const exemptions = eitherCase(env, 'no_proxy').match(/[^\s,]+/g) ?? [];
  if (exemptions.some((entry) => isExempted(url, entry))) return undefined;
  // To a proxy on another machine, loopback is that machine.
  if (isLoopback(url) && !isUsableOnLoopback(address, scheme)) return undefined;
  return parseProxy(address, scheme);
}

/** The same settings under every name, for other programs: git ignores HTTP_PROXY, and gh ignores ALL_PROXY. */
export function proxyVariables(env: Env): Record<string, string> {
  const values = {
    http_proxy: addressFor('http', env),
    https_proxy: addressFor('https', env),
    no_proxy: eitherCase(env, 'no_proxy'),
  };
  const variables: Record<string, string> = {};
  for (const [name, value] of Object.entries(values)) {
    if (!value) continue;
    variables[name] = value;
    variables[name.toUpperCase()] = value;
  }
  return variables;
}
