/** Chooses the words to quote from a passage, and finds a quote's line or page. */
import type { Citation } from '../../schemas/index.ts';
import type { Matcher } from '../shared/terms.ts';
import type { Document, Place, Span } from './types.ts';

const MAX_QUOTE_LENGTH = 700;

/** After paragraphs, lines, sentences, words and characters. */
const SPLITTERS = [/(?<=\n\s*\n)/, /(?<=\n)/, /(?<=[.!?。] ?)(?=\p{L})/u, /(?<=\s)/, /(?:)/u];

const ONLY_A_HEADING = /^\s*#.*\s*$/;
/** White space, and the headings that come before text. */
const LEADING_HEADINGS = /^(\s*#+ .*\n(?=\s*\S))*\s*/;
/** White space, and the headings that come before another heading. */
const LEADING_OUTER_HEADINGS = /^(\s*#+ .*\n(?=\s*#+ ))*\s*/;

function placeOfLine(document: Document, lineIndex: number): Place {
  return document.placeOfLine?.(lineIndex) ?? { line: lineIndex + 1 };
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** The line or page of the source on which an offset into the document's text falls. */
export function placeOf(document: Document, offset: number): Place {
  return placeOfLine(document, countLineEnds(document.text.slice(0, offset)));
}

/** Every place that holds the quote, in one pass over the document. */
export function* placesOf(document: Document, quote: string): Generator<Place> {
  const { text } = document;
  let lineIndex = 0;
  let countedUntil = 0;
  for (let at = text.indexOf(quote); at >= 0 && at < text.length; at = text.indexOf(quote, at + 1)) {
    lineIndex += countLineEnds(text.slice(countedUntil, at));
    countedUntil = at;
    yield placeOfLine(document, lineIndex);
  }
}

/** Splits text that begins at offset `start` by the coarsest splitter that makes each part fit in a quote. */
function* splitToFit(text: string, start: number, splitters: RegExp[]): Generator<Span> {
  const [splitter, ...finer] = splitters;
  if (!splitter || text.length <= MAX_QUOTE_LENGTH) {
    yield { start, end: start + text.length };
    return;
  }
  let partStart = start;
  for (const part of text.split(splitter)) {
    yield* splitToFit(part, partStart, finer);
    partStart += part.length;
  }
}

/** A part of a passage that is quoted whole or not at all. */
interface Piece extends Span {
  terms: number[];
}

function weighTerms(pieces: Piece[], weights: number[]): number {
  const distinct = new Set(pieces.flatMap(({ terms }) => terms));
  let total = 0;
  for (const term of distinct) total += weights[term] ?? 0;
  return total;
}

/** The run of pieces that fits in a quote and holds most of the question. Of equal runs, the first. */
function findBestRun(text: string, passage: Span, pieces: Piece[], weights: number[]): Span {
  let best: Span = { start: passage.start, end: passage.start };
  let bestScore = -1;
  for (const [index, first] of pieces.entries()) {
    if (index > 0 && !first.terms.length) continue;
    const { start } = first;
    // A piece has at least one character, so no run has more pieces than this.
    const following = pieces.slice(index, index + MAX_QUOTE_LENGTH);
    const run = following.filter((piece) => piece.end - start <= MAX_QUOTE_LENGTH);
    const { end } = run.at(-1) ?? first;
    // A heading by itself answers nothing.
    const score = ONLY_A_HEADING.test(text.slice(start, end)) ? 0 : weighTerms(run, weights);
    if (score > bestScore) {
      best = { start, end };
      bestScore = score;
    }
    if (end === passage.end) break;
  }
  return best;
}

/** The part of a passage that holds most of the question, word for word. */
export function quoteFrom(
  document: Document,
  passage: Span,
  matcher: Matcher,
  weights: number[],
): Omit<Citation, 'source'> {
  const { text } = document;
  const spans = [...splitToFit(text.slice(passage.start, passage.end), passage.start, SPLITTERS)];
  const pieces = spans.map(({ start, end }) => ({ start, end, terms: matcher.hits(text.slice(start, end)) }));
  const { start, end } = findBestRun(text, passage, pieces, weights);
  const run = text.slice(start, end);

  // In text made from HTML the marks on headings are not the source's, so even the innermost heading is left out.
  const lead = document.placeOfLine ? LEADING_HEADINGS : LEADING_OUTER_HEADINGS;
  const leadLength = lead.exec(run)?.[0].length ?? 0;
  return { quote: run.slice(leadLength).trimEnd(), ...placeOf(document, start + leadLength) };
}

export function formatPlace({ source, line, page }: Citation): string {
  if (line) return `${source}:${line}`;
  if (page) return `${source}, page ${page}`;
  return source;
}

/** A numbered list, with each quote indented under its place. */
export function formatCitations(citations: Citation[]): string {
  const entries = citations.map((citation, index) => {
    const indented = citation.quote.replace(/^(?=.)/gm, '    ');
    return `[${index + 1}] ${formatPlace(citation)}\n${indented}`;
  });
  return entries.join('\n\n');
}
