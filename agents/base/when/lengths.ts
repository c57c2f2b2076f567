/** Lengths of time in English. chrono reads "an hour and a half" as an hour, and has no numbers past twelve. */

import { DAY, HOUR, MINUTE, SECOND, type Zone } from '../time.ts';
import { addMonths, END_OF_RANGE, momentOf, wallTimeAt } from './calendar.ts';

/** Months and days are those of the calendar, and keep the time of day over a clock change. */
export interface Length {
  months: number;
  days: number;
  ms: number;
}

const ONES = 'one|two|three|four|five|six|seven|eight|nine';
export const TO_TWELVE = `${ONES}|ten|eleven|twelve`;
const TO_NINETEEN = `${TO_TWELVE}|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen`;
const TENS = 'twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety';
export const SPELT_NUMBER = `(?:(?:${TENS})(?:[ -]?(?:${ONES}))?|${TO_NINETEEN})`;

/** Takes digits, or what `SPELT_NUMBER` matches. */
export function readNumber(words: string): number {
  if (/^\d/.test(words)) return Number(words);
  const tens = TENS.split('|').findIndex((word) => words.startsWith(word));
  const units = TO_NINETEEN.split('|').indexOf(tens < 0 ? words : words.replace(/^[a-z]+?ty[ -]?/, '')) + 1;
  return tens < 0 ? units : 20 + 10 * tens + units;
}

const FRACTION =
  'half(?: an?)?|1/2(?: an?)?|(?:an? )?quarter(?: of)?(?: an?)?|three quarters of an?|(?:a )?couple(?: of)?';
export const UNIT = '(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|w(?:ee)?k|fortnight|m(?:on)?th|y(?:ea)?r)s?';
const HALF = ' and a half';
const COUNTED = `(\\d{1,6}(?:\\.\\d{1,3})?|${SPELT_NUMBER}|${FRACTION}|(?:a half|an?)(?= ))(${HALF})? ?(${UNIT}|(?<=\\d ?)[smhdw])(?![a-z])(${HALF})?`;
const TERM = COUNTED.replace(/\((?!\?)/g, '(?:');

/** Has no groups. It also takes the 30 of "1h30". */
export const LENGTH = `(?![, &]|and )(?:(?:,|,? and| &)? ?${TERM}){1,6}(?:(?<=\\dh)[0-5]\\d)?`;

/** True of every text that has a length. The patterns for lengths are slow to compile, and most texts need none. */
export const mayHaveLength = (text: string): boolean =>
  new RegExp(`\\d ?[smhdw](?![a-z])|(?<![a-z])(?:${UNIT}|night)(?![a-z])`).test(text);

function readCount(words: string): number {
  if (/half|1\/2/.test(words)) return 0.5;
  if (words.includes('quarter')) return words.startsWith('three') ? 0.75 : 0.25;
  if (words.includes('couple')) return 2;
  return /^an?$/.test(words) ? 1 : readNumber(words);
}

/** By how each begins. */
const UNIT_SIZES: [start: RegExp, part: keyof Length, size: number][] = [
  [/^s/, 'ms', SECOND],
  [/^m(i|$)/, 'ms', MINUTE],
  [/^h/, 'ms', HOUR],
  [/^d/, 'days', 1],
  [/^w/, 'days', 7],
  [/^f/, 'days', 14],
  [/^m/, 'months', 1],
  [/^y/, 'months', 12],
];

export const lengthOf = (some: Partial<Length>): Length => ({ months: 0, days: 0, ms: 0, ...some });

/** Takes what `LENGTH` matches. Undefined for part of a month, which has no one length. */
export function parseLength(words: string): Length | undefined {
  const length = lengthOf({ ms: Number(/\dh(\d\d)$/.exec(words)?.[1] ?? 0) * MINUTE });
  for (const [, count = '', halfBefore, unit = '', halfAfter] of words.matchAll(new RegExp(COUNTED, 'g'))) {
    const [, part = 'ms', size = 0] = UNIT_SIZES.find(([start]) => start.test(unit)) ?? [];
    length[part] += (readCount(count) + ((halfBefore ?? halfAfter) ? 0.5 : 0)) * size;
  }
  if (!Number.isInteger(length.months)) return undefined;
  const days = Math.floor(length.days);
  return { ...length, days, ms: Math.round(length.ms + (length.days - days) * DAY) };
}

export const scale = ({ months, days, ms }: Length, factor: number): Length => ({
  months: months * factor,
  days: days * factor,
  ms: ms * factor,
});

/** NaN if the result is far outside the calendar. */
export function addLength(at: number, { months, days, ms }: Length, zone: Zone): number {
  if (!months && !days) return at + ms;
  const wall = addMonths(wallTimeAt(at, zone), months) + days * DAY;
  return Math.abs(wall) < END_OF_RANGE ? momentOf(wall, zone) + ms : Number.NaN;
}
