/**
 * Finds which lines of a page's text are its article. Readability is given the visible page, with each piece of text in
 * an element that carries its number, so that what it keeps can be traced back to the lines.
 */
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { type Element, type Text, walk } from '../../../shared/markup/tree.ts';
import { runWithinLimit } from '../../../shared/time-limit.ts';
import type { Span } from '../../types.ts';
import { isMenu } from './menus.ts';
import { VisiblePage } from './visible-page.ts';

const MAX_ELEMENTS = 50_000;
const TIME_LIMIT_MS = 10_000;

/** Readability takes this tag for a part of a sentence, and gives it no score. */
const MARKER = 'data';
const FRAME_TAGS = /^(html|head|body|title|meta|link|base|template|data|nav)$/;
const VOID_TAGS = /^(area|br|col|embed|hr|img|input|source|track|wbr)$/;
const KEPT_ATTRIBUTES = ['class', 'id', 'role', 'rel', 'itemprop', 'href', 'src', 'summary', 'colspan', 'rowspan'];

const ASIDE_TAGS = /^(figcaption|caption|time|button|address|label)$/;
const ASIDE_CLASS = /caption|byline|credit|dateline|timestamp|disclaimer|disclosure|hatnote/i;
const ENDS_SENTENCE = /[\p{Sentence_Terminal}:…]["'”’»」）)\]]*(\[\w+\])*$/u;
/** In bytes of UTF-8, by which a sentence is about as long in Chinese as in English. */
const MIN_SENTENCE_BYTES = 60;
const MIN_PARAGRAPH_BYTES = 200;
const MIN_RUN = 3;
/** The first paragraph is looked for only in this share of the article, so that a long list before it is not lost. */
const OPENING_SHARE = 1 / 3;

/** A piece of text in the page, and the lines that it is on. */
interface Piece {
  first: number;
  last: number;
  length: number;
  /** It is in a link, a caption, a byline or the like. */
  isAside: boolean;
}

interface Line extends Span {
  text: string;
  /** How many of its characters Readability kept, and how many of those are in a link, a caption or the like. */
  kept: number;
  aside: number;
}

const escapeHtml = (text: string): string => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

function startTagOf({ name, attribs }: Element): string {
  const kept = KEPT_ATTRIBUTES.filter((attribute) => attribute in attribs);
  return `<${name}${kept.map((attribute) => ` ${attribute}="${escapeHtml(attribs[attribute] ?? '')}"`).join('')}>`;
}

/** Only the nearest few ancestors count, since a class far above may describe the whole page. */
function isAside(node: Text): boolean {
  let ancestor = node.parent;
  for (let depth = 0; depth < 3 && ancestor && 'attribs' in ancestor; depth++) {
    const { name, attribs } = ancestor;
    if (name === 'a' ? 'href' in attribs : ASIDE_TAGS.test(name)) return true;
    if (ASIDE_CLASS.test(attribs.class ?? '')) return true;
    ancestor = ancestor.parent;
  }
  return false;
}

function markUp(page: VisiblePage, numbers: Map<Text, number>): string {
  const title = page.elements.find((element) => element.name === 'title' && !page.hidden.has(element));
  const parts = [`<html><head><title>${escapeHtml(title ? page.textOf(title) : '')}</title></head><body>`];
  walk(page.root, {
    enter(element) {
      if (page.hidden.has(element) || element.name === 'title' || isMenu(element, page.html)) return false;
      if (!FRAME_TAGS.test(element.name)) parts.push(startTagOf(element));
      return true;
    },
    leave({ name }) {
      if (!FRAME_TAGS.test(name) && !VOID_TAGS.test(name)) parts.push(`</${name}>`);
    },
    text(node) {
      const number = numbers.get(node);
      if (number === undefined) parts.push(' ');
      else parts.push(`<${MARKER} value="${number}">${escapeHtml(node.data)}</${MARKER}>`);
    },
  });
  return `${parts.join('')}</body></html>`;
}

function findKeptPieces(html: string): Piece[] {
  const page = new VisiblePage(html);
  if (page.elements.length > MAX_ELEMENTS) return [];
  const pieces: Piece[] = [];
  const numbers = new Map<Text, number>();
  function onPlaced(node: Text, first: number, last: number): void {
    const { length } = node.data.trim();
    if (!length || page.hidden.has(node)) return;
    numbers.set(node, pieces.length);
    pieces.push({ first, last, length, isAside: isAside(node) });
  }
  page.layOut({ onPlaced });
  const { document } = parseHTML(markUp(page, numbers));
  const content = new Readability(document).parse()?.content ?? '';
  const markers = content.matchAll(new RegExp(`<${MARKER} value="(\\d+)"`, 'g'));
  return [...markers].flatMap(([, number]) => pieces[Number(number)] ?? []);
}

/** Only those that have text. */
function linesOf(text: string, kept: Piece[]): Line[] {
  const lines: Line[] = [];
  let start = 0;
  for (const line of text.split('\n')) {
    lines.push({ text: line, start, end: start + line.length, kept: 0, aside: 0 });
    start += line.length + 1;
  }
  for (const { first, last, length, isAside } of kept) {
    for (const line of lines.slice(first, last + 1)) {
      line.kept += length;
      if (isAside) line.aside += length;
    }
  }
  return lines.filter((line) => line.text);
}

function isProse({ text, kept, aside }: Line, minBytes: number): boolean {
  return kept > 0 && aside <= kept / 2 && Buffer.byteLength(text.replace(/\s+/g, ' ')) >= minBytes;
}

function startsParagraph(line: Line, index: number, lines: Line[]): boolean {
  // Some sites set an article's first sentence as a subheading.
  if (line.text.startsWith('#')) return /^##.*[.。]$/.test(line.text) && isProse(line, MIN_PARAGRAPH_BYTES / 2);
  if (isProse(line, ENDS_SENTENCE.test(line.text) ? MIN_SENTENCE_BYTES : MIN_PARAGRAPH_BYTES)) return true;
  // Text that is wrapped, or has no full stops, shows itself by going on for several lines.
  const run = lines.slice(index, index + MIN_RUN).filter((each) => isProse(each, MIN_SENTENCE_BYTES));
  return run.length === MIN_RUN && !run.some(({ text }) => text.startsWith('#') || ENDS_SENTENCE.test(text));
}

function fromFirstParagraph(lines: Line[]): Line[] {
  const lengthOf = (some: Line[]): number => some.reduce((sum, { kept }) => sum + kept, 0);
  const first = lines.findIndex(startsParagraph);
  if (first < 0) return lines;
  const opening = lines.slice(0, first).filter(({ text, kept, aside }) => !text.startsWith('#') && aside <= kept / 2);
  const isShortOpening = lengthOf(opening) < Math.max(MIN_PARAGRAPH_BYTES, lengthOf(lines) * OPENING_SHARE);
  return isShortOpening ? lines.slice(first) : lines;
}

/** Each run of lines that were kept is one span. */
function spansOf(lines: Line[]): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  for (const { start, end, kept } of lines) {
    if (!kept) {
      open = undefined;
    } else if (open) {
      open.end = end;
    } else {
      open = { start, end };
      spans.push(open);
    }
  }
  return spans;
}

/** `text` is the text of `html`. All of it is given if no article is found within the limits on size and time. */
export function findArticle(html: string, text: string): Span[] {
  const kept = runWithinLimit(TIME_LIMIT_MS, () => findKeptPieces(html))?.value ?? [];
  const spans = spansOf(fromFirstParagraph(linesOf(text, kept)));
  return spans.length ? spans : [{ start: 0, end: text.length }];
}
