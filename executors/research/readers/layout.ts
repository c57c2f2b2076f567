/** Builds the text that all readers give: one line to a paragraph or row, a blank line after each, and its place. */
import { describePlace } from '../../../schemas/places.ts';
import { withoutEscapeCodes } from '../../shared/escape-codes.ts';
import { countUpTo } from '../sorted.ts';
import type { Document, Place, Table } from '../types.ts';
import { MAX_BLOCKS, MAX_TEXT_BYTES } from './limits.ts';

/** The buffer grows in large steps, since a part of it takes no memory until it is written to. */
const GROWTH = 16;
const LOOKS_LIKE_HEADING = /^[#=]+ /;
const UNTIDY = /[^\S ]| {2}|[\p{Cc}\xad]/u;

/** On one line, without soft hyphens or control characters. */
export function oneLine(text: string): string {
  if (!UNTIDY.test(text)) return text.trim();
  return withoutEscapeCodes(text)
    .replaceAll('\xad', '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** Lines that have one place, or that are consecutive rows, of which `place` is the first. */
interface Run {
  firstLine: number;
  place: Place;
}

const LINES_PER_ROW = 2;

function placeInRun({ firstLine, place }: Run, line: number): Place {
  if (place.row === undefined) return place;
  return { ...place, row: place.row + Math.floor((line - firstLine) / LINES_PER_ROW) };
}

/** The last of `parts`, which are in order, that starts at or before the line. */
export function partAt<Part extends { firstLine: number }>(parts: Part[], line: number): Part | undefined {
  return parts[countUpTo(parts, ({ firstLine }) => firstLine <= line) - 1];
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export class Layout {
  readonly omissions: string[] = [];
  /** Each works out the tables of one grid when they are asked for. */
  readonly tables: (() => Table[])[] = [];
  /** Once a limit is reached, nothing more is added, and an omission says from where. */
  isFull = false;
  /** The text so far, in UTF-8. As strings it would take several times the memory. */
  private buffer = Buffer.alloc(0);
  private readonly runs: Run[] = [];
  private lineCount = 0;
  private blockCount = 0;
  private size = 0;

  addHeading(title: string, level: number, place: Place): void {
    this.addBlock(`${'#'.repeat(Math.min(level, 6))} ${oneLine(title)}`, place);
  }

  addParagraph(text: string, place: Place): void {
    const line = oneLine(text);
    // The space keeps a paragraph that starts with "#" from being taken for a heading.
    if (line) this.addBlock(LOOKS_LIKE_HEADING.test(line) ? ` ${line}` : line, place);
  }

  /** Ends a page, slide, sheet or cell. */
  addBreak(): void {
    const run = this.runs.at(-1);
    if (run) this.addBlock('\f', placeInRun(run, this.lineCount - 1));
  }

  /** Adds text as it is, with its own line breaks. */
  addBlock(text: string, place: Place): void {
    if (this.isFull) return;
    const block = `${text}\n\n`;
    const size = this.size + Buffer.byteLength(block);
    if (size > MAX_TEXT_BYTES || this.blockCount === MAX_BLOCKS) {
      this.isFull = true;
      this.omissions.push(`It is too long, and was not read from here on: ${describePlace(place)}.`);
      return;
    }
    if (!this.continuesRows(place)) this.runs.push({ firstLine: this.lineCount, place });
    this.lineCount += countLineBreaks(block);
    this.blockCount++;
    if (size > this.buffer.length) this.grow(size);
    this.buffer.write(block, this.size);
    this.size = size;
  }

  /** Nothing can be added afterwards. */
  toDocument(source: string): Document {
    const text = this.buffer.toString('utf8', 0, this.size);
    this.buffer = Buffer.alloc(0);
    const { runs, omissions, tables } = this;
    const placeOfLine = (index: number): Place => {
      const run = partAt(runs, index);
      return run ? placeInRun(run, index) : {};
    };
    return { source, kind: 'markdown', text, placeOfLine, omissions, tables: () => tables.flatMap((build) => build()) };
  }

  private continuesRows({ sheet, row }: Place): boolean {
    const run = this.runs.at(-1);
    if (row === undefined || run?.place.row === undefined || run.place.sheet !== sheet) return false;
    return row === run.place.row + (this.lineCount - run.firstLine) / LINES_PER_ROW;
  }

  private grow(size: number): void {
    const larger = Buffer.allocUnsafe(Math.min(size * GROWTH, MAX_TEXT_BYTES));
    this.buffer.copy(larger, 0, 0, this.size);
    this.buffer = larger;
  }
}
