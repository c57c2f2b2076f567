/** Tells a feed by what is in it, since servers label feeds as anything. */

export type FeedFormat = 'rss' | 'atom' | 'rdf' | 'json';

/** How far in a feed may start, after comments or a server's own warnings. */
const MAX_PREAMBLE_LENGTH = 16_384;
/** It captures the name of a feed's root element, or of an element that only a page has. */
const LANDMARK = /<!--.*?(?:-->|$)|<(?:\w+:)?(rss|feed|rdf|html|head|body|script|pre|code)[\s>]/gis;
const FORMATS: Partial<Record<string, FeedFormat>> = { rss: 'rss', feed: 'atom', rdf: 'rdf' };
const JSON_FEED = /"version"\s*:\s*"https?:[\\/]+jsonfeed\.org/;

/** Its format, and the offset at which the feed itself starts. Undefined if it is not a feed. */
export function detectFeed(text: string): { format: FeedFormat; start: number } | undefined {
  if (/^\s*\{/.test(text)) return JSON_FEED.test(text) ? { format: 'json', start: 0 } : undefined;
  const landmark = [...text.slice(0, MAX_PREAMBLE_LENGTH).matchAll(LANDMARK)].find(([, name]) => name);
  const format = FORMATS[landmark?.[1]?.toLowerCase() ?? ''];
  if (!landmark || !format) return undefined;
  // Markdown or JSON may quote a feed.
  const preamble = text.slice(0, landmark.index);
  const isQuoted = /^\s*[[#]|```/.test(preamble);
  const isOtherRdf = format === 'rdf' && !/<(\w+:)?channel[\s>]/.test(text);
  return isQuoted || isOtherRdf ? undefined : { format, start: landmark.index };
}
