/** Finds the rows that are a table's own totals. To count one would count the rows above it twice. */

import { memoise } from '../memoise.ts';
import type { Table } from '../types.ts';
import { isAmount } from './amounts.ts';
import { columnOf } from './columns.ts';
import { Run } from './runs.ts';

const WORD =
  '(?:grand |sub[- ]?|sous-)?tota{1,2}l[set]?|(?:zwischen|end)?summe|(?:ins)?gesamt\\p{L}*|summ?a|razem|toplam|итого|всего|合计|总计|小计|合計|小計|합계';
const ONLY_LABEL = new RegExp(`^(?:${WORD}|sum|average|mean|durchschnitt)[:：]?$`, 'iu');
/** As "Total for March" is, and also a shop named "Total Wine". */
const MAY_BE_LABEL = new RegExp(`^(?:${WORD}|sum)[ :：].{0,30}$|^.{1,30} (?:${WORD})[:：]?$`, 'iu');
const LONGEST_LABEL = 60;

/** A number in the middle of a column is often the sum of two above it by chance, as 30 is of 10 and 20. */
const LEAST_ROWS_FOR_DOUBT = 3;
/** Even uneven prices add up by chance, as 4.99 and 5.00 do, but seldom this many. */
const LEAST_ROWS_FOR_CERTAINTY = 4;

type Row = Table['rows'][number];

/** By their indexes in the table. */
interface TotalRows {
  certain: Set<number>;
  /** There is a sign that they are totals, but too little to leave them out. */
  doubtful: Set<number>;
}

/** A row that has a number in the column. */
interface Candidate {
  index: number;
  value: number;
  /** The rows that it could be the total of. */
  runs: Run[];
  /** Only rows that are labelled as totals have a number below it. */
  isLast: boolean;
  /** Those above it that are totals. */
  totalsAbove: Set<number>;
}

const hasLabel = ({ cells }: Row, label: RegExp): boolean =>
  cells.some((cell) => typeof cell === 'string' && cell.length <= LONGEST_LABEL && label.test(cell));

const filledCountOf = ({ cells }: Row): number => cells.filter((cell) => cell !== '').length;

/** What does not depend on the column. */
const signsOf = memoise(({ header, rows }: Table) => {
  const labelled = new Set<number>();
  let fewestFilled = header.length;
  for (const [index, row] of rows.entries()) {
    if (hasLabel(row, ONLY_LABEL) || hasLabel(row, MAY_BE_LABEL)) labelled.add(index);
    else if (index < rows.length - 1) fewestFilled = Math.min(fewestFilled, filledCountOf(row));
  }
  return { labelled, fewestFilled };
});

function judgeLabelled(table: Table, { index, value, runs, isLast }: Candidate): keyof TotalRows {
  const row = table.rows[index] as Row;
  if (runs.some((run) => run.isNear(value))) return 'certain';
  const standsApart = isLast || filledCountOf(row) < signsOf(table).fewestFilled;
  return standsApart && hasLabel(row, ONLY_LABEL) ? 'certain' : 'doubtful';
}

/** As a sheet's `=SUM(...)` often is: it has only numbers, and lacks what the other rows start with. */
function isBare({ rows }: Table, { index, totalsAbove }: Candidate): boolean {
  const row = rows[index] as Row;
  if (row.cells[0] !== '' || row.cells.some((cell) => cell !== '' && !isAmount(cell))) return false;
  let aboveIndex = index - 1;
  while (totalsAbove.has(aboveIndex)) aboveIndex--;
  const above = rows[aboveIndex];
  return above !== undefined && filledCountOf(above) > filledCountOf(row);
}

/** A total may have no label, or one in any words, such as "Q1". Its number is then the only sign. */
function judgeUnlabelled(table: Table, candidate: Candidate): keyof TotalRows | undefined {
  const { value, runs, isLast, totalsAbove } = candidate;
  const summed = runs.findLast((run) => run.addsUpTo(value));
  if (!summed) return undefined;
  if (isBare(table, candidate)) return summed.count > 1 || totalsAbove.size ? 'certain' : 'doubtful';
  if (summed.count === 1) return undefined;
  if (isLast) return summed.isUneven && summed.count >= LEAST_ROWS_FOR_CERTAINTY ? 'certain' : 'doubtful';
  const isUnlikely = summed.isUneven || (summed.count >= LEAST_ROWS_FOR_DOUBT && summed.hasOneSign);
  return isUnlikely ? 'doubtful' : undefined;
}

function findInColumn(table: Table, column: number): TotalRows {
  const found: TotalRows = { certain: new Set(), doubtful: new Set() };
  const { labelled } = signsOf(table);
  const { values } = columnOf(table, column);
  const first = values.findIndex((value) => value !== undefined);
  const last = values.findLastIndex((value, index) => value !== undefined && !labelled.has(index));
  // A total may also stand above its rows.
  const belowFirst = Run.of(values.filter((_, index) => index > first && !labelled.has(index)));

  const allAbove = new Run();
  let sinceTotal = new Run();
  for (const [index, value] of values.entries()) {
    if (value === undefined) continue;
    const runs = index === first ? [belowFirst] : [sinceTotal, allAbove];
    const candidate = { index, value, runs, isLast: index >= last, totalsAbove: found.certain };
    const kind = labelled.has(index) ? judgeLabelled(table, candidate) : judgeUnlabelled(table, candidate);
    if (kind) found[kind].add(index);
    if (kind === 'certain') {
      sinceTotal = new Run();
    } else {
      sinceTotal.add(value);
      allAbove.add(value);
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
