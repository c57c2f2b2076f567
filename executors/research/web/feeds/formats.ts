/** Gives RSS, Atom, RDF and JSON Feed one shape. */
import {
  type AtomFeed,
  type JsonFeed,
  parseAtomFeed,
  parseJsonFeed,
  parseRdfFeed,
  parseRssFeed,
  type RssFeed,
} from 'feedsmith';
import type { FeedFormat } from './detect.ts';

/** Text or HTML. RSS does not say which, and then it has no `type`. */
export interface Content {
  value?: string;
  type?: string;
  xml?: { base?: string };
}

export interface Post {
  id?: string;
  title?: Content;
  /** As written, so it may be relative. */
  link?: string;
  /** Its `xml:base`. */
  base?: string;
  date?: string;
  summary?: Content;
  content?: Content;
  /** The address of a file that comes with it, such as a podcast's episode. */
  enclosure?: string;
}

export interface Feed {
  title?: Content;
  description?: Content;
  /** The site's own page. */
  link?: string;
  base?: string;
  posts: Post[];
}

type RssItem = RssFeed.Item<string> & { rdf?: { about?: string } };
type AtomEntry = AtomFeed.Entry<string>;

const untyped = (value: string | undefined): Content | undefined => (value ? { value } : undefined);
const typed = (value: string | undefined, type: string): Content | undefined => (value ? { value, type } : undefined);

/** Atom says that text with no type is plain. Feeds keep to that in titles, and often do not in their content. */
const atomTitle = (title: Content | undefined): Content | undefined => typed(title?.value, title?.type ?? 'text');

/** A link with no `rel` is an alternate. Of several, the one to a page is preferred. */
function alternateOf(links: AtomEntry['links'] = []): string | undefined {
  const alternates = links.filter(({ href, rel = 'alternate' }) => href && /(^|\/)alternate$/i.test(rel));
  return (alternates.find(({ type = 'text/html' }) => type.includes('html')) ?? alternates[0])?.href;
}

const ifWebAddress = (id: string | undefined): string | undefined => (/^https?:\/\//i.test(id ?? '') ? id : undefined);

function permalinkOf({ guid }: RssItem): string | undefined {
  if (guid?.isPermaLink === undefined) return ifWebAddress(guid?.value);
  return guid.isPermaLink ? guid.value : undefined;
}

/** Video sites describe an entry only in Media RSS. */
function mediaDescriptionOf({ media }: RssItem | AtomEntry): Content | undefined {
  return media?.description ?? media?.groups?.[0]?.description;
}

function fromRssItem(item: RssItem): Post {
  const { atom, dc } = item;
  const description = item.description ?? dc?.descriptions?.[0] ?? item.itunes?.summary;
  return {
    id: item.guid?.value ?? atom?.id ?? item.rdf?.about,
    title: untyped(item.title ?? dc?.titles?.[0]) ?? atomTitle(atom?.title) ?? item.media?.title,
    link: item.link ?? alternateOf(atom?.links) ?? permalinkOf(item) ?? ifWebAddress(item.rdf?.about),
    base: item.xml?.base,
    date: item.pubDate ?? dc?.dates?.[0] ?? atom?.published ?? atom?.updated,
    summary: untyped(description) ?? atom?.summary ?? mediaDescriptionOf(item),
    content: typed(item.content?.encoded, 'html') ?? atom?.content,
    enclosure: item.enclosures?.[0]?.url,
  };
}

function fromRss(feed: Pick<RssFeed.Feed<string>, 'title' | 'description' | 'link' | 'xml' | 'items'>): Feed {
  const { title, description, link, xml, items = [] } = feed;
  const posts = items.map(fromRssItem);
  return { title: untyped(title), description: untyped(description), link, base: xml?.base, posts };
}

function fromAtomEntry(entry: AtomEntry): Post {
  return {
    id: entry.id,
    title: atomTitle(entry.title),
    link: alternateOf(entry.links) ?? entry.content?.src ?? ifWebAddress(entry.id),
    base: entry.xml?.base,
    date: entry.published ?? entry.updated,
    summary: entry.summary ?? mediaDescriptionOf(entry),
    content: entry.content,
    enclosure: entry.links?.find(({ rel }) => rel === 'enclosure')?.href,
  };
}

function fromAtom({ title, subtitle, links, xml, entries = [] }: AtomFeed.Feed<string>): Feed {
  const posts = entries.map(fromAtomEntry);
  return { title: atomTitle(title), description: subtitle, link: alternateOf(links), base: xml?.base, posts };
}

function fromJsonItem(item: JsonFeed.Item<string>): Post {
  return {
    id: item.id,
    title: typed(item.title, 'text'),
    link: item.url ?? item.external_url ?? ifWebAddress(item.id),
    date: item.date_published ?? item.date_modified,
    summary: typed(item.summary, 'text'),
    content: typed(item.content_html, 'html') ?? typed(item.content_text, 'text'),
    enclosure: item.attachments?.[0]?.url,
  };
}

function fromJson({ title, description, home_page_url, items = [] }: JsonFeed.Feed<string>): Feed {
  const posts = items.map(fromJsonItem);
  return { title: typed(title, 'text'), description: typed(description, 'text'), link: home_page_url, posts };
}

/** Each throws for a feed that it cannot parse. */
export const PARSERS: Record<FeedFormat, (text: string) => Feed> = {
  rss: (text) => fromRss(parseRssFeed(text)),
  rdf: (text) => fromRss(parseRdfFeed(text)),
  atom: (text) => fromAtom(parseAtomFeed(text)),
  json: (text) => fromJson(parseJsonFeed(text)),
};
