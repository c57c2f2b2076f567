/** Cells and rows, from a sheet, a CSV file or a document's table. */
import { oneLine } from './layout.ts';

/** What a person sees, and the value behind it if that differs: a number, or the text without its comment. */
export type Cell = string | { text: string; value: string | number };

export interface Row {
  /** As a spreadsheet program numbers it. */
  number: number;
  /** By column. It may have holes. */
  cells: Cell[];
}

const AMOUNT_WITH_CODE = /^\p{Lu}{3}\s?[-\d][\d.,\s]*$|^[-\d][\d.,\s]*\p{Lu}{3}$/u;
const FIGURE = /^[^\p{L}]*\d[^\p{L}]*$/u;

export const textOf = (cell: Cell = ''): string => (typeof cell === 'string' ? cell : cell.text);
export const cellValue = (cell: Cell = ''): string | number => (typeof cell === 'string' ? cell : cell.value);
export const labelOf = (cell?: Cell): string => oneLine(String(cellValue(cell)));
export const isFigure = (cell?: Cell): boolean => FIGURE.test(labelOf(cell));
export const isFilled = (cell?: Cell): boolean => textOf(cell).trim() !== '';

/** Words that are merged down several rows belong to each. An amount does not, or it would be added up twice. */
export const isRepeatedWhenMerged = (cell: Cell): boolean =>
  isFilled(cell) && typeof cellValue(cell) === 'string' && !isFigure(cell) && !AMOUNT_WITH_CODE.test(labelOf(cell));

/** A cell that is merged across columns is in the first of them only. */
export const widthOf = ({ cells }: Row): number => cells.filter(isFilled).length;
