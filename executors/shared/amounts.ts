/** Reads numbers as shops in different countries write them: 1,299.00, 1.299,00, 1 299,00 and 1'299.00. */

/** The source of a pattern for one such number. A space joins only groups of three digits. */
export const NUMBER =
  "(?<![\\d.,])(?:\\d{1,3}(?:[ '’]\\d{3}(?!\\d)){1,4}(?:[.,]\\d{1,2})?|\\d(?:[.,]?\\d){0,20})(?!\\d)";

/** The last group has three digits. Those before it have three, or two as in India. */
const GROUPED = /^[1-9]\d{0,2}(?:([.,])(?:\d{2,3}\1)*\d{3})$/;

function readWhole(text: string): string | undefined {
  if (/^\d+$/.test(text)) return text;
  return GROUPED.test(text) ? text.replace(/\D/g, '') : undefined;
}

/** Each value that the text can stand for. "1.299" has two, with 1299 first. What is no number has none. */
export function readingsOf(written: string): number[] {
  const text = written.replace(/[\s'’]/g, '');
  const readings: number[] = [];
  const asWhole = readWhole(text);
  if (asWhole) readings.push(Number(asWhole));
  const [, before = '', mark = '', decimals] = /^(.+)([.,])(\d+)$/.exec(text) ?? [];
  const whole = before.includes(mark) ? undefined : readWhole(before);
  if (whole) readings.push(Number(`${whole}.${decimals}`));
  return readings;
}

/** The numbers in a text, as they are written. */
export const numbersIn = (text: string): string[] => text.replace(/\s/g, ' ').match(new RegExp(NUMBER, 'g')) ?? [];

/** Undefined if the page gives no valid language. */
export function decimalMarkOf(language: string | undefined): string | undefined {
  try {
    return language ? new Intl.NumberFormat(language).format(0.5).charAt(1) : undefined;
  } catch {
    return undefined;
  }
}
