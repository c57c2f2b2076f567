/** Chooses the rows of a table that a total is over. */
import type { TotalCondition } from '../../../schemas/index.ts';
import type { Table } from '../types.ts';
import { type Cell, readColumn } from './cells.ts';

const ISO_DATE = /^\d{4}-\d\d/;

/** Its message says why, in words that let a model ask again. */
export class Uncomputable extends Error {}

export const comparable = (cell: Cell): string => String(cell).normalize('NFKC').trim().toLowerCase();

/** One for each row. */
export function cellsOf({ header, rows }: Table, column: string): Cell[] {
  const exact = header.indexOf(column);
  const index = exact >= 0 ? exact : header.map(comparable).indexOf(comparable(column));
  if (index < 0) throw new Uncomputable(`It has no column "${column}". It has: ${header.join(', ')}.`);
  return rows.map(({ cells }) => cells[index] ?? '');
}

/** A bound such as "2026-03" takes in the whole of that month. */
function testDates(cells: Cell[], column: string, from = '', to?: string): boolean[] {
  const dates = cells.map((cell) => String(cell).trim());
  const written = dates.filter((date) => /\d/.test(date));
  const bounds = [from, to].filter(Boolean);
  const odd = [...bounds, ...written].find((date) => !ISO_DATE.test(date ?? ''));
  if (odd) throw new Uncomputable(`"${odd}" is no date like 2026-03-31, so ${column} has no order. Use "contains".`);
  return dates.map((date) => ISO_DATE.test(date) && date >= from && (!to || date.slice(0, to.length) <= to));
}

function testRange(cells: Cell[], { column, from, to }: TotalCondition): boolean[] {
  if (from === undefined && to === undefined) return cells.map(() => true);
  if (typeof from === 'string' || typeof to === 'string')
    return testDates(cells, column, from?.toString(), to?.toString());
  const { values } = readColumn(cells);
  return values.map((value) => value !== undefined && value >= (from ?? -Infinity) && value <= (to ?? Infinity));
}

/** For each row, whether it meets the condition. */
export function testCondition(table: Table, condition: TotalCondition): boolean[] {
  const { column, is, is_not, contains } = condition;
  const cells = cellsOf(table, column);
  const isInRange = testRange(cells, condition);
  return cells.map(comparable).map((text, row) => {
    if (is !== undefined && text !== comparable(is)) return false;
    if (is_not !== undefined && text === comparable(is_not)) return false;
    return isInRange[row] === true && text.includes(comparable(contains ?? ''));
  });
}

export function describeCondition({ column, is, is_not, contains, from, to }: TotalCondition): string {
  const parts = [
    is !== undefined && `is "${is}"`,
    is_not !== undefined && `is not "${is_not}"`,
    contains !== undefined && `contains "${contains}"`,
    from !== undefined && `is at least ${from}`,
    to !== undefined && `is at most ${to}`,
  ];
  return `${column} ${parts.filter(Boolean).join(' and ') || 'is anything'}`;
}
