/** Lays out paragraphs and tables: under their headings in a text document, or slide by slide. */
import type { Place } from '../types.ts';
import { type Block, flatten, type Paragraph, type TableBlock } from './blocks.ts';
import type { Row } from './cells.ts';
import { addGrid, gridOf } from './grid.ts';
import { findHeader, findHeaderUnlessList } from './headers.ts';
import { type Layout, oneLine } from './layout.ts';
import { withoutText } from './omissions.ts';

/** Gives each heading and paragraph its place. */
interface Places {
  startSection(title: string): Place;
  next(): Place;
  /** That of the last paragraph. */
  current(): Place;
}

function bySection(): Places {
  let place: Place = {};
  return {
    startSection(section) {
      place = { section };
      return place;
    },
    next() {
      place = { ...place, paragraph: (place.paragraph ?? 0) + 1 };
      return place;
    },
    current: () => place,
  };
}

const allAt = (place: Place): Places => ({ startSection: () => place, next: () => place, current: () => place });

function headerOf({ rows, hasHeader }: TableBlock): Row | undefined {
  return hasHeader ? (findHeader(rows) ?? rows[0]) : findHeaderUnlessList(rows);
}

function addTable(layout: Layout, table: TableBlock, places: Places): void {
  if (!table.rows.length) return;
  const placeOfRow = new Map(table.rows.map((row) => [row, places.next()]));
  const grid = gridOf(`Table ${layout.tables.length + 1}`, table.rows, (row) => placeOfRow.get(row) ?? {});
  addGrid(layout, grid, table.rows, headerOf(table));
}

function addParagraph(layout: Layout, { text, level, isItem }: Paragraph, places: Places): void {
  const line = oneLine(text);
  if (!line) return;
  if (level) layout.addHeading(line, level, places.startSection(line));
  else layout.addParagraph(isItem ? `- ${line}` : line, places.next());
}

function addBlocks(layout: Layout, blocks: Block[], places: Places): void {
  for (const block of blocks) {
    if (block.kind === 'paragraph') addParagraph(layout, block, places);
    else if (block.kind === 'table') addTable(layout, block, places);
    else if (!block.label) addBlocks(layout, block.blocks, places);
    else if (flatten(block.blocks)) layout.addParagraph(`${block.label}: ${flatten(block.blocks)}`, places.current());
  }
}

/** A footnote or comment follows its paragraph, and has that paragraph's place. A table's row counts as a paragraph. */
export function addSections(layout: Layout, blocks: Block[]): void {
  addBlocks(layout, blocks, bySection());
}

/** Text from outside the body, such as page headers, under a heading of its own. Each text is given once. */
export function sectionOf(title: string, texts: string[]): Block[] {
  const distinct = [...new Set(texts)].filter((text) => /\p{L}/u.test(text));
  if (!distinct.length) return [];
  return [
    { kind: 'paragraph', text: title, level: 1 },
    ...distinct.map((text): Block => ({ kind: 'paragraph', text })),
  ];
}

export function addSlides(layout: Layout, slides: Block[][]): void {
  const blank: number[] = [];
  for (const [index, blocks] of slides.entries()) {
    const place = { slide: index + 1 };
    const title = flatten(blocks.filter(({ kind }) => kind === 'title'));
    const body = blocks.filter(({ kind }) => kind !== 'title');
    const hasBody = flatten(body) !== '';
    if (!title && !hasBody) {
      blank.push(place.slide);
      continue;
    }
    layout.addBreak();
    // A title with nothing under it is what the slide says.
    if (title && hasBody) layout.addHeading(title, 1, place);
    else layout.addParagraph(title, place);
    addBlocks(layout, body, allAt(place));
  }
  layout.omissions.push(...withoutText('Slide', blank));
}
