/** Reads the dates in a column, so that they can be compared. */

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?!\d)/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/;
/** "5 Mar 2024", "5-Mar-24" and "March 5, 2024". */
const WITH_MONTH_NAME = /^(?:(\d\d?)[ -]([a-z]{3})[a-z]*\.?|([a-z]{3})[a-z]*\.? (\d\d?),?)[ -](\d{4}|\d\d)(?!\d)/i;

type Order = 'day first' | 'month first';

function isoOf(year = '', month = '', day = '1'): string | undefined {
  if (Number(month) < 1 || Number(month) > 12 || Number(day) > 31) return undefined;
  return `${year.padStart(4, '20')}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
}

/** Undefined if nothing in the column shows whether 03/04 is in March or in April. */
function findOrder(cells: string[]): Order | undefined {
  for (const cell of cells) {
    const [, first, separator, second] = YEAR_LAST.exec(cell) ?? [];
    if (Number(second) > 12) return 'month first';
    if (Number(first) > 12 || separator === '.') return 'day first';
  }
  return undefined;
}

function readDate(cell: string, order: Order | undefined): string | undefined {
  const yearFirst = YEAR_FIRST.exec(cell);
  if (yearFirst) return isoOf(yearFirst[1], yearFirst[2], yearFirst[3]);
  const [, first, , second, year] = YEAR_LAST.exec(cell) ?? [];
  if (year && order) return order === 'day first' ? isoOf(year, second, first) : isoOf(year, first, second);
  const [, dayBefore, nameAfter, nameBefore, dayAfter, namedYear] = WITH_MONTH_NAME.exec(cell) ?? [];
  const month = MONTHS.indexOf((nameAfter ?? nameBefore ?? '').toLowerCase()) + 1;
  return isoOf(namedYear, `${month}`, dayBefore ?? dayAfter);
}

/** For each cell, its date as 2026-03-31. Undefined if it holds none, or one that could be either of two. */
export function readDates(cells: string[]): (string | undefined)[] {
  const trimmed = cells.map((cell) => cell.trim());
  const order = findOrder(trimmed);
  return trimmed.map((cell) => readDate(cell, order));
}
