/** Cuts a document into passages: a paragraph, or a few short ones of one section. */
import type { Document, Span } from '../types.ts';

export interface Passage extends Span {
  /** The headings that it is under, from the outermost to its own. */
  headings: string[];
}

/** Past this many bytes, a passage ends at the next paragraph break. Bytes, since Chinese says more in a character. */
const TARGET_BYTES = 400;
/** Past this many characters, it ends at the next line. */
const MAX_LENGTH = 2400;

export const MARKED_HEADING = /^(#{1,6}|={1,6}) +(\S.{0,200})/;
export const UNDERLINE = /^([=\-~^*])\1{2,}\s*$/;
const UNDERLINES_BY_LEVEL = '=-~^*';
const CODE_FENCE = /^\s*(```|~~~)[^`]*$/;
/** Anything but white space and the characters of an underline. */
const CONTENT = /[^\s=\-~^*]/;

interface Heading {
  level: number;
  title: string;
}

interface Line {
  start: number;
  heading?: Heading;
  /** It has content, and is not a heading. */
  isBody: boolean;
  /** It is blank, and outside any fenced code. */
  isParagraphBreak: boolean;
  startsPage: boolean;
}

function parseHeading(line: string, nextLine: string): Heading | undefined {
  const [, marks, title] = MARKED_HEADING.exec(line) ?? [];
  if (marks && title) return { level: marks.length, title };

  const mayBeTitle = /^\S.{0,120}$/.test(line) && /[\p{L}\p{N}]/u.test(line);
  if (!mayBeTitle) return undefined;
  const underline = UNDERLINE.exec(nextLine)?.[1];
  return underline ? { level: UNDERLINES_BY_LEVEL.indexOf(underline) + 1, title: line } : undefined;
}

/** A file may be one enormous line, so a line over `MAX_LENGTH` counts as several, cut after a space if it has one. */
function findLineEnd(text: string, start: number): number {
  const window = text.slice(start, start + MAX_LENGTH);
  const lineBreak = window.indexOf('\n');
  if (lineBreak >= 0) return start + lineBreak + 1;
  if (window.length < MAX_LENGTH) return start + window.length;
  const lastSpace = window.lastIndexOf(' ');
  return lastSpace >= 0 ? start + lastSpace + 1 : start + MAX_LENGTH;
}

function* linesOf({ text, kind }: Document): Generator<Line> {
  let isFenced = false;
  let start = 0;
  let end = findLineEnd(text, start);
  while (start < text.length) {
    const nextEnd = findLineEnd(text, end);
    const line = text.slice(start, end).trimEnd();
    if (kind === 'markdown' && CODE_FENCE.test(line)) isFenced = !isFenced;
    const isCode = isFenced || kind === 'code';
    const heading = isCode ? undefined : parseHeading(line, text.slice(end, nextEnd));
    yield {
      start,
      heading,
      isBody: !heading && CONTENT.test(line),
      isParagraphBreak: !line && !isFenced,
      startsPage: text[start] === '\f',
    };
    start = end;
    end = nextEnd;
  }
}

/** Whether a passage that has a body, and began at `start`, ends before the line. */
function endsBefore(line: Line, text: string, start: number): boolean {
  if (line.heading || line.startsPage || line.start - start > MAX_LENGTH) return true;
  return line.isParagraphBreak && Buffer.byteLength(text.slice(start, line.start)) > TARGET_BYTES;
}

function enterSection(openHeadings: Heading[], heading: Heading): Heading[] {
  const outer = openHeadings.filter(({ level }) => level < heading.level);
  return [...outer, heading];
}

export function* passagesOf(document: Document): Generator<Passage> {
  const { text } = document;
  let openHeadings: Heading[] = [];
  let start = 0;
  let hasBody = false;
  let previousHasBody = false;
  const passageUntil = (end: number): Passage => ({ start, end, headings: openHeadings.map(({ title }) => title) });
  const hasTextUntil = (end: number): boolean => text.slice(start, end).trim() !== '';

  for (const line of linesOf(document)) {
    // A long run of blank lines or headings is cut too, since whatever reads a passage relies on its being short.
    const isFull = hasBody ? endsBefore(line, text, start) : line.start - start > MAX_LENGTH;
    if (isFull) {
      if (hasTextUntil(line.start)) yield passageUntil(line.start);
      start = line.start;
      previousHasBody = hasBody;
      hasBody = false;
    }
    if (line.heading) openHeadings = enterSection(openHeadings, line.heading);
    if (line.isBody) hasBody = true;
  }

  // Headings at the very end are left out, unless they are all that there is, or continue a long run of headings.
  const keepsHeadings = openHeadings.length > 0 && !previousHasBody && hasTextUntil(text.length);
  if (hasBody || keepsHeadings) yield passageUntil(text.length);
}
