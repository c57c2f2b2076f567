/** Finds the rows that are a table's own totals. To count one would count the rows above it twice. */
import type { Table } from '../types.ts';
import { readColumn } from './cells.ts';
import { comparable } from './conditions.ts';

const WORD =
  '(?:grand |sub[- ]?|sous-)?totals?|sum|totaal|totale|(?:zwischen|gesamt)?summe|gesamt|insgesamt|suma|summa|razem|toplam|итого|всего|合计|总计|小计|合計|小計|합계';
const ONLY_LABEL = new RegExp(`^(?:${WORD}):?$`, 'u');
/** As "Total for March" is, and also a shop named "Total Wine". */
const MAY_BE_LABEL = new RegExp(`^(?:${WORD})(?:[ :].{0,30})?$|^.{1,30} (?:${WORD}):?$`, 'u');
/** The table's own total may be of amounts that it shows rounded. */
const TOLERANCE = 0.001;

type Row = Table['rows'][number];

/** By their indexes in the table. */
export interface TotalRows {
  certain: Set<number>;
  /** They are labelled like totals, and look like any other row. */
  doubtful: Set<number>;
}

const hasLabel = ({ cells }: Row, label: RegExp): boolean =>
  cells.some((cell) => typeof cell === 'string' && label.test(comparable(cell)));

const filledCountOf = ({ cells }: Row): number => cells.filter((cell) => cell !== '').length;

const isNear = (value: number, sum: number): boolean => sum !== 0 && Math.abs(value - sum) <= TOLERANCE * Math.abs(sum);

/** Those whose number in this column is the sum of the rows since the last such, or of all the others above. */
function findSums(values: (number | undefined)[], labelled: Set<number>): number[] {
  const sums: number[] = [];
  let sinceLast = 0;
  let inAll = 0;
  for (const [index, value = 0] of values.entries()) {
    if (labelled.has(index) && (isNear(value, sinceLast) || isNear(value, inAll))) {
      sums.push(index);
      sinceLast = 0;
    } else {
      sinceLast += value;
      inAll += value;
    }
  }
  return sums;
}

/** A row that is labelled so is a total if it adds up, has fewer cells than any other, or ends the table. */
export function findTotalRows({ header, rows }: Table): TotalRows {
  const labelled = new Set(rows.flatMap((row, index) => (hasLabel(row, MAY_BE_LABEL) ? [index] : [])));
  if (!labelled.size) return { certain: labelled, doubtful: labelled };
  const columns = header.map((_, column) => readColumn(rows.map(({ cells }) => cells[column] ?? '')));
  const certain = new Set(columns.flatMap(({ values }) => findSums(values, labelled)));
  const others = rows.filter((_, index) => !labelled.has(index));
  const fewestFilled = others.reduce((fewest, row) => Math.min(fewest, filledCountOf(row)), header.length);
  for (const [index, row] of rows.entries()) {
    if (!labelled.has(index)) continue;
    const endsTable = index === rows.length - 1 && hasLabel(row, ONLY_LABEL);
    if (endsTable || filledCountOf(row) < fewestFilled) certain.add(index);
  }
  return { certain, doubtful: new Set([...labelled].filter((index) => !certain.has(index))) };
}
