/** Reads the numbers in a column, as people write them: "€1,299.00", "1.299,00 EUR", "(12.50)". */
import { readingsOf } from '../../shared/amounts.ts';

export type Cell = string | number;

/** A sign, a number, and a unit before or after it. A date, a range or a sentence does not fit. */
const AMOUNT =
  /^(?<open>\(?)(?<sign>[-−–+]?)\s*(?<before>\p{Lu}{3}(?=[\s-])|\p{Lu}{0,2}\p{Sc})?\s*(?<innerSign>[-−–]?)(?<digits>\d(?:[\d.,\s'’]*\d)?|[.,]\d+)(?<lastSign>-?)\s*(?<after>[\p{L}\p{Sc}%]{1,6})?\)?$/u;

const SCIENTIFIC = /^-?\d(?:[.,]\d+)?e[-+]?\d{1,2}$/i;
const CURRENCY_SIGN = /^\p{Lu}{0,2}\p{Sc}$/u;
/** The usual names of currencies that are neither a sign nor in ISO 4217. */
const CURRENCY_WORD = /^(?:RMB|CNH|NIS|BTC|ETH|[Kk]r|zł|Kč|Ft|lei|лв|руб|грн|TL|元|円|원)$/u;
const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));

/** It may be named twice, as in "$50 USD". */
export const isCurrency = (unit: string): boolean =>
  unit.split(' ').every((name) => CURRENCY_SIGN.test(name) || CURRENCY_WORD.test(name) || CURRENCY_CODES.has(name));

interface Written {
  digits: string;
  isNegative: boolean;
  unit: string;
}

export interface Amounts {
  /** For each cell, its number. Undefined if it holds none. */
  values: (number | undefined)[];
  /** For each cell, its currency or other unit, or else empty. */
  units: string[];
}

function parse(cell: string): Written | undefined {
  const { open, sign = '', before, innerSign, digits, lastSign, after } = AMOUNT.exec(cell.trim())?.groups ?? {};
  // "INV-1001" is a name.
  const isName = before !== undefined && !isCurrency(before) && cell.includes(`${before}-`);
  if (!digits || isName) return undefined;
  const isNegative = Boolean(open || innerSign || lastSign || (sign && sign !== '+'));
  // What follows may change what the number means, as in "$5k" and "$50 CAD".
  const unit = [before, after].filter(Boolean).join(' ');
  return { digits: digits.replace(/^(?=[.,])/, '0'), isNegative, unit };
}

/** Its currency or other unit, which is empty for a plain number. Undefined if the text is no amount. */
export const unitOf = (text: string): string | undefined => parse(text)?.unit;

export const isAmount = (cell: Cell): boolean => readAmounts([cell]).values[0] !== undefined;

/** The mark that the column's clear numbers have before their decimals. "1.299" alone could be either of two numbers. */
function findDecimalMark(cells: Cell[]): string | undefined {
  for (const cell of cells) {
    const digits = (typeof cell === 'string' && parse(cell)?.digits) || '';
    const [value, other] = readingsOf(digits);
    const [, mark, decimals] = /([.,])(\d+)$/.exec(digits) ?? [];
    if (value === undefined || other !== undefined || !mark) continue;
    const isGrouping = decimals?.length === 3 && digits.indexOf(mark) < digits.lastIndexOf(mark);
    if (!isGrouping) return mark;
  }
  return undefined;
}

function numberOf({ digits, isNegative }: Written, decimalMark: string | undefined): number | undefined {
  const readings = readingsOf(digits);
  const value = decimalMark && digits.includes(decimalMark) ? readings.at(-1) : readings[0];
  return value && isNegative ? -value : value;
}

function plainNumberOf(cell: Cell): number | undefined {
  if (typeof cell === 'number') return cell;
  return SCIENTIFIC.test(cell) ? Number(cell.replace(',', '.')) : undefined;
}

export function readAmounts(cells: Cell[]): Amounts {
  const decimalMark = findDecimalMark(cells);
  const amounts: Amounts = { values: [], units: [] };
  for (const cell of cells) {
    const written = typeof cell === 'string' ? parse(cell) : undefined;
    amounts.values.push(written ? numberOf(written, decimalMark) : plainNumberOf(cell));
    amounts.units.push(written?.unit ?? '');
  }
  return amounts;
}
