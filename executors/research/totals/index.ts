/** Totals over a table. A model only says which to compute, and the verifier computes each again. */
import type { Citation, Total } from '../../../schemas/index.ts';
import { numbersIn, readingsOf } from '../../shared/amounts.ts';
import { some } from '../../shared/check.ts';
import type { Document, Table } from '../types.ts';
import { readColumn } from './cells.ts';
import { cellsOf, comparable, describeCondition, testCondition, Uncomputable } from './conditions.ts';
import { findTotalRows, type TotalRows } from './total-rows.ts';

/** An average has this many more decimals than the numbers that it is of. */
const EXTRA_DECIMALS = 2;
const MAX_DECIMALS = 6;
const SIGNIFICANT_DIGITS = 14;

export type TotalRequest = Omit<Total, 'value'>;

const OPERATIONS: Record<Exclude<Total['operation'], 'count'>, (values: number[]) => number> = {
  sum: (values) => values.reduce((total, value) => total + value, 0),
  average: (values) => OPERATIONS.sum(values) / values.length,
  minimum: (values) => values.reduce((least, value) => Math.min(least, value)),
  maximum: (values) => values.reduce((most, value) => Math.max(most, value)),
};

/** A sheet's formula may give a number with noise in its last digits, which are not counted. */
function decimalsOf(value: number): number {
  const [digits = '', exponent] = Number(value.toPrecision(SIGNIFICANT_DIGITS)).toExponential().split('e');
  return Math.min(MAX_DECIMALS, (digits.split('.')[1]?.length ?? 0) - Number(exponent));
}

/** Binary fractions do not add up exactly: 0.1 and 0.2 make 0.30000000000000004. */
function withoutNoise(value: number, numbers: number[]): number {
  const decimals = numbers.reduce((most, each) => Math.max(most, decimalsOf(each)), 0);
  return Number(value.toFixed(decimals + EXTRA_DECIMALS)) || 0;
}

const rowsInWords = (count: number): string => (count === 1 ? '1 row' : `${count} rows`);

/** Finding them takes a pass over every cell, and one table may have many totals computed. */
const totalRowsByTable = new WeakMap<Table, TotalRows>();

function totalRowsOf(table: Table): TotalRows {
  const found = totalRowsByTable.get(table) ?? findTotalRows(table);
  totalRowsByTable.set(table, found);
  return found;
}

/** The rows that meet the conditions, by their indexes, and apart from them those that are the table's own totals. */
export function selectRows(table: Table, { where = [] }: Pick<Total, 'where'>): { rows: number[]; totals: number[] } {
  const tests = where.map((condition) => testCondition(table, condition));
  const meeting = [...table.rows.keys()].filter((index) => tests.every((test) => test[index]));
  const { certain } = totalRowsOf(table);
  return { rows: meeting.filter((row) => !certain.has(row)), totals: meeting.filter((row) => certain.has(row)) };
}

/** A sentence, or none if there are no rows. */
function remarkOn(table: Table, rows: number[], remark: string): string[] {
  if (!rows.length) return [];
  const numbers = rows.map((index) => String(table.rows[index]?.place.row ?? index + 2));
  return [`${remark}: ${rows.length === 1 ? 'row' : 'rows'} ${some(numbers)}.`];
}

interface Computed {
  value: number;
  /** What the value is, such as "The sum of Amount over 3 rows". */
  subject: string;
  unit?: string;
  leftOut: string[];
}

function aggregate(table: Table, rows: number[], { operation, column }: TotalRequest): Computed {
  if (operation === 'count') return { value: rows.length, subject: 'The number of rows', leftOut: [] };
  if (!column) throw new Uncomputable(`Say which column the ${operation} is of.`);
  const cells = cellsOf(table, column);
  const { values, units } = readColumn(cells);
  const numbers = rows.flatMap((row) => values[row] ?? []);
  if (!numbers.length) throw new Uncomputable(`No row that meets the conditions has a number in ${column}.`);
  const [unit, ...otherUnits] = new Set(rows.flatMap((row) => units[row] || []));
  if (otherUnits.length)
    throw new Uncomputable(`${column} mixes ${some([`${unit}`, ...otherUnits])}. Total each apart.`);
  const withoutNumber = rows.filter((row) => values[row] === undefined && comparable(cells[row] ?? ''));
  return {
    value: withoutNoise(OPERATIONS[operation](numbers), numbers),
    subject: `The ${operation} of ${column} over ${rowsInWords(numbers.length)}`,
    unit,
    leftOut: remarkOn(table, withoutNumber, 'Left out, as holding no number'),
  };
}

/** Its quote is a sentence that states the total. It throws an `Uncomputable`. */
export function computeTotal(source: string, table: Table, request: TotalRequest): Citation & { total: Total } {
  const { rows, totals } = selectRows(table, request);
  const { value, subject, unit, leftOut } = aggregate(table, rows, request);
  const conditions = request.where?.length ? ` where ${request.where.map(describeCondition).join(' and ')}` : '';
  const statement = `${subject}${conditions} is ${value}${unit ? ` ${unit}` : ''}.`;
  const doubtful = rows.filter((row) => totalRowsOf(table).doubtful.has(row));
  const quote = [
    statement,
    ...remarkOn(table, totals, 'Left out, as a total already'),
    ...leftOut,
    ...remarkOn(table, doubtful, 'Counted, although labelled like a total'),
  ].join(' ');
  const { sheet, attachment, slide, section } = table.rows[0]?.place ?? {};
  return { source, quote, sheet, attachment, slide, section, total: { ...request, value } };
}

export function findTable({ tables }: Document, name: string): Table | undefined {
  return tables?.().find((table) => table.name === name);
}

/** Whether the text gives the value, in any country's way, and perhaps rounded to no fewer than its whole digits. */
export function statesValue(text: string, value: number): boolean {
  return numbersIn(text)
    .flatMap(readingsOf)
    .some((stated) => {
      const decimals = String(stated).split('.')[1]?.length ?? 0;
      return Math.abs(stated - Math.abs(value)) <= 0.5 * 10 ** -decimals + Number.EPSILON * stated;
    });
}
