/** Tells a header from a title, from rows of details and from data. */
import { isFigure, isFilled, isMoney, labelOf, type Row, widthOf } from './cells.ts';

export const HEADER_SEARCH_ROWS = 30;
const MAX_DETAIL_ROWS = 12;
const YEAR = /^(19|20)\d\d$/;
const HAS_YEAR = /\b(19|20)\d\d\b/;
const ROUND_AMOUNT = /[05]0$/;
/** What people type where a figure is missing. */
const NO_VALUE = /^(unknown|none|pending|n\/?a|tb[acd]|[-–—?]+)$/i;

const labelsOf = ({ cells }: Row): string[] => cells.filter(isFilled).map(labelOf);
const lastColumnOf = ({ cells }: Row): number => cells.findLastIndex(isFilled);
const isPeriod = (label: string): boolean => YEAR.test(label) || /^\d+[-/]\d+|^\d+\.\d+\.\d+$/.test(label);

/** Columns are headed by words, or by a series of years or dates. */
function looksLikeHeader(row: Row): boolean {
  const figures = labelsOf(row).filter(isFigure);
  if (!figures.length) return true;
  return figures.length > 1 && figures.every(isPeriod) && !isFigure(row.cells[0]);
}

/** To be a header, a row that has others above it must not look like data, with a figure missing or with its currency. */
const looksLikeLaterHeader = (row: Row): boolean =>
  looksLikeHeader(row) &&
  !labelsOf(row).some((label) => NO_VALUE.test(label) || (isMoney(label) && !HAS_YEAR.test(label)));

/** One year among words heads its column, unless it may be an amount or the column is one of years. */
function isHeadedByOneYear(row: Row, below: Row[]): boolean {
  const [year = '', ...otherFigures] = labelsOf(row).filter(isFigure);
  const column = row.cells.findIndex(isFigure);
  if (column < 1 || otherFigures.length || !YEAR.test(year) || ROUND_AMOUNT.test(year)) return false;
  return below.filter(({ cells }) => YEAR.test(labelOf(cells[column]))).length < below.length / 2;
}

function canHead(row: Row, rows: Row[]): boolean {
  const below = rows.filter(({ number }) => number > row.number);
  return below.length > 0 && (looksLikeHeader(row) || isHeadedByOneYear(row, below));
}

/** In a header of several rows, the first label is merged down, and a lower row names the columns of each group. */
export function continuesHeader(row: Row, top: Row): boolean {
  const column = top.cells.findIndex(isFilled);
  return looksLikeHeader(top) && labelOf(row.cells[column]) === labelOf(top.cells[column]);
}

/** Whether the table starts at `later`, so that the rows from `first` up to it are details, such as an account's. */
function startsLater(rows: Row[], first: Row, later: Row): boolean {
  const index = rows.indexOf(later);
  const below = rows.slice(index + 1);
  if (!below[0] || index > MAX_DETAIL_ROWS || !looksLikeLaterHeader(later)) return false;
  if (continuesHeader(later, first)) return true;
  const dataAbove = canHead(first, rows) ? index - rows.indexOf(first) - 1 : 0;
  const isSetOff = rows[index - 1]?.number !== later.number - 1;
  const isDoubleSpaced = below[0].number !== later.number + 1 && lastColumnOf(later) <= lastColumnOf(first);
  if (isSetOff && !isDoubleSpaced && !dataAbove) return true;
  if (looksLikeHeader(below[0])) return false;
  // A remark beside one row of data makes that row wider. Under a true header, most rows are wider too.
  const widerRows = below.filter((row) => lastColumnOf(row) > lastColumnOf(first)).length;
  return widerRows > Math.max(below.length / 2, dataAbove);
}

/**
 * The header is the first row that is nearly as wide as the table, which passes over a title above it, and there is
 * none if that row holds figures. Rows of details can be nearly as wide, so the first full row is considered too.
 */
export function findHeader(firstRows: Row[]): Row | undefined {
  const rows = firstRows.slice(0, HEADER_SEARCH_ROWS);
  const widest = Math.max(...rows.map(widthOf));
  const first = rows.find((row) => widthOf(row) > widest / 2 || hasEmptyCorner(row, widest));
  const full = rows.find((row) => widthOf(row) === widest);
  if (!first || !full) return undefined;
  if (full !== first && startsLater(rows, first, full)) return full;
  return canHead(first, rows) ? first : undefined;
}

/** The column of the rows' own names often has no label. */
const hasEmptyCorner = (row: Row, widest: number): boolean =>
  widthOf(row) === widest - 1 && !isFilled(row.cells[0]) && lastColumnOf(row) === widest - 1;

/** For where two columns are as often a list of labels and values, which has no header. */
export function findHeaderUnlessList(rows: Row[]): Row | undefined {
  const found = findHeader(rows);
  if (rows.some(({ cells }) => cells.length > 2)) return found;
  const body = rows.filter(({ number }) => found && number > found.number);
  return body.every(({ cells }) => isFigure(cells[1])) ? found : undefined;
}

/** The table before a gap. */
interface TableAbove {
  header?: Row;
  lastRow: Row;
}

/** Whether `row`, which follows a gap, heads a new table. If not, the gap only sets off a group of rows. */
export function headsNewTable(row: Row, below: Row, { header, lastRow }: TableAbove): boolean {
  if (below.number !== row.number + 1 || !looksLikeLaterHeader(row)) return false;
  // In a form, each pair of a label and a value would look like a header.
  if (!header && widthOf(row) < 3) return false;
  if (header && labelsOf(header).join() === labelsOf(row).join()) return true;
  const isWordsAgainst = (other: Row): boolean =>
    row.cells.some((cell, column) => isFilled(cell) && !isFigure(cell) && isFigure(other.cells[column]));
  const isSeries = labelsOf(row).some(isFigure);
  // Rows of data can hold dates too, and then their neighbours do.
  if (isSeries) return !row.cells.some((cell, column) => isFigure(cell) && isPeriod(labelOf(below.cells[column])));
  const isWider = Math.min(lastColumnOf(row), lastColumnOf(below)) > lastColumnOf(header ?? lastRow);
  return isWider || isWordsAgainst(below) || isWordsAgainst(lastRow);
}
