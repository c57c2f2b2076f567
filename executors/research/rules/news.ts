/** What is new in feeds and pages. Every new item is told: the first few with their opening words, the rest in short. */
import type { Citation } from '../../../schemas/index.ts';
import type { Inquiry } from '../inquiry.ts';
import { topicsFor } from '../overview.ts';
import type { Document, Excerpt, Unit } from '../types.ts';
import { MAX_QUOTE_LENGTH } from './quotes.ts';

const MAX_TOLD = 1000;
const MAX_TOLD_AT_LENGTH = 20;
const SHORT_LENGTH = 160;
/** An item bears on a request if it holds this share of its subjects. */
const SUBJECT_SHARE = 0.5;

/** An item's title and the line under it, which is its link. */
const ITEM_HEAD = /^.*(?:\n.{1,2000})?/;
const HEADING_MARK = '## ';

interface News {
  document: Document;
  unit: Unit;
}

interface Wanted {
  /** Otherwise only what is on the request's topics is. */
  isAllWanted?: boolean;
  /** New text outside any item is wanted too. */
  hasLines?: boolean;
}

/** In the order of their pages. */
export async function findNews(inquiry: Inquiry, { isAllWanted, hasLines }: Wanted): Promise<News[]> {
  const news: News[] = [];
  for (const document of await inquiry.namedPages()) {
    const topics = isAllWanted ? [] : topicsFor(document, inquiry);
    for (const unit of inquiry.seen.newUnitsOf(document)) {
      if (!unit.isItem && !hasLines) continue;
      const held = topics.length ? inquiry.question.matcher.hits(document.text.slice(unit.start, unit.end)) : [];
      const count = topics.filter((term) => held.includes(term)).length;
      if (count >= SUBJECT_SHARE * topics.length) news.push({ document, unit });
    }
  }
  return news;
}

/** An excerpt from near the start of an item is given from its title, which says what it is and has its link under it. */
export function fromItsTitle(excerpt: Excerpt): Excerpt {
  const item = excerpt.document.items?.find(({ start, end }) => start <= excerpt.start && excerpt.start < end);
  if (!item || excerpt.start - item.start > MAX_QUOTE_LENGTH) return excerpt;
  return { document: excerpt.document, start: item.start + HEADING_MARK.length, end: excerpt.end };
}

/** Those that no citation quotes. A quote that several of them hold counts for none. */
export function notCited(news: News[], citations: Citation[]): News[] {
  const cited = citations.flatMap(({ source, quote }) => {
    const holders = news.filter(
      ({ document, unit }) => document.source === source && document.text.slice(unit.start, unit.end).includes(quote),
    );
    return holders.length === 1 ? holders : [];
  });
  return news.filter((each) => !cited.includes(each));
}

/** It ends at white space, so that no word or link is cut. */
function excerptOf({ document, unit }: News, length: number): Excerpt {
  const start = unit.isItem ? unit.start + HEADING_MARK.length : unit.start;
  // An item that has only a title has a full stop under it.
  const text = document.text.slice(start, unit.end).replace(/\n\.$/, '');
  const least = unit.isItem ? (ITEM_HEAD.exec(text)?.[0].length ?? 0) : 0;
  const lastSpace = text.slice(0, length + 1).search(/\s\S*$/);
  const cut = lastSpace > 0 ? lastSpace : length;
  const kept = text.length <= length ? text : text.slice(0, Math.max(least, cut));
  return { document, start, end: start + kept.replace(/[\ud800-\udbff]$/, '').trimEnd().length };
}

/** What is left `untold` must stay new, so that the next run tells it. */
export function tellNews(news: News[], atLength = MAX_TOLD_AT_LENGTH): { excerpts: Excerpt[]; untold: Unit[] } {
  const told = news.slice(0, MAX_TOLD);
  return {
    excerpts: told.map((each, index) => excerptOf(each, index < atLength ? MAX_QUOTE_LENGTH : SHORT_LENGTH)),
    untold: news.slice(MAX_TOLD).map(({ unit }) => unit),
  };
}

export const describeUntold = ({ length }: Unit[]): string[] =>
  length ? [`${length} more are in the saved pages. A schedule tells them in its next run.`] : [];
