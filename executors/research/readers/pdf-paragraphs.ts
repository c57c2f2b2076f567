/** A PDF has only pieces of text at positions. This works out its lines and paragraphs. */
import { endsWithHyphen, LIST_MARKER } from './line-joining.ts';

/** A piece of text, as PDF.js gives it. The last two numbers of `transform` are its position, from the bottom left. */
interface TextItem {
  str: string;
  transform: number[];
  width: number;
  height: number;
  hasEOL: boolean;
}

export interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  /** The height of most of its letters. */
  size: number;
  /** It has gaps as between a table's columns. */
  isRow: boolean;
}

const LIGATURE = /[\ufb00-\ufb06]/g;
/** In letter heights: lines further apart than this are never of one paragraph. Double spacing is about 2.3. */
const MAX_LEADING = 2.6;
/** A gap this many times the page's usual one is between paragraphs. */
const PARAGRAPH_GAP = 1.2;
/** In letter heights: a line that is narrower is a label or a cell, and was not wrapped. */
const MIN_WRAPPED_WIDTH = 10;
/** How many lines on either side show where the margin is. */
const NEARBY_LINES = 4;
/** In letter heights. The spaces of justified text are narrower. */
const COLUMN_GAP = 1.5;
const MARKER = /^([^\p{L}]{1,8}|\(?\p{L}{1,3}[.)])$/u;

const leftOf = ({ transform }: TextItem): number => transform[4] ?? 0;
const rightOf = (item: TextItem): number => leftOf(item) + item.width;

/** The gap after a bullet or a clause's number does not count. */
function hasColumns(items: TextItem[], size: number): boolean {
  const startsWithMarker = MARKER.test(items[0]?.str ?? '');
  const words = items.slice(startsWithMarker ? 1 : 0);
  return words.some((item, index) => {
    const next = words[index + 1];
    return next !== undefined && leftOf(next) - rightOf(item) > COLUMN_GAP * size;
  });
}

/** An exponent or a footnote's number, which must not become part of the number before it. */
function isRaisedDigit(item: TextItem, previous: TextItem | undefined): boolean {
  if (!previous || !/\d$/.test(previous.str.slice(-1)) || !/^\d/.test(item.str)) return false;
  return item.height < previous.height && (item.transform[5] ?? 0) > (previous.transform[5] ?? 0);
}

function lineOf(items: TextItem[]): Line[] {
  const visible = items.filter(({ str }) => str.trim());
  if (!visible.length) return [];
  const longest = visible.reduce((best, item) => (item.str.length > best.str.length ? item : best));
  const text = items.map((item, index) => (isRaisedDigit(item, items[index - 1]) ? `^${item.str}` : item.str)).join('');
  const line = {
    text: text.replace(LIGATURE, (ligature) => ligature.normalize('NFKC')).trim(),
    left: visible.reduce((left, item) => Math.min(left, leftOf(item)), Infinity),
    right: visible.reduce((right, item) => Math.max(right, rightOf(item)), -Infinity),
    y: longest.transform[5] ?? 0,
    size: longest.height || 1,
    isRow: hasColumns(visible, longest.height),
  };
  return [line];
}

export function linesOf(items: TextItem[]): Line[] {
  const groups: TextItem[][] = [[]];
  for (const item of items) {
    groups.at(-1)?.push(item);
    if (item.hasEOL) groups.push([]);
  }
  return groups.flatMap(lineOf);
}

const leadingOf = (above: Line, below: Line): number => (above.y - below.y) / above.size;

/** The lower quartile, since on a page of short paragraphs most gaps are between paragraphs. */
function usualLeading(lines: Line[]): number {
  const leadings = lines.slice(1).map((line, index) => leadingOf(lines[index] ?? line, line));
  const sorted = leadings.filter((leading) => leading > 0.9 && leading < MAX_LEADING).sort((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 4)] ?? 1.2;
}

/** A line was wrapped if the next line's first word would not have fitted on it. */
function isWrapped(line: Line, next: Line, nearby: Line[]): boolean {
  const width = line.right - line.left;
  if (width < MIN_WRAPPED_WIDTH * line.size) return false;
  const sameColumn = nearby.filter(({ left, right }) => left < line.right && right > line.left);
  const margin = Math.max(...sameColumn.map(({ right }) => right));
  const firstWord = /^\S{1,20}/.exec(next.text)?.[0] ?? '';
  const wordWidth = ((next.right - next.left) * (firstWord.length + 1)) / next.text.length;
  return line.right + wordWidth + line.size > margin;
}

function continues(line: Line, next: Line, nearby: Line[], leading: number): boolean {
  const startsInLowerCase = /^\p{Ll}/u.test(next.text);
  if (LIST_MARKER.test(next.text) || Math.abs(next.size / line.size - 1) > 0.1) return false;
  const gap = leadingOf(line, next);
  const startsColumn = gap < 0;
  if (startsColumn) return startsInLowerCase && !/[.!?:]$/.test(line.text);
  if (gap > MAX_LEADING) return false;
  if (endsWithHyphen(line.text)) return true;
  if (gap > leading * PARAGRAPH_GAP) return false;
  if ((line.isRow || next.isRow) && !startsInLowerCase) return false;
  if (line.isRow && next.isRow) return false;
  return isWrapped(line, next, nearby) || (startsInLowerCase && /[\p{L},]$/u.test(line.text.slice(-2)));
}

export function paragraphsOf(lines: Line[]): Line[][] {
  const leading = usualLeading(lines);
  const paragraphs: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1];
    const nearby = lines.slice(Math.max(0, index - NEARBY_LINES), index + NEARBY_LINES);
    if (previous && continues(previous, line, nearby, leading)) paragraphs.at(-1)?.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}

/** The size of most of the letters. */
export function bodySizeOf(lines: Line[]): number {
  const letters = new Map<number, number>();
  for (const { size, text } of lines) letters.set(size, (letters.get(size) ?? 0) + text.length);
  return [...letters].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}
