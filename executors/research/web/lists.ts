/** Lays out a feed or JSON as Markdown, with a heading for each item so that each is a passage of its own. */
import { type Feed, parseFeed } from 'htmlparser2';
import { htmlText, parseWithinLimit } from '../../shared/html.ts';

const MAX_DESCRIPTION_LENGTH = 1000;

function stripMarkup(html = ''): string {
  return htmlText(html).text.replace(/^#+ /gm, '').trim();
}

function formatFeedItem({ title, description, link, id }: Feed['items'][number]): string {
  const summary = stripMarkup(description).slice(0, MAX_DESCRIPTION_LENGTH);
  const body = [summary, link ?? id].filter(Boolean).join('\n');
  // A heading with nothing under it would not be a passage of its own.
  return `## ${stripMarkup(title)}\n${body || '.'}`;
}

export function feedText(xml: string): string {
  const feed = parseWithinLimit(xml, parseFeed);
  const items = feed?.items ?? [];
  return [`# ${stripMarkup(feed?.title)}`, ...items.map(formatFeedItem)].join('\n\n');
}

/** A line of `path: value` for each value. Only the members of an outermost list get headings. */
function jsonLines(value: unknown, path: string, isInList: boolean): string[] {
  if (!value || typeof value !== 'object') return [`${path || 'value'}: ${value}`];
  if (!Array.isArray(value)) {
    return Object.entries(value).flatMap(([key, inner]) => jsonLines(inner, path ? `${path}.${key}` : key, isInList));
  }
  if (isInList) return value.flatMap((item) => jsonLines(item, path, true));
  const heading = `\n## ${path || 'item'}`;
  return value.flatMap((item) => [heading, ...jsonLines(item, '', true)]);
}

export function jsonText(json: string): string {
  return jsonLines(JSON.parse(json), '', false).join('\n');
}
