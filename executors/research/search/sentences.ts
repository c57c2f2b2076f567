/** Cuts a passage into the parts at which a quote may start and end: sentences, list items, rows and lines of code. */
import type { Document, Span } from '../types.ts';
import { MARKED_HEADING, UNDERLINE } from './passages.ts';

/** Thai has no full stops, and minified text has no breaks. Such a run is cut at a space after about this length. */
const LONGEST_SENTENCE = 600;
const CHUNK = /[\s\S]{1,300}(?:\s|$)|[\s\S]{1,300}/gu;
const LINE = /[^\n]*\n?/g;

/** A line that is shorter than this was not ended by the margin. */
const SHORTEST_WRAPPED_LINE = 50;
const STARTS_BLOCK = /^\s*(?:[-*+|>#]|\d+[.)] |```|$)/;
/** As the readers lay out a table: "Name: Ada | Year: 1815". */
const ROW = /^[^|]*: [^|]* \| /;
/** An initial, a title or an ordinal number, as in "J. Smith", "Dr. Lee", "z. B." and "3. Oktober". */
const ENDS_IN_ABBREVIATION = /(?:^|[\s.(])(?:\p{L}|[A-Z][a-z]|Mrs|Prof|\d{1,2})\. *$/u;
/** A tag, an image, or a link's target. No sentence ends inside one. */
const MARKUP = /<\/?[a-z][^<>]{0,500}>|!\[[^\][]{0,200}\]\([^()]{0,500}\)|\]\([^()]{0,500}\)/gi;
const CONTENT = /[\p{L}\p{N}]/u;

const segmenter = new Intl.Segmenter('und', { granularity: 'sentence' });

export interface Piece extends Span {
  isRow: boolean;
}

/** Lines that belong together. */
interface Block {
  text: string;
  isHeading: boolean;
}

/** Whether the break between two lines only wraps a paragraph. */
function isWrapped(line: string, nextLine: string): boolean {
  if (!line.trim() || STARTS_BLOCK.test(nextLine) || ROW.test(line)) return false;
  return line.length >= SHORTEST_WRAPPED_LINE || /^\s*\p{Ll}/u.test(nextLine);
}

function* blocksOf(text: string, isCode: boolean): Generator<Block> {
  const lines = text.split(/(?<=\n)/);
  let pending = '';
  for (const [index, line] of lines.entries()) {
    const nextLine = lines[index + 1] ?? '';
    const isHeading = !isCode && (MARKED_HEADING.test(line) || UNDERLINE.test(nextLine));
    pending += line;
    if (!isCode && !isHeading && isWrapped(line, nextLine)) continue;
    yield { text: pending, isHeading };
    pending = '';
  }
}

function splitIntoSentences(paragraph: string): string[] {
  const plain = paragraph.replace(MARKUP, (markup) => '_'.repeat(markup.length)).replace(/[\r\n]/g, ' ');
  const sentences: string[] = [];
  let start = 0;
  for (const { index, segment } of segmenter.segment(plain)) {
    const end = index + segment.length;
    if (ENDS_IN_ABBREVIATION.test(segment.slice(-10)) && end < paragraph.length) continue;
    sentences.push(paragraph.slice(start, end));
    start = end;
  }
  return sentences;
}

/** By the coarsest of the patterns that makes each part short enough. */
function splitToFit(text: string, [pattern, ...finer]: RegExp[]): string[] {
  if (!pattern || text.length <= LONGEST_SENTENCE) return [text];
  return (text.match(pattern) ?? []).flatMap((part) => splitToFit(part, finer));
}

/** The parts that have any words, of a block that begins at `start`, without the white space around them. */
function* piecesOf({ text, isHeading }: Block, start: number, isCode: boolean): Generator<Piece> {
  const isRow = ROW.test(text);
  const sentences = isCode || isHeading || isRow ? [text] : splitIntoSentences(text);
  let at = start;
  for (const part of sentences.flatMap((sentence) => splitToFit(sentence, [LINE, CHUNK]))) {
    const hasWords = CONTENT.test(isCode ? part : part.replace(MARKUP, ''));
    if (hasWords) yield { start: at + part.length - part.trimStart().length, end: at + part.trimEnd().length, isRow };
    at += part.length;
  }
}

/** Headings and a table's header are left out, unless the passage has nothing else. */
export function sentencesOf({ text, kind }: Document, passage: Span): Piece[] {
  const isCode = kind === 'code';
  const body: Piece[] = [];
  const headings: Piece[] = [];
  let start = passage.start;
  for (const block of blocksOf(text.slice(passage.start, passage.end), isCode)) {
    (block.isHeading ? headings : body).push(...piecesOf(block, start, isCode));
    start += block.text.length;
  }
  const isTableHeader = (piece: Piece, next?: Piece): boolean =>
    !piece.isRow && next?.isRow === true && text.slice(piece.start, piece.end).includes(' | ');
  return body.length ? body.filter((piece, index) => !isTableHeader(piece, body[index + 1])) : headings;
}
