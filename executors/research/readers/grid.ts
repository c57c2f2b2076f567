/** Rows of cells, from a sheet, a CSV file or a document's table: finds the header, and writes each row to stand alone. */
import type { Place, Table } from '../types.ts';
import { type Layout, oneLine } from './layout.ts';

/** What a person sees, and the value behind it if that differs: a number, or the text without its comment. */
export type Cell = string | { text: string; value: string | number };

export interface Row {
  /** As a spreadsheet program numbers it. */
  number: number;
  /** By column. It may have holes. */
  cells: Cell[];
}

export interface Grid {
  name: string;
  /** Visits the rows that are not empty. It can be called again, so a large file's rows need not be kept. */
  forEachRow(visit: (row: Row) => void): void;
  placeOf(row: Row): Place;
}

export const HEADER_SEARCH_ROWS = 30;
const MAX_DETAIL_ROWS = 12;
const FIGURE = /^[^\p{L}]*\d[^\p{L}]*$/u;
const YEAR = /^(19|20)\d\d$/;

export const textOf = (cell: Cell = ''): string => (typeof cell === 'string' ? cell : cell.text);
const cellValue = (cell: Cell = ''): string | number => (typeof cell === 'string' ? cell : cell.value);
const labelOf = (cell?: Cell): string => oneLine(String(cellValue(cell)));
export const isFigure = (cell?: Cell): boolean => FIGURE.test(labelOf(cell));
export const isFilled = (cell: Cell): boolean => textOf(cell).trim() !== '';

/** Words that are merged down several rows belong to each. An amount does not, or it would be added up twice. */
export const isRepeatedWhenMerged = (cell: Cell): boolean =>
  isFilled(cell) && typeof cellValue(cell) === 'string' && !isFigure(cell);

/** A cell that is merged across columns is in the first of them only. */
const widthOf = ({ cells }: Row): number => cells.filter(isFilled).length;

/** Columns are headed by words, or by a series of years or dates. */
function looksLikeHeader({ cells }: Row): boolean {
  const labels = cells.filter(isFilled).map(labelOf);
  const figures = labels.filter(isFigure);
  const isPeriod = (label: string): boolean => YEAR.test(label) || /^\d+[-/]\d+|^\d+\.\d+\.\d+$/.test(label);
  if (!figures.length) return true;
  return figures.length > 1 && figures.every(isPeriod) && !isFigure(cells[0]);
}

/**
 * The header is the first row that is nearly as wide as the table, which passes over a title above it, and there is
 * none if that row holds figures. Rows of details, such as a date or an account, can be nearly as wide. So a full row
 * of words further down is preferred, if a gap sets it off or figures follow it.
 */
export function findHeader(firstRows: Row[]): Row | undefined {
  const rows = firstRows.slice(0, HEADER_SEARCH_ROWS);
  const widest = Math.max(...rows.map(widthOf));
  const fullIndex = rows.findIndex((row) => widthOf(row) === widest);
  const full = rows[fullIndex];
  const below = rows[fullIndex + 1];
  if (full && below && fullIndex <= MAX_DETAIL_ROWS && looksLikeHeader(full)) {
    const isSetOff = rows[fullIndex - 1]?.number !== full.number - 1;
    if (isSetOff || !looksLikeHeader(below)) return full;
  }
  const first = rows.find((row) => widthOf(row) > widest / 2);
  return first && rows.length > 1 && looksLikeHeader(first) ? first : undefined;
}

function describeRow({ cells }: Row, labels: string[]): string {
  const parts: string[] = [];
  cells.forEach((cell, column) => {
    if (isFilled(cell)) parts.push(labels[column] ? `${labels[column]}: ${textOf(cell)}` : textOf(cell));
  });
  return parts.join(' | ');
}

/** 0 is "A", and 26 is "AA". */
function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}

/** Empty columns are left out. One that has no label is named by its letter. */
function tableOf(grid: Grid, header: Row | undefined): Table {
  const rows: Row[] = [];
  const used = new Set<number>();
  grid.forEachRow((row) => {
    if (header && row.number < header.number) return;
    row.cells.forEach((cell, column) => {
      if (isFilled(cell)) used.add(column);
    });
    if (row.number !== header?.number) rows.push(row);
  });
  const columns = [...used].sort((a, b) => a - b);
  const valueAt = ({ cells }: Row, column: number): string | number => {
    const value = cellValue(cells[column]);
    return typeof value === 'number' ? value : oneLine(value);
  };
  return {
    name: grid.name,
    header: columns.map((column) => labelOf(header?.cells[column]) || `Column ${columnLetters(column)}`),
    rows: rows.map((row) => ({ place: grid.placeOf(row), cells: columns.map((column) => valueAt(row, column)) })),
  };
}

/** The header, and any rows above it, are written without labels. */
export function addGrid(layout: Layout, grid: Grid, header: Row | undefined): void {
  const labels = header?.cells.map(labelOf) ?? [];
  grid.forEachRow((row) => {
    if (layout.isFull) return;
    const isBelowHeader = header !== undefined && row.number > header.number;
    layout.addParagraph(describeRow(row, isBelowHeader ? labels : []), grid.placeOf(row));
  });
  layout.tables.push(() => tableOf(grid, header));
}

export function gridOf(name: string, rows: Row[], placeOf: Grid['placeOf']): Grid {
  return { name, forEachRow: (visit) => rows.forEach(visit), placeOf };
}

export function addSheet(layout: Layout, sheet: string, rows: Row[]): void {
  if (!rows.length) return;
  layout.addBreak();
  layout.addHeading(sheet, 1, { sheet });
  const grid = gridOf(sheet, rows, ({ number }) => ({ sheet, row: number }));
  addGrid(layout, grid, findHeader(rows));
}
