/** Writes each row of a sheet, a CSV file or a document's table to stand alone, and gives the rows as tables. */
import { countUpTo } from '../sorted.ts';
import type { Place, Table } from '../types.ts';
import { type Cell, cellValue, isFilled, labelOf, type Row, textOf } from './cells.ts';
import { findHeader } from './headers.ts';
import { type Layout, oneLine } from './layout.ts';
import { isDataIn, type Section, sectionsDownTo, TableSplitter } from './stacked-tables.ts';

const MAX_POOLED_TEXTS = 100_000;

export interface Grid {
  name: string;
  /** Visits the rows that are not empty. It can be called again, so a large file's rows need not be kept. */
  forEachRow(visit: (row: Row) => void): void;
  placeOf(row: Row): Place;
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

/** Most columns repeat a few texts, and a large table would otherwise hold a copy of each in every row. */
function createTextPool(): (text: string) => string {
  const pool = new Map<string, string>();
  return (text) => {
    const known = pool.get(text);
    if (known === undefined && pool.size < MAX_POOLED_TEXTS) pool.set(text, text);
    return known ?? text;
  };
}

/** One section's rows, as they are gathered. */
interface Gathered {
  section: Section;
  /** Their cells are still by the grid's columns. */
  rows: Table['rows'];
  usedColumns: Set<number>;
  firstNumber?: number;
  lastNumber?: number;
}

function markUsedColumns({ cells }: Row, used: Set<number>): void {
  cells.forEach((cell, column) => {
    if (isFilled(cell)) used.add(column);
  });
}

/** Empty columns are left out. One that has no label is named by its letter. */
function tableOf(name: string, { section: { header }, rows, usedColumns }: Gathered): Table {
  if (header) markUsedColumns(header, usedColumns);
  const columns = [...usedColumns].sort((a, b) => a - b);
  for (const row of rows) {
    const { cells } = row;
    const isInPlace = cells.length === columns.length && columns.every((column) => column in cells);
    if (!isInPlace) row.cells = columns.map((column) => cells[column] ?? '');
  }
  const labels = columns.map((column) => labelOf(header?.cells[column]) || `Column ${columnLetters(column)}`);
  return { name, header: labels, rows };
}

/** If there are several, each is named by its rows: "Costs, rows 7 to 12". */
function tablesOf(grid: Grid, sections: Section[]): Table[] {
  const parts = sections.map((section): Gathered => ({ section, rows: [], usedColumns: new Set() }));
  const pooled = createTextPool();
  const valueIn = (cell: Cell): string | number => {
    const value = cellValue(cell);
    return typeof value === 'number' ? value : pooled(oneLine(value));
  };
  grid.forEachRow((row) => {
    const part = parts[countUpTo(sections, ({ start }) => start <= row.number) - 1];
    if (!part || !isDataIn(part.section, row)) return;
    part.rows.push({ place: grid.placeOf(row), cells: row.cells.map(valueIn) });
    markUsedColumns(row, part.usedColumns);
    part.firstNumber ??= row.number;
    part.lastNumber = row.number;
  });
  return parts.map((part) => {
    const first = part.section.header?.number ?? part.firstNumber;
    const name = parts.length === 1 ? grid.name : `${grid.name}, rows ${first} to ${part.lastNumber ?? first}`;
    return tableOf(name, part);
  });
}

/** `header` is one of `firstRows`. A header, and any titles above it, are written without labels. */
export function addGrid(layout: Layout, grid: Grid, firstRows: Row[], header: Row | undefined): void {
  const sections = sectionsDownTo(header, firstRows);
  let labels: string[] = [];
  const splitter = new TableSplitter(sections, (row, section) => {
    if (layout.isFull) return;
    const hasLabels = section.header !== undefined && isDataIn(section, row);
    layout.addParagraph(describeRow(row, hasLabels ? labels : []), grid.placeOf(row));
    if (row.number === section.header?.number) labels = row.cells.map(labelOf);
  });
  grid.forEachRow((row) => splitter.add(row));
  splitter.flush();
  layout.tables.push(() => tablesOf(grid, sections));
}

export function gridOf(name: string, rows: Row[], placeOf: Grid['placeOf']): Grid {
  return { name, forEachRow: (visit) => rows.forEach(visit), placeOf };
}

export function addSheet(layout: Layout, sheet: string, rows: Row[]): void {
  if (!rows.length) return;
  layout.addBreak();
  layout.addHeading(sheet, 1, { sheet });
  const grid = gridOf(sheet, rows, ({ number }) => ({ sheet, row: number }));
  addGrid(layout, grid, rows, findHeader(rows));
}
