/**
 * Decides which addresses may be connected to. A direct connection goes only to the IP addresses that were checked,
 * since a second look-up of the name could give others. A proxy makes that second look-up itself.
 */
import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { PoliciesConfig } from '../../../schemas/index.ts';
import type { Route } from '../../base/connections.ts';
import type { Env } from '../../base/programs.ts';
import { bareHost, portOf, proxyFor } from '../../base/proxy-settings.ts';

export type Resolver = (host: string) => Promise<string[]>;
/** Returns the way to the URL's host. It rejects, with the reason, if the host may not be connected to. */
export type Guard = (url: URL) => Promise<Route>;

type Policy = PoliciesConfig['network'];

/** A name with no dot, or under a domain that is kept or commonly used for private networks. */
const INTERNAL_NAME = /^[^.]*$|\.(localhost|localdomain|local|internal|intranet|private|lan|home|corp|arpa|svc)$/;

const systemResolver: Resolver = async (host) => (await lookup(host, { all: true })).map(({ address }) => address);

const isNamedBy = (entry: string, name: string, port: number): boolean =>
  [name, `[${name}]`, `${name}:${port}`, `[${name}]:${port}`].includes(entry.toLowerCase());

/** An entry of `network.allow_private` is a CIDR range, or a name or address with or without a port. */
function matchesEntry(entry: string, host: string, address: string, port: number): boolean {
  const parsed = ipaddr.process(address);
  if (!ipaddr.isValidCIDR(entry)) return isNamedBy(entry, host, port) || isNamedBy(entry, parsed.toString(), port);
  const range = ipaddr.parseCIDR(entry);
  return parsed.kind() === range[0].kind() && parsed.match(range);
}

function isDenied({ deny }: Policy, host: string, port: number): boolean {
  const denied = deny.map((entry) => entry.toLowerCase().replace(/^\*\./, ''));
  return denied.some((entry) => `.${host}`.endsWith(`.${entry}`) || entry === `${host}:${port}`);
}

/** A `lookup` for a socket, which answers with these addresses and never asks DNS. */
const pinnedTo =
  (addresses: string[]): LookupFunction =>
  (_host, { all }, done) => {
    const found = addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
    if (all) done(null, found);
    else done(null, found[0]?.address ?? '', found[0]?.family);
  };

/** `env` names the owner's proxy and certificates. */
export function createGuard(policy: Policy, resolver = systemResolver, env: Env = {}): Guard {
  const { allow_private } = policy;
  const addressesOf = async (host: string): Promise<string[]> =>
    ipaddr.isValid(host) ? [ipaddr.parse(host).toString()] : resolver(host);

  return async (url) => {
    const host = bareHost(url.hostname);
    const port = portOf(url);
    if (isDenied(policy, host, port)) throw new Error(`${host} is in network.deny`);
    const refusal = new Error(`${host}:${port} is a private address, and is not in network.allow_private`);
    const isAllowed = (address: string): boolean =>
      ipaddr.process(address).range() === 'unicast' ||
      allow_private.some((entry) => matchesEntry(entry, host, address, port));

    const proxy = proxyFor(url, env);
    if (!proxy) {
      const allowed = (await addressesOf(host)).filter(isAllowed);
      if (!allowed.length) throw refusal;
      return { url, env, lookup: pinnedTo(allowed) };
    }
    // Behind a proxy, this machine may be unable to look up any outside name.
    const addresses = await addressesOf(host).catch(() => []);
    // The proxy may choose any of the addresses.
    if (!addresses.every(isAllowed)) throw refusal;
    const mayBeInternal = !addresses.length && INTERNAL_NAME.test(host);
    if (mayBeInternal && !allow_private.some((entry) => isNamedBy(entry, host, port))) throw refusal;
    return { url, env, proxy };
  };
}
