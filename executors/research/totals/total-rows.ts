/** Finds the rows that are a table's own totals. To count one would count the rows above it twice. */

import { memoise } from '../memoise.ts';
import type { Table } from '../types.ts';
import { columnOf, comparable } from './columns.ts';

const WORD =
  '(?:grand |sub[- ]?|sous-)?tota{1,2}l[set]?|(?:zwischen|end)?summe|(?:ins)?gesamt\\p{L}*|summ?a|razem|toplam|итого|всего|合计|总计|小计|合計|小計|합계';
const ONLY_LABEL = new RegExp(`^(?:${WORD}|sum|average|mean|durchschnitt):?$`, 'u');
/** As "Total for March" is, and also a shop named "Total Wine". */
const MAY_BE_LABEL = new RegExp(`^(?:${WORD}|sum)[ :].{0,30}$|^.{1,30} (?:${WORD}):?$`, 'u');
const LONGEST_LABEL = 60;

/** A labelled total may be of amounts that the table shows rounded. Any other must be right to the cent. */
const LABELLED_TOLERANCE = 0.001;
const CENT = 0.011;
/** A number can be the sum of a few others by chance, as 30 is of 10 and 20, and a small one of many. */
const TOO_MANY_FOR_CHANCE = 4;
const TOO_LARGE_FOR_CHANCE = 100;

type Row = Table['rows'][number];

/** By their indexes in the table. */
export interface TotalRows {
  certain: Set<number>;
  /** There is a sign that they are totals, but too little to leave them out. */
  doubtful: Set<number>;
}

/** Some rows of a column, which a total may be of. */
interface Run {
  sum: number;
  count: number;
}

const hasLabel = ({ cells }: Row, label: RegExp): boolean =>
  cells.some((cell) => typeof cell === 'string' && cell.length <= LONGEST_LABEL && label.test(comparable(cell)));

const filledCountOf = ({ cells }: Row): number => cells.filter((cell) => cell !== '').length;

/** What does not depend on the column. */
const signsOf = memoise(({ header, rows }: Table) => {
  const labelled = new Set<number>();
  let fewestFilled = header.length;
  for (const [index, row] of rows.entries()) {
    if (hasLabel(row, ONLY_LABEL) || hasLabel(row, MAY_BE_LABEL)) labelled.add(index);
    else if (index < rows.length - 1) fewestFilled = Math.min(fewestFilled, filledCountOf(row));
  }
  let lastOrdinary = rows.length - 1;
  while (labelled.has(lastOrdinary)) lastOrdinary--;
  return { labelled, fewestFilled, lastOrdinary };
});

function judgeLabelled(table: Table, index: number, value: number, runs: Run[]): keyof TotalRows {
  const { fewestFilled, lastOrdinary } = signsOf(table);
  const row = table.rows[index] as Row;
  const addsUp = runs.some(({ sum }) => sum !== 0 && Math.abs(value - sum) <= LABELLED_TOLERANCE * Math.abs(sum));
  const standsApart = index > lastOrdinary || filledCountOf(row) < fewestFilled;
  return addsUp || (standsApart && hasLabel(row, ONLY_LABEL)) ? 'certain' : 'doubtful';
}

/** A sheet's `=SUM(...)` often has no label at all, or one in any language. */
function judgeUnlabelled(table: Table, index: number, value: number, runs: Run[]): keyof TotalRows | undefined {
  const summed = runs.findLast(({ sum, count }) => count > 1 && sum !== 0 && Math.abs(value - sum) < CENT);
  if (!summed) return undefined;
  const { cells } = table.rows[index] as Row;
  const above = table.rows[index - 1]?.cells ?? [];
  const labelColumn = above.findIndex((cell) => /\p{L}/u.test(`${cell}`) && !/\d/.test(`${cell}`));
  const hasOnlyFigures = cells.every((cell) => cell === '' || /\d/.test(`${cell}`));
  if (cells[labelColumn] === '' && hasOnlyFigures) return 'certain';
  if (index < signsOf(table).lastOrdinary) return undefined;
  const isBeyondChance = summed.count >= TOO_MANY_FOR_CHANCE && Math.abs(value) >= TOO_LARGE_FOR_CHANCE;
  return isBeyondChance ? 'certain' : 'doubtful';
}

function findInColumn(table: Table, column: number): TotalRows {
  const found: TotalRows = { certain: new Set(), doubtful: new Set() };
  const { labelled } = signsOf(table);
  const { values } = columnOf(table, column);
  // A total may also stand above its rows.
  const unlabelled = {
    sum: values.reduce<number>((sum, value = 0, row) => (labelled.has(row) ? sum : sum + value), 0),
    count: 0,
  };
  const inAll: Run = { sum: 0, count: 0 };
  let sinceLast: Run = { sum: 0, count: 0 };
  for (const [index, value] of values.entries()) {
    if (value === undefined) continue;
    const judge = labelled.has(index) ? judgeLabelled : judgeUnlabelled;
    const kind = judge(table, index, value, [unlabelled, sinceLast, inAll]);
    if (kind) found[kind].add(index);
    if (kind === 'certain') {
      sinceLast = { sum: 0, count: 0 };
      continue;
    }
    for (const run of [sinceLast, inAll]) {
      run.sum += value;
      run.count++;
    }
  }
  return found;
}

const foundByColumn = memoise((_: Table) => new Map<number | undefined, TotalRows>());

/** With no column, as for a count, a row is a total if it is one in any. */
export function findTotalRows(table: Table, column?: number): TotalRows {
  const known = foundByColumn(table).get(column);
  if (known) return known;
  const each = (column === undefined ? [...table.header.keys()] : [column]).map((one) => findInColumn(table, one));
  const certain = new Set(each.flatMap((found) => [...found.certain]));
  const doubtful = new Set(each.flatMap((found) => [...found.doubtful]).filter((row) => !certain.has(row)));
  foundByColumn(table).set(column, { certain, doubtful });
  return { certain, doubtful };
}
