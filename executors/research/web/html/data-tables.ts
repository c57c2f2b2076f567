/** Reads a table that has a header row as data. Any other may be there only to lay the page out. */
import { decimalMarkOf, readingsOf } from '../../../shared/amounts.ts';
import { childElementsOf, type Element, elementsIn, type Node } from '../../../shared/markup/tree.ts';
import { isRepeatedWhenMerged } from '../../readers/cells.ts';
import { countIn } from '../../readers/xml.ts';
import type { Table } from '../../types.ts';

const MAX_COLUMNS = 200;
/** A header is repeated in every row, so a long one is not taken for a header. */
const MAX_HEADER_LENGTH = 200;
/** A longer cell that spans rows is given only in its first. */
const MAX_REPEATED_LENGTH = 200;
/** A cell that holds one of these is a part of the page, and not a value. */
const STRUCTURE = /^(table|h[1-3]|pre|article|section|nav)$/;

interface Page {
  hidden: Set<Node>;
  textOf(element: Element): string;
}

interface GridCell {
  text: string;
  /** How many rows it is in, from this one down. */
  rowsLeft: number;
}

interface Row {
  element: Element;
  /** One for each column. */
  cells: string[];
  /** It is one cell across the columns, such as the name of a group of rows. */
  isNote: boolean;
}

export interface DataTable {
  caption?: Element;
  header: string[];
  headerRows: Element[];
  rows: Row[];
}

const cellsOf = (row: Element, { hidden }: Page): Element[] =>
  childElementsOf(row).filter((cell) => /^t[dh]$/.test(cell.name) && !hidden.has(cell));

function isHeaderRow(row: Element, page: Page): boolean {
  const { parent } = row;
  if (parent && 'name' in parent && parent.name === 'thead') return true;
  const isBold = (cell: Element): boolean =>
    elementsIn(cell).some((inner) => /^(b|strong)$/.test(inner.name) && page.textOf(inner) === page.textOf(cell));
  const filled = cellsOf(row, page).filter((cell) => page.textOf(cell));
  return filled.length > 0 && filled.every((cell) => cell.name === 'th' || isBold(cell));
}

/** A cell that spans columns is in each of them only if it is in the header. */
function spreadOverColumns(cell: Element, isHeader: boolean, page: Page): GridCell[] {
  const text = page.textOf(cell);
  const rowsLeft = countIn(cell.attribs.rowspan);
  const length = Math.min(countIn(cell.attribs.colspan), MAX_COLUMNS);
  return Array.from({ length }, (_, offset) => ({ text: offset === 0 || isHeader ? text : '', rowsLeft }));
}

/** What a cell leaves in the row below it. */
function carryDown(cell: GridCell | undefined): GridCell | undefined {
  if (!cell || cell.rowsLeft === 1) return undefined;
  const isRepeated = cell.text.length <= MAX_REPEATED_LENGTH && isRepeatedWhenMerged(cell.text);
  return { text: isRepeated ? cell.text : '', rowsLeft: cell.rowsLeft - 1 };
}

/** Undefined if there are too many columns. */
function fillGrid(elements: Element[], headerCount: number, page: Page): Row[] | undefined {
  const rows: Row[] = [];
  let columns: (GridCell | undefined)[] = [];
  for (const [index, element] of elements.entries()) {
    columns = columns.map(carryDown);
    const own = cellsOf(element, page);
    const isNote = own.length === 1 && countIn(own[0]?.attribs.colspan) > 1 && !columns.some(Boolean);
    let column = 0;
    for (const cell of own.flatMap((each) => spreadOverColumns(each, index < headerCount && !isNote, page))) {
      while (columns[column]) column++;
      columns[column] = cell;
    }
    if (columns.length > MAX_COLUMNS) return undefined;
    rows.push({ element, isNote, cells: columns.map((cell) => cell?.text ?? '') });
  }
  return rows;
}

/** A column under several header rows is named by all of them, as in "2026 Spring". */
function joinHeaderRows(rows: Row[]): string[] {
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, column) => {
    const names = new Set(rows.map(({ cells }) => cells[column]));
    return [...names].filter(Boolean).join(' ');
  });
}

/** Whether its rows and its caption hold all of its text, which they may not if its tags are badly nested. */
function isWellFormed(table: Element, parts: Element[], page: Page): boolean {
  const lengthOf = (element: Element): number => page.textOf(element).replaceAll(' ', '').length;
  return lengthOf(table) === parts.reduce((sum, part) => sum + lengthOf(part), 0);
}

/** Undefined if it is not a table of data. */
export function readDataTable(table: Element, page: Page): DataTable | undefined {
  if (/^(presentation|none)$/.test(table.attribs.role ?? '')) return undefined;
  const inner = elementsIn(table, page.hidden);
  if (inner.some(({ name }) => STRUCTURE.test(name))) return undefined;
  const elements = inner.filter(({ name }) => name === 'tr');
  const headerCount = elements.findIndex((row) => !isHeaderRow(row, page));
  if (headerCount < 1) return undefined;
  const grid = fillGrid(elements, headerCount, page) ?? [];
  const headerRows = grid.slice(0, headerCount).filter(({ isNote }) => !isNote);
  const header = joinHeaderRows(headerRows);
  if (header.length < 2 || header.some(({ length }) => length > MAX_HEADER_LENGTH)) return undefined;

  const caption = inner.find(({ name }) => name === 'caption');
  const cells = elements.flatMap((row) => cellsOf(row, page));
  if (!isWellFormed(table, caption ? [caption, ...cells] : cells, page)) return undefined;
  const rows = grid.filter(({ cells, isNote }, index) => (isNote || index >= headerCount) && cells.some(Boolean));
  return { caption, header, headerRows: headerRows.map(({ element }) => element), rows };
}

export function formatRow(header: string[], cells: string[]): string {
  const labelled = cells.map((cell, column) => (cell && header[column] ? `${header[column]}: ${cell}` : cell));
  return labelled.filter(Boolean).join(' | ');
}

/** A cell stays text if it is a code such as 007, or is more than a number. `decimalMark` settles "1.299". */
function cellValue(cell: string, decimalMark: string): string | number {
  const [, minus, digits] = /^([-−])?((?!0\d)\d[\d.,'’ ]{0,17})$/.exec(cell) ?? [];
  if (!digits || / (?!\d{3}(?!\d))/.test(digits)) return cell;
  const readings = readingsOf(digits);
  const value = digits.includes(decimalMark) ? readings.at(-1) : readings[0];
  if (value === undefined || value > Number.MAX_SAFE_INTEGER) return cell;
  return minus ? -value : value;
}

/** Gives each row a cell for each column, and numbers as they are read in `language`. */
export function withNumbers({ name, header, rows }: Table, language: string | undefined): Table {
  const decimalMark = decimalMarkOf(language) ?? '.';
  const convert = (cells: (string | number)[]): (string | number)[] =>
    header.map((_, column) => cellValue(String(cells[column] ?? ''), decimalMark));
  return { name, header, rows: rows.map(({ place, cells }) => ({ place, cells: convert(cells) })) };
}
