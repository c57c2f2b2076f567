/** Compares a request's URL with the page that sends it. */
import { getDomain } from 'tldts';

/** The domain that one party registers, by the Public Suffix List. An IP address or a bare name is its own site. */
function siteOf(url: string): string {
  if (!URL.canParse(url)) return '';
  const { hostname } = new URL(url);
  // The private part of the list has the hosts, such as github.io, whose subdomains belong to different people.
  return getDomain(hostname, { allowPrivateDomains: true, validateHostname: false }) ?? hostname;
}

export const isSameSite = (first: string, second: string): boolean => siteOf(first) === siteOf(second);
