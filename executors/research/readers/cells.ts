/** Cells and rows, from a sheet, a CSV file or a document's table. */
import { isCurrency, unitOf } from '../totals/amounts.ts';
import { oneLine } from './layout.ts';

/** What a person sees, and the value behind it if that differs: a number, or the text without its comment. */
export type Cell = string | { text: string; value: string | number };

export interface Row {
  /** As a spreadsheet program numbers it. */
  number: number;
  /** By column. It may have holes. */
  cells: Cell[];
}

/** As "5 kg" is. Without the space, it is as likely to be a name, such as "4b". */
const QUANTITY = /^[-\d][\d.,\s]*\s\p{Ll}{1,6}$/u;
const STARTS_WITH_YEAR = /^(19|20)\d\d /;
const FIGURE = /^[^\p{L}]*\d[^\p{L}]*$/u;

export const textOf = (cell: Cell = ''): string => (typeof cell === 'string' ? cell : cell.text);
export const cellValue = (cell: Cell = ''): string | number => (typeof cell === 'string' ? cell : cell.value);
export const labelOf = (cell?: Cell): string => oneLine(String(cellValue(cell)));
export const isFilled = (cell?: Cell): boolean => textOf(cell).trim() !== '';

const isMoney = (label: string): boolean => isCurrency(unitOf(label) ?? '');

/** A number, a date or an amount of money. A column may be headed "30 days" or "2024 EUR", so those do not count. */
export function isFigure(cell?: Cell): boolean {
  const label = labelOf(cell);
  return FIGURE.test(label) || (isMoney(label) && !STARTS_WITH_YEAR.test(label));
}

/** Words that are merged down several rows belong to each. An amount does not, or it would be added up twice. */
export function isRepeatedWhenMerged(cell: Cell): boolean {
  const label = labelOf(cell);
  const isAmount = typeof cellValue(cell) === 'number' || FIGURE.test(label) || isMoney(label) || QUANTITY.test(label);
  return isFilled(cell) && !isAmount;
}

/** A cell that is merged across columns is in the first of them only. */
export const widthOf = ({ cells }: Row): number => cells.filter(isFilled).length;
