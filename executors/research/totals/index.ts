/** Totals over a table. A model only says which to compute, and the verifier computes each again. */
import type { Citation, Total } from '../../../schemas/index.ts';
import { some } from '../../shared/check.ts';
import type { Table } from '../types.ts';
import { isCurrency } from './amounts.ts';
import { columnNamed, indexOfColumn, Uncomputable } from './columns.ts';
import { describeCondition, testCondition } from './conditions.ts';
import { findTotalRows } from './total-rows.ts';

const CURRENCY_CODES: Record<string, string> = { '€': 'EUR', '£': 'GBP', $: 'USD', '₹': 'INR' };
/** An average has this many more decimals than the numbers that it is of. */
const EXTRA_DECIMALS = 2;
/** Counted from the first digit that is not 0, if the number is less than 1. */
const MAX_DECIMALS = 6;
/** `toFixed` takes no more than 100. */
const SMALLEST_EXPONENT = -80;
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
  const [digits = '', power] = Number(value.toPrecision(SIGNIFICANT_DIGITS)).toExponential().split('e');
  const exponent = Math.max(SMALLEST_EXPONENT, Number(power));
  const leadingZeros = Math.max(0, -exponent - 1);
  return Math.min(leadingZeros + MAX_DECIMALS, (digits.split('.')[1]?.length ?? 0) - exponent);
}

/** Binary fractions do not add up exactly: 0.1 and 0.2 make 0.30000000000000004. */
function writeFigure(value: number, numbers: number[], operation: Total['operation']): string {
  const most = numbers.reduce((decimals, each) => Math.max(decimals, decimalsOf(each)), 0);
  // A column of prices may have no cell that ends in a cent other than 0.
  const decimals = most === 1 ? 2 : most;
  const rounded = Number(value.toFixed(operation === 'average' ? decimals + EXTRA_DECIMALS : decimals)) || 0;
  return rounded.toFixed(Math.max(decimals, decimalsOf(rounded)));
}

const rowsInWords = (count: number): string => (count === 1 ? '1 row' : `${count} rows`);

/** Rows by their indexes in the table. */
interface Selection {
  /** They meet the conditions, and are counted. */
  rows: number[];
  /** Of those, the ones that may be the table's own totals. */
  doubtful: number[];
  /** They meet the conditions, but are the table's own totals. */
  totals: number[];
  /** A condition could not be tested on them. */
  unclear: number[];
}

export function selectRows(table: Table, { where = [], column, operation }: TotalRequest): Selection {
  const tests = where.map((condition) => testCondition(table, condition));
  const summed = column && operation !== 'count' ? indexOfColumn(table, column) : undefined;
  const { certain, doubtful } = findTotalRows(table, summed);
  const selection: Selection = { rows: [], doubtful: [], totals: [], unclear: [] };
  for (const row of table.rows.keys()) {
    if (tests.some((test) => test[row] === false)) continue;
    if (certain.has(row)) selection.totals.push(row);
    else if (tests.some((test) => test[row] === undefined)) selection.unclear.push(row);
    else selection.rows.push(row);
  }
  return { ...selection, doubtful: selection.rows.filter((row) => doubtful.has(row)) };
}

/** A sentence, or none if there are no rows. */
function remarkOn(table: Table, rows: number[], remark: string): string[] {
  if (!rows.length) return [];
  const numbers = rows.map((index) => String(table.rows[index]?.place.row ?? index + 2));
  return [`${remark}: ${rows.length === 1 ? 'row' : 'rows'} ${some(numbers)}.`];
}

interface Aggregate {
  figure: string;
  /** What the value is, such as "The sum of Amount over 3 rows". */
  subject: string;
  unit?: string;
  leftOut: string[];
}

/** "Hours" is "hour" and "$ USD" is "$", but "Mb" is not "MB". */
function sameUnitAs(unit: string): string {
  const words = new Set(unit.split(' ').map((word) => CURRENCY_CODES[word] ?? word));
  return [...words]
    .join(' ')
    .replace(/B$/, 'byte')
    .toLowerCase()
    .replace(/(?<=..)s$/, '');
}

/** A currency may be written on only some cells. Anything else, such as the k of 5k, changes what a number means. */
function requireOneUnit(units: string[], column: string): string | undefined {
  const spellings = [...new Set(units)];
  const distinct = [...new Map(spellings.map((unit) => [sameUnitAs(unit), unit])).values()];
  const [unit, other] = distinct.filter(Boolean);
  if (!other && (!unit || distinct.length === 1 || isCurrency(unit))) return unit;
  throw new Uncomputable(`${column} mixes ${some(distinct.map((each) => each || 'plain numbers'))}. Total each apart.`);
}

function aggregate(table: Table, rows: number[], { operation, column }: TotalRequest): Aggregate {
  if (operation === 'count') return { figure: `${rows.length}`, subject: 'The number of rows', leftOut: [] };
  if (!column) throw new Uncomputable(`Say which column the ${operation} is of.`);
  const { cells, values, units } = columnNamed(table, column);
  const numbers = rows.flatMap((row) => values[row] ?? []);
  if (!numbers.length) throw new Uncomputable(`No row that meets the conditions has a number in ${column}.`);
  const unit = requireOneUnit(
    rows.flatMap((row) => (values[row] === undefined ? [] : (units[row] ?? ''))),
    column,
  );
  const withoutNumber = rows.filter((row) => values[row] === undefined && cells[row] !== '');
  return {
    figure: writeFigure(OPERATIONS[operation](numbers), numbers, operation),
    subject: `The ${operation} of ${column} over ${rowsInWords(numbers.length)}`,
    unit,
    leftOut: remarkOn(table, withoutNumber, 'Left out, as holding no number'),
  };
}

interface ComputedTotal {
  /** Its quote is a sentence that states the total. */
  citation: Citation & { total: Total };
  /** It counts a row that may be one of the table's own totals, in which case the figure is far out. */
  isDoubtful: boolean;
}

/** It throws an `Uncomputable`. */
export function computeTotal(source: string, table: Table, request: TotalRequest): ComputedTotal {
  const { rows, doubtful, totals, unclear } = selectRows(table, request);
  const { figure, subject, unit, leftOut } = aggregate(table, rows, request);
  const conditions = request.where?.length ? ` where ${request.where.map(describeCondition).join(' and ')}` : '';
  const statement = `${subject}${conditions} is ${figure}${unit ? ` ${unit}` : ''}.`;
  const quote = [
    statement,
    ...remarkOn(table, totals, 'Left out, as a total already'),
    ...leftOut,
    ...remarkOn(table, unclear, 'Left out, as not clearly in the range'),
    ...remarkOn(table, doubtful, 'Counted, although it may be a total'),
  ].join(' ');
  const { sheet, attachment, slide, section } = table.rows[0]?.place ?? {};
  const total = { ...request, value: Number(figure) };
  return { citation: { source, quote, sheet, attachment, slide, section, total }, isDoubtful: doubtful.length > 0 };
}
