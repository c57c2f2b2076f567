/** Compares a request's URL with the owner's lists, and with the page that sends it. */
import { getDomain } from 'tldts';

/** `*` stands for any text. The earliest match of each part leaves most room for the rest, so it never backtracks. */
function matchesWildcard(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.slice(position).endsWith(last);
}

/** A pattern covers its URLs with any query too. */
export const isListed = (patterns: string[], url: string): boolean =>
  patterns.some((pattern) => matchesWildcard(pattern, url) || matchesWildcard(`${pattern}?*`, url));

/** The domain that one party registers, by the Public Suffix List. An IP address or a bare name is its own site. */
function siteOf(url: string): string {
  if (!URL.canParse(url)) return '';
  const { hostname } = new URL(url);
  // The private part of the list has the hosts, such as github.io, whose subdomains belong to different people.
  return getDomain(hostname, { allowPrivateDomains: true, validateHostname: false }) ?? hostname;
}

export const isSameSite = (first: string, second: string): boolean => siteOf(first) === siteOf(second);
