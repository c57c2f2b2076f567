/** Parses a feed so that a fault in one item costs no other, and names what could not be read. */
import { some } from '../../../shared/check.ts';
import type { FeedFormat } from './detect.ts';
import { type Feed, PARSERS, type Post } from './formats.ts';
import { mendFields, needsMending, splitItems, type WrittenItem } from './mending.ts';

const FEED_END = /<\/(\w+:)?(rss|feed|rdf)\s*>/i;
const ANY_ITEM = /<(\w+:)?(item|entry)[\s>]/i;
const ROOT_TAG = /^<([\w:]+)[^>]*>/;
const CHANNEL_TAG = /<((?:\w+:)?channel)(?:\s[^>]*)?>/i;
const MAX_NAMED_ITEMS = 20;
const BROKEN_OFF = 'The feed is damaged or cut short, and only the items before that point were read.';
const UNREADABLE = 'it is a feed in which no item can be read';

interface Parsed {
  feed: Feed;
  omissions: string[];
}

function tryParsing(text: string, format: FeedFormat): Feed | undefined {
  try {
    return PARSERS[format](text);
  } catch {
    return undefined;
  }
}

/** Gives a function that parses some items as a feed of their own, with the namespaces and fields of `head`. */
function createItemParser(head: string, format: FeedFormat): (items: string) => Feed | undefined {
  const [rootTag = '', root] = ROOT_TAG.exec(head) ?? [];
  const [channelTag = '<channel>', channel = 'channel'] = CHANNEL_TAG.exec(head) ?? [];
  const fields = mendFields(head.slice(rootTag.length).replace(CHANNEL_TAG, ''));
  function enclose(items: string): string {
    if (format === 'atom') return fields + items;
    if (format === 'rdf') return `${channelTag}${fields}</${channel}>${items}`;
    return `${channelTag}${fields}${items}</${channel}>`;
  }
  return (items) => tryParsing(`${rootTag}${enclose(items)}</${root}>`, format);
}

const writeItem = ({ name, startTag }: WrittenItem, content: string): string => `${startTag}${content}</${name}>`;
const mended = (item: WrittenItem): string => writeItem(item, mendFields(item.content));
const mendedIfNeeded = (item: WrittenItem): string =>
  needsMending(item) ? mended(item) : writeItem(item, item.content);

/** `numbers` count from 1. */
function describeUnread(numbers: number[]): string[] {
  if (!numbers.length) return [];
  const named = some(numbers.map(String), MAX_NAMED_ITEMS);
  return [`${numbers.length === 1 ? 'Item' : 'Items'} ${named} of the feed could not be read.`];
}

function parseMended(head: string, items: WrittenItem[], format: FeedFormat): Parsed {
  const parseItems = createItemParser(head, format);
  const together = parseItems(items.map(mendedIfNeeded).join(''));
  if (together?.posts.length === items.length) return { feed: together, omissions: [] };

  /** A post for each item, or undefined in its place. Halving finds the few bad items of a long feed in few parses. */
  function postsOf(written: string[]): (Post | undefined)[] {
    const posts = parseItems(written.join(''))?.posts ?? [];
    if (posts.length === written.length) return posts;
    if (written.length <= 1) return [undefined];
    const middle = Math.floor(written.length / 2);
    return [...postsOf(written.slice(0, middle)), ...postsOf(written.slice(middle))];
  }

  const posts = postsOf(items.map(mended));
  const unread = posts.flatMap((post, index) => (post ? [] : [index + 1]));
  const feed = { ...parseItems(''), posts: posts.filter((post) => post !== undefined) };
  return { feed, omissions: describeUnread(unread) };
}

function parseXml(text: string, format: FeedFormat): Parsed {
  const isClosed = FEED_END.test(text);
  const ending = isClosed ? [] : [BROKEN_OFF];
  const { head, items: written } = splitItems(text, format === 'atom' ? 'entry' : 'item');
  const filled = written.filter(({ content }) => content.trim());
  const whole = filled.some(needsMending) ? undefined : tryParsing(text, format);
  if (whole && whole.posts.length >= filled.length) return { feed: whole, omissions: ending };
  // The library refuses a feed that has nothing in it.
  if (isClosed && !ANY_ITEM.test(text)) return { feed: { posts: [] }, omissions: [] };

  const isLastCut = !isClosed && !filled.at(-1)?.isClosed;
  const { feed, omissions } = parseMended(head, isLastCut ? filled.slice(0, -1) : filled, format);
  if (!feed.posts.length) throw new Error(UNREADABLE);
  return { feed, omissions: [...omissions, ...ending] };
}

/** `text` starts at the feed's root. Throws if nothing in it can be read. */
export function parseFeed(text: string, format: FeedFormat): Parsed {
  if (format !== 'json') return parseXml(text, format);
  const feed = tryParsing(text, format);
  if (!feed) throw new Error(UNREADABLE);
  return { feed, omissions: [] };
}
