/** Cuts a passage into the parts at which a quote may start and end: sentences, list items, rows and lines of code. */
import type { Document, Span } from '../types.ts';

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
const HEADING = /^(?:#{1,6}|={1,6}) /;
const UNDERLINE = /^([=\-~^*])\1{2,}\s*$/;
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
    const isHeading = !isCode && (HEADING.test(line) || UNDERLINE.test(nextLine));
    pending += line;
    if (!isCode && !isHeading && isWrapped(line, nextLine)) continue;
    yield { text: pending, isHeading };
    pending = '';
  }
}

function splitIntoSentences(paragraph: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { index, segment } of segmenter.segment(paragraph.replace(/[\r\n]/g, ' '))) {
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

/** Without the white space around them. Headings are left out, unless the passage has nothing else. */
export function sentencesOf({ text, kind }: Document, passage: Span): Piece[] {
  const isCode = kind === 'code';
  const body: Piece[] = [];
  const headings: Piece[] = [];
  let start = passage.start;
  for (const block of blocksOf(text.slice(passage.start, passage.end), isCode)) {
    const isRow = ROW.test(block.text);
    const staysWhole = isCode || block.isHeading || isRow;
    const sentences = staysWhole ? [block.text] : splitIntoSentences(block.text);
    for (const part of sentences.flatMap((sentence) => splitToFit(sentence, [LINE, CHUNK]))) {
      const span = { start: start + part.length - part.trimStart().length, end: start + part.trimEnd().length };
      if (CONTENT.test(part)) (block.isHeading ? headings : body).push({ ...span, isRow });
      start += part.length;
    }
  }
  return body.length ? body : headings;
}
