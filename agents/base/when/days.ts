/** Which days of the calendar some words can mean. */

import { DAY } from '../time.ts';
import { addMonths, daysInMonth, fieldsOf, mondayOf, WEEK } from './calendar.ts';
import { LAST, type Parts } from './parts.ts';
import type { Direction } from './timing.ts';

/** The longest wait for a date to come round again, which is for 29 February. */
const LONGEST_WAIT = 8 * 366;

function fitsDate(day: number, { month, monthDays, weekdays, nth }: Parts): boolean {
  const fields = fieldsOf(day);
  const daysLeft = daysInMonth(fields.year, fields.month) - fields.day;
  if (month && month !== fields.month) return false;
  // A weekday beside a date does not choose the year. It is checked afterwards.
  if (monthDays) return monthDays.includes(fields.day) || (monthDays.includes(LAST) && daysLeft === 0);
  if (nth && !(nth === LAST ? daysLeft < 7 : Math.ceil(fields.day / 7) === nth)) return false;
  return weekdays?.includes(fields.weekday) ?? true;
}

/** The first day and the number of days, if the words keep to a stretch such as next week. */
function stretchOf({ weeks, months, year }: Parts, today: number): [first: number, count: number] | undefined {
  if (weeks !== undefined) return [mondayOf(today) + weeks * WEEK, 7];
  if (year !== undefined) return [Date.UTC(year, 0), (Date.UTC(year + 1, 0) - Date.UTC(year, 0)) / DAY];
  if (months === undefined) return undefined;
  const then = fieldsOf(addMonths(today, months));
  return [Date.UTC(then.year, then.month - 1), daysInMonth(then.year, then.month)];
}

/** Whether the words name days that cannot come round again. */
export const isFixed = ({ days, weeks, months, year }: Parts): boolean =>
  (days ?? weeks ?? months ?? year) !== undefined;

/** The days that fit, the nearest in `direction` first. Those of a fixed stretch come in the calendar's order. */
export function* daysThatFit(parts: Parts, today: number, direction: Direction): Generator<number> {
  if (parts.days !== undefined) {
    yield today + parts.days * DAY;
    return;
  }
  const stretch = stretchOf(parts, today);
  const skipsToday = parts.which === 'next' || parts.which === 'last';
  const [first, count] = stretch ?? [today + (skipsToday ? direction * DAY : 0), LONGEST_WAIT];
  for (let index = 0; index < count; index++) {
    const day = first + index * DAY * (stretch ? 1 : direction);
    if (fitsDate(day, parts)) yield day;
  }
}

/** Whether what is said beside the day, such as its weekday, is true of it. */
export const agreesWith = (day: number, parts: Parts): boolean =>
  fitsDate(day, parts) && (parts.weekdays?.includes(fieldsOf(day).weekday) ?? true);
