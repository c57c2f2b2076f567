/** Reads a feed. Each item has its title as a heading, then its link and its date, then all of its content. */
import { isUtf8 } from 'node:buffer';
import { parseWithinLimit } from '../../../shared/html.ts';
import { oneLine } from '../../readers/layout.ts';
import { type Document, isUrl } from '../../types.ts';
import { type Links, resolveLink, VisiblePage } from '../html/visible-page.ts';
import { type Entry, listDocument, withoutHeadings } from '../items.ts';
import { detectFeed } from './detect.ts';
import type { Content, Feed, Post } from './formats.ts';
import { parseFeed } from './parsing.ts';

/** Only this marks a title as HTML, since a title may well name a tag. */
const CLOSING_TAG = /<\/[a-z]\w*>/i;
/** A closing tag, a tag that needs none, or one with an attribute. Text such as `Vec<T>` has none of them. */
const ANY_MARKUP = /<\/[a-z]\w*>|<(br|p|hr|li)[\s/>]|<[a-z]\w*\s+[\w-]+=/i;
const ENTITY = /&(#\d+|#x[\da-f]+|[a-z]\w+);/i;
const READABLE_TYPE = /text|html|plain|xml/i;
const UNTITLED_LENGTH = 80;

interface Rendered {
  text: string;
  links: Links;
}

/** An `xml:base` may itself be relative to the one outside it. */
const rebase = (inner: string | undefined, outer: string | undefined): string | undefined =>
  resolveLink(inner, outer) ?? outer;

/** Empty if it holds a file that is not text. */
function textInBase64(encoded: string): string {
  const bytes = Buffer.from(encoded, 'base64');
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : '';
}

/** Content that has no type is HTML if it matches `markup`. */
function render(content: Content | undefined, base: string | undefined, markup = ANY_MARKUP): Rendered {
  const { value = '', type, xml } = content ?? {};
  if (type && !READABLE_TYPE.test(type)) return render({ value: textInBase64(value), xml }, base, markup);
  const isHtml = type ? /html|xml/i.test(type) : markup.test(value);
  if (!isHtml && !type && ENTITY.test(value))
    return render({ value: value.replaceAll('<', '&lt;'), type: 'html' }, base);
  if (!isHtml) return { text: value.replace(/^[ \t]+/gm, ''), links: [] };
  const page = new VisiblePage(value);
  return { text: page.layOut({ marksHeadings: false }).text.trim(), links: page.links(rebase(xml?.base, base)) };
}

const renderTitle = (title: Content | undefined): string => oneLine(render(title, undefined, CLOSING_TAG).text);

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
  const title = renderTitle(post.title) || titleFromText(text);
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

function readWhole(source: string, text: string, url: string | undefined): Document {
  const detected = detectFeed(text);
  if (!detected) throw new Error('it is not an RSS, Atom, RDF or JSON feed');
  const { feed, omissions } = parseFeed(text.slice(detected.start), detected.format);
  // A file has no address of its own, so its links are taken to be on the feed's site.
  const base = rebase(feed.base, url ?? resolveLink(feed.link, undefined));
  const posts = feed.posts.map((post) => readPost(post, feed, base));
  const title = renderTitle(feed.title);
  // Under a feed's title, a description would be a passage that is not an item.
  const description = posts.length ? '' : withoutHeadings(render(feed.description, base).text);
  const opening = [title && `# ${title}`, description].filter(Boolean).join('\n');
  const entries = posts.map(({ entry }) => entry);
  return {
    ...listDocument(source, opening, entries),
    links: posts.flatMap(({ links }) => links),
    omissions,
  };
}

/** Relative links are resolved against `url`. Throws for what is not a feed, or cannot be read in bounded time. */
export function readFeed(source: string, text: string, url = isUrl(source) ? source : undefined): Document {
  return parseWithinLimit(text, () => readWhole(source, text, url));
}
