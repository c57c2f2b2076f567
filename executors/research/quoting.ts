import type { Citation } from '../../schemas/index.ts';
import type { Matcher } from '../shared/terms.ts';
import type { Hit } from './ranking.ts';
import type { Document } from './types.ts';

const LONGEST_QUOTE = 700;

type Place = Pick<Citation, 'line' | 'page'>;

function placeOfLine({ sourceLines, pages, isList }: Document, index: number): Place {
  if (isList) return {};
  return pages ? { page: pages[index] } : { line: sourceLines?.[index] ?? index + 1 };
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Where a quote that starts at this offset is, as a reader would look for it. */
export const placeOf = (document: Document, offset: number): Place =>
  placeOfLine(document, countLineEnds(document.text.slice(0, offset)));

/** Every place that holds the quote, in one pass over the document. */
export function* placesOf(document: Document, quote: string): Generator<Place> {
  const { text } = document;
  let index = 0;
  let counted = 0;
  for (let at = text.indexOf(quote); at >= 0 && at < text.length; at = text.indexOf(quote, at + 1)) {
    index += countLineEnds(text.slice(counted, at));
    counted = at;
    yield placeOfLine(document, index);
  }
}

interface Piece {
  start: number;
  end: number;
  terms: number[];
}

/** Whole paragraphs where they fit in a quote, else lines, else sentences, else runs of words. */
function piecesOf(
  text: string,
  start: number,
  matcher: Matcher,
  splitters = [/(?<=\n\s*\n)/, /(?<=\n)/, /(?<=[.!?。] ?)(?=\p{L})/u, /(?<=\s)/, /(?:)/u],
): Piece[] {
  const [splitter, ...finer] = splitters;
  if (!splitter || text.length <= LONGEST_QUOTE)
    return [{ start, end: start + text.length, terms: matcher.hits(text) }];
  let at = start;
  return text.split(splitter).flatMap((part) => {
    at += part.length;
    return piecesOf(part, at - part.length, matcher, finer);
  });
}

/** The stretch of a passage that holds most of the question, word for word. */
export function quoteFrom(
  document: Document,
  { start, end }: Hit,
  matcher: Matcher,
  weights: number[],
): Omit<Citation, 'source'> {
  const pieces = piecesOf(document.text.slice(start, end), start, matcher);
  let best = { start, end: start, score: -1 };
  for (const [index, first] of pieces.entries()) {
    if (index && !first.terms.length) continue;
    const run = pieces.slice(index, index + LONGEST_QUOTE).filter((piece) => piece.end - first.start <= LONGEST_QUOTE);
    const score = [...new Set(run.flatMap(({ terms }) => terms))].reduce((sum, term) => sum + (weights[term] ?? 0), 0);
    const runEnd = run.at(-1)?.end ?? first.end;
    // A heading by itself answers nothing.
    const worth = /^\s*#.*\s*$/.test(document.text.slice(first.start, runEnd)) ? 0 : score;
    if (worth > best.score) best = { start: first.start, end: runEnd, score: worth };
    if (runEnd === end) break;
  }
  const stretch = document.text.slice(best.start, best.end);
  // In a page's text, the marks on headings are ours and not the source's.
  const lead =
    (document.sourceLines ? /^(\s*#+ .*\n(?=\s*\S))*\s*/ : /^(\s*#+ .*\n(?=\s*#+ ))*\s*/).exec(stretch)?.[0].length ??
    0;
  return { quote: stretch.slice(lead).trimEnd(), ...placeOf(document, best.start + lead) };
}

export const whereIs = ({ source, line, page }: Citation): string =>
  source + (line ? `:${line}` : page ? `, page ${page}` : '');

export const asAnswer = (citations: Citation[]): string =>
  citations
    .map((citation, index) => `[${index + 1}] ${whereIs(citation)}\n${citation.quote.replace(/^(?=.)/gm, '    ')}`)
    .join('\n\n');
