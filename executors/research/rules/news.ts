/** What is new in feeds and pages. Every new item is told: the first few with their opening words, the rest in short. */
import type { Citation } from '../../../schemas/index.ts';
import type { Inquiry } from '../inquiry.ts';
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

export interface News {
  document: Document;
  unit: Unit;
}

interface Wanted {
  /** By their indexes among the question's terms. With none, every item is wanted. */
  subjects: number[];
  /** New text outside any item is wanted too. */
  hasLines?: boolean;
}

/** In the order of their pages. */
export async function findNews(inquiry: Inquiry, { subjects, hasLines }: Wanted): Promise<News[]> {
  const news: News[] = [];
  for (const document of await inquiry.pages()) {
    for (const unit of inquiry.seen.newUnitsOf(document)) {
      if (!unit.isItem && !hasLines) continue;
      const held = subjects.length ? inquiry.question.matcher.hits(document.text.slice(unit.start, unit.end)) : [];
      const count = subjects.filter((term) => held.includes(term)).length;
      if (count >= SUBJECT_SHARE * subjects.length) news.push({ document, unit });
    }
  }
  return news;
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
