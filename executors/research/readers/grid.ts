/** Writes each row of a sheet, a CSV file or a document's table to stand alone, and gives the rows as tables. */
import { countUpTo } from '../sorted.ts';
import type { Place, Table } from '../types.ts';
import { cellValue, isFilled, labelOf, type Row, textOf } from './cells.ts';
import { findHeader } from './headers.ts';
import { type Layout, oneLine } from './layout.ts';
import { isDataIn, type Section, sectionsDownTo, TableSplitter } from './stacked-tables.ts';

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

/** Empty columns are left out. One that has no label is named by its letter. */
function tableOf(grid: Grid, name: string, header: Row | undefined, rows: Row[]): Table {
  const used = new Set<number>();
  for (const { cells } of header ? [header, ...rows] : rows) {
    cells.forEach((cell, column) => {
      if (isFilled(cell)) used.add(column);
    });
  }
  const columns = [...used].sort((a, b) => a - b);
  const valueAt = ({ cells }: Row, column: number): string | number => {
    const value = cellValue(cells[column]);
    return typeof value === 'number' ? value : oneLine(value);
  };
  return {
    name,
    header: columns.map((column) => labelOf(header?.cells[column]) || `Column ${columnLetters(column)}`),
    rows: rows.map((row) => ({ place: grid.placeOf(row), cells: columns.map((column) => valueAt(row, column)) })),
  };
}

/** If there are several, each is named by its rows: "Costs, rows 7 to 12". */
function tablesOf(grid: Grid, sections: Section[]): Table[] {
  const parts = sections.map((section) => ({ section, rows: [] as Row[] }));
  grid.forEachRow((row) => {
    const part = parts[countUpTo(sections, ({ start }) => start <= row.number) - 1];
    if (part && isDataIn(part.section, row)) part.rows.push(row);
  });
  return parts.map(({ section: { header }, rows }) => {
    const first = header ?? rows[0];
    const last = rows.at(-1) ?? first;
    const name = parts.length === 1 ? grid.name : `${grid.name}, rows ${first?.number} to ${last?.number}`;
    return tableOf(grid, name, header, rows);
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
