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

/** As "5 kg" is. "4b" and "12 months" are as likely to name a group of rows. */
const QUANTITY = /^[-\d][\d.,\s]*\s\p{Ll}{1,3}$/u;
/** "£000" is no figure. It says that a column is in thousands. */
const FIGURE = /^(?!\D+000\D*$)[^\p{L}]*\d[^\p{L}]*$/u;

export const textOf = (cell: Cell = ''): string => (typeof cell === 'string' ? cell : cell.text);
export const cellValue = (cell: Cell = ''): string | number => (typeof cell === 'string' ? cell : cell.value);
export const labelOf = (cell?: Cell): string => oneLine(String(cellValue(cell)));
export const isFilled = (cell?: Cell): boolean => textOf(cell).trim() !== '';

export const isFigure = (cell?: Cell): boolean => FIGURE.test(labelOf(cell));
export const isMoney = (cell?: Cell): boolean => isCurrency(unitOf(labelOf(cell)) ?? '');

/** Words that are merged down several rows belong to each. An amount does not, or it would be added up twice. */
export function isRepeatedWhenMerged(cell: Cell): boolean {
  const isAmount =
    typeof cellValue(cell) === 'number' || isFigure(cell) || isMoney(cell) || QUANTITY.test(labelOf(cell));
  return isFilled(cell) && !isAmount;
}

/** A cell that is merged across columns is in the first of them only. */
export const widthOf = ({ cells }: Row): number => cells.filter(isFilled).length;
