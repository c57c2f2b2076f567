/**
 * Decides which addresses may be connected to. The caller must connect to the IP addresses that the guard returns, since
 * a second look-up of the name could give others.
 */
import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';
import type { PoliciesConfig } from '../../../schemas/index.ts';

export type Resolver = (host: string) => Promise<string[]>;
/** Returns the host's IP addresses that may be connected to. It rejects, with the reason, if there are none. */
export type Guard = (host: string, port: number) => Promise<string[]>;

const systemResolver: Resolver = async (host) => (await lookup(host, { all: true })).map(({ address }) => address);

/** An entry of `network.allow_private` is a CIDR range, or a name or address with or without a port. */
function matchesEntry(entry: string, host: string, address: string, port: number): boolean {
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    const parsed = ipaddr.process(address);
    return parsed.kind() === range[0].kind() && parsed.match(range);
  }
  const names = [host, ipaddr.process(address).toString()].flatMap((name) => [name, `[${name}]`]);
  return names.some((name) => entry.toLowerCase() === name || entry.toLowerCase() === `${name}:${port}`);
}

export function createGuard({ allow_private, deny }: PoliciesConfig['network'], resolver = systemResolver): Guard {
  return async (hostname, port) => {
    const host = hostname.toLowerCase().replace(/^\[|\]$|\.$/g, '');
    const denied = deny.map((entry) => entry.toLowerCase().replace(/^\*\./, ''));
    if (denied.some((entry) => `.${host}`.endsWith(`.${entry}`) || entry === `${host}:${port}`))
      throw new Error(`${host} is in network.deny`);
    const addresses = ipaddr.isValid(host) ? [ipaddr.parse(host).toString()] : await resolver(host);
    const allowed = addresses.filter(
      (address) =>
        ipaddr.process(address).range() === 'unicast' ||
        allow_private.some((entry) => matchesEntry(entry, host, address, port)),
    );
    if (!allowed.length) throw new Error(`${host}:${port} is a private address, and is not in network.allow_private`);
    return allowed;
  };
}

/** A `lookup` for a socket, which answers with these addresses and never asks DNS. */
export const pinnedTo =
  (addresses: string[]): import('node:net').LookupFunction =>
  (_host, { all }, done) => {
    const found = addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
    if (all) done(null, found);
    else done(null, found[0]?.address ?? '', found[0]?.family);
  };
