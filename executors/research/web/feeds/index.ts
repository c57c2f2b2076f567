/** Reads a feed. Each item has its title as a heading, then its link and its date, then all of its content. */
import { parseWithinLimit } from '../../../shared/html.ts';
import { type Document, isUrl } from '../../types.ts';
import { type Links, resolveLink, VisiblePage } from '../html/visible-page.ts';
import { type Entry, listDocument, oneLine, withoutHeadings } from '../items.ts';
import { detectFeed, type FeedFormat } from './detect.ts';
import { type Content, type Feed, PARSERS, type Post } from './formats.ts';

/** A closing tag, a tag that has none, or an entity. Text such as `Vec<T>` has none of them. */
const LOOKS_LIKE_HTML = /<\/[a-z]\w*>|<(br|p|img|hr|li|div)[\s/>]|&(#\d+|#x[\da-f]+|[a-z]\w+);/i;
const READABLE_TYPE = /text|html|plain|xml/i;
const FEED_END = /<\/(\w+:)?(rss|feed|rdf)\s*>/i;
const ITEM_START = /<(\w+:)?(item|entry)[\s>]/i;
const ITEM_END = /<\/(\w+:)?(item|entry)>/gi;
const UNTITLED_LENGTH = 80;
const BROKEN_OFF = 'The feed is damaged or cut short, and only the items before that point were read.';

interface Rendered {
  text: string;
  links: Links;
}

/** An `xml:base` may itself be relative to the one outside it. */
const rebase = (inner: string | undefined, outer: string | undefined): string | undefined =>
  resolveLink(inner, outer) ?? outer;

function render(content: Content | undefined, base: string | undefined): Rendered {
  const { value = '', type, xml } = content ?? {};
  // Any other type is a file in Base64.
  if (type && !READABLE_TYPE.test(type)) return { text: '', links: [] };
  const isHtml = type ? /html|xml/i.test(type) : LOOKS_LIKE_HTML.test(value);
  if (!isHtml) return { text: value.replace(/^[ \t]+/gm, ''), links: [] };
  const page = new VisiblePage(value);
  return { text: page.layOut({ marksHeadings: false }).text.trim(), links: page.links(rebase(xml?.base, base)) };
}

/** A summary is left out if it is only the start of the content, as it often is. */
function joinTexts(summary: string, content: string): string {
  const withoutEllipsis = oneLine(summary).replace(/ ?\[?(…|\.\.\.)\]?$/, '');
  if (oneLine(content).includes(withoutEllipsis)) return content;
  return content ? `${summary}\n\n${content}` : summary;
}

function titleFromText(text: string): string {
  const characters = [...oneLine(text.slice(0, 4 * UNTITLED_LENGTH))];
  if (characters.length <= UNTITLED_LENGTH) return characters.join('') || 'Untitled';
  return `${characters.slice(0, UNTITLED_LENGTH).join('')}…`;
}

function readPost(post: Post, feed: Feed, feedBase: string | undefined): { entry: Entry; links: Links } {
  const base = rebase(post.base, feedBase);
  const summary = render(post.summary, base);
  const content = render(post.content, base);
  const text = joinTexts(summary.text, content.text);
  const title = oneLine(render(post.title, base).text) || titleFromText(text);
  const written = post.link ?? post.enclosure;
  const url = resolveLink(written, base);
  const heading = [url ?? oneLine(written ?? ''), oneLine(post.date ?? '')].filter(Boolean);
  // A link alone is too little to know an item by: some feeds give every item the same one, or use one again.
  const key = post.id ?? (written && written !== feed.link ? `${url ?? written} ${post.date ?? title}` : undefined);
  const entry = { title, key, marks: [title, ...heading].join('\n'), body: [...heading, text].join('\n').trim() };
  // A title alone is too little to know an item by, since a feed may use it again.
  if (!key && !post.date) entry.marks += `\n${text}`;
  return { entry, links: [...(url ? [{ text: title, url }] : []), ...summary.links, ...content.links] };
}

function tryParsing(text: string, format: FeedFormat): Feed | undefined {
  try {
    return PARSERS[format](text);
  } catch {
    return undefined;
  }
}

/** If the whole cannot be parsed, as when a download was cut short, it is tried up to the end of its last item. */
function parse(text: string, format: FeedFormat): { feed: Feed; isWhole: boolean } {
  const isClosed = FEED_END.test(text);
  const whole = tryParsing(text, format);
  if (whole) return { feed: whole, isWhole: isClosed || format === 'json' };
  // The library refuses a feed that has nothing in it.
  if (isClosed && !ITEM_START.test(text)) return { feed: { posts: [] }, isWhole: true };
  const ending = [...text.matchAll(ITEM_END)].at(-1);
  const start = ending && tryParsing(text.slice(0, ending.index + ending[0].length), format);
  if (!start) throw new Error('it is a feed in which no item can be read');
  return { feed: start, isWhole: false };
}

function readWhole(source: string, text: string, url: string | undefined): Document {
  const detected = detectFeed(text);
  if (!detected) throw new Error('it is not an RSS, Atom, RDF or JSON feed');
  const { feed, isWhole } = parse(text.slice(detected.start), detected.format);
  // A file has no address of its own, so its links are taken to be on the feed's site.
  const base = rebase(feed.base, url ?? resolveLink(feed.link, undefined));
  const posts = feed.posts.map((post) => readPost(post, feed, base));
  const title = oneLine(render(feed.title, base).text);
  // Under a feed's title, a description would be a passage that is not an item.
  const description = posts.length ? '' : withoutHeadings(render(feed.description, base).text);
  const opening = [title && `# ${title}`, description].filter(Boolean).join('\n');
  const entries = posts.map(({ entry }) => entry);
  return {
    ...listDocument(source, opening, entries),
    links: posts.flatMap(({ links }) => links),
    omissions: isWhole ? [] : [BROKEN_OFF],
  };
}

/** Relative links are resolved against `url`. Throws for what is not a feed, or cannot be read in bounded time. */
export function readFeed(source: string, text: string, url = isUrl(source) ? source : undefined): Document {
  return parseWithinLimit(text, () => readWhole(source, text, url));
}
