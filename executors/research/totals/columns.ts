/** A document's tables and their columns. Each is worked out once, since one answer may have many totals over it. */
import { memoise } from '../memoise.ts';
import type { Document, Table } from '../types.ts';
import { type Amounts, type Cell, readAmounts } from './amounts.ts';
import { readDates } from './dates.ts';

/** Its message says why, in words that let a model ask again. */
export class Uncomputable extends Error {}

export const comparable = (cell: Cell): string => String(cell).normalize('NFKC').trim().toLowerCase();

const buildOnce = memoise((build: () => Table[]) => build());

/** The copies of one parsed document share their tables, which for a large file take much memory. */
export const tablesOf = ({ tables }: Document): Table[] => (tables ? buildOnce(tables) : []);

/** Each of its lists has one entry for each row. */
export class Column {
  private amounts?: Amounts;
  private comparables?: string[];
  private isoDates?: (string | undefined)[];

  constructor(readonly cells: Cell[]) {}

  get values(): Amounts['values'] {
    this.amounts ??= readAmounts(this.cells);
    return this.amounts.values;
  }

  get units(): Amounts['units'] {
    this.amounts ??= readAmounts(this.cells);
    return this.amounts.units;
  }

  get texts(): string[] {
    this.comparables ??= this.cells.map(comparable);
    return this.comparables;
  }

  get dates(): (string | undefined)[] {
    this.isoDates ??= readDates(this.cells.map(String));
    return this.isoDates;
  }
}

const columnsOf = memoise((_: Table) => new Map<number, Column>());

export function columnOf(table: Table, index: number): Column {
  const column = columnsOf(table).get(index) ?? new Column(table.rows.map(({ cells }) => cells[index] ?? ''));
  columnsOf(table).set(index, column);
  return column;
}

/** It throws an `Uncomputable` if there is no such column. */
export function indexOfColumn({ header }: Table, name: string): number {
  const exact = header.indexOf(name);
  const index = exact >= 0 ? exact : header.map(comparable).indexOf(comparable(name));
  if (index < 0) throw new Uncomputable(`It has no column "${name}". It has: ${header.join(', ')}.`);
  return index;
}

export const columnNamed = (table: Table, name: string): Column => columnOf(table, indexOfColumn(table, name));
