/** Totals over a table. A model only says which to compute, and the verifier computes each again. */
import type { Citation, Total } from '../../../schemas/index.ts';
import { numbersIn, readingsOf } from '../../shared/amounts.ts';
import { some } from '../../shared/check.ts';
import type { Document, Table } from '../types.ts';
import { readColumn } from './cells.ts';
import { cellsOf, comparable, describeCondition, testCondition, Uncomputable } from './conditions.ts';

/** A double holds about 16 digits, and the last of them are the noise of adding binary fractions. */
const SIGNIFICANT_DIGITS = 13;

/** A cell by which a table marks a row as the total of others. To count that row would count them twice. */
const TOTAL_LABEL =
  /^(?:(?:grand |sub[- ]?|sous-)?totals?(?:[ :].{0,30})?|.{1,30} (?:sub)?total|sum|totaal|totale|(?:zwischen|gesamt)?summe|gesamt|insgesamt|suma|summa|razem|toplam|итого|всего|合计|总计|小计|合計|小計|합계):?$/u;

export type TotalRequest = Omit<Total, 'value'>;

const OPERATIONS: Record<Exclude<Total['operation'], 'count'>, (values: number[]) => number> = {
  sum: (values) => values.reduce((total, value) => total + value, 0),
  average: (values) => OPERATIONS.sum(values) / values.length,
  minimum: (values) => values.reduce((least, value) => Math.min(least, value)),
  maximum: (values) => values.reduce((most, value) => Math.max(most, value)),
};

const rowsInWords = (count: number): string => (count === 1 ? '1 row' : `${count} rows`);

const isTotalRow = ({ cells }: Table['rows'][number]): boolean =>
  cells.some((cell) => typeof cell === 'string' && TOTAL_LABEL.test(comparable(cell)));

/** By their indexes in the table. */
export function selectRows(table: Table, { where = [] }: Pick<Total, 'where'>): { rows: number[]; totals: number[] } {
  const tests = where.map((condition) => testCondition(table, condition));
  const rows: number[] = [];
  const totals: number[] = [];
  for (const [index, row] of table.rows.entries()) {
    if (tests.every((test) => test[index])) (isTotalRow(row) ? totals : rows).push(index);
  }
  return { rows, totals };
}

function describeLeftOut(table: Table, rows: number[], reason: string): string[] {
  if (!rows.length) return [];
  const numbers = rows.map((index) => String(table.rows[index]?.place.row ?? index + 2));
  return [`Left out, ${reason}: ${rows.length === 1 ? 'row' : 'rows'} ${some(numbers)}.`];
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
    value: Number(
      OPERATIONS[operation](numbers)
        .toPrecision(SIGNIFICANT_DIGITS)
        .replace(/^.*e-(?:[89]|\d\d+)$/, '0'),
    ),
    subject: `The ${operation} of ${column} over ${rowsInWords(numbers.length)}`,
    unit,
    leftOut: describeLeftOut(table, withoutNumber, 'as holding no number'),
  };
}

/** Its quote is a sentence that states the total. It throws an `Uncomputable`. */
export function computeTotal(source: string, table: Table, request: TotalRequest): Citation & { total: Total } {
  const { rows, totals } = selectRows(table, request);
  const { value, subject, unit, leftOut } = aggregate(table, rows, request);
  const conditions = request.where?.length ? ` where ${request.where.map(describeCondition).join(' and ')}` : '';
  const statement = `${subject}${conditions} is ${value}${unit ? ` ${unit}` : ''}.`;
  const quote = [statement, ...describeLeftOut(table, totals, 'as a total already'), ...leftOut].join(' ');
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
