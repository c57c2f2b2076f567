/**
 * Arithmetic on wall times. A wall time is what a zone's clocks show, kept as the milliseconds that it would be in UTC,
 * so its days all have 24 hours and the machine's zone plays no part. A day is the wall time of its midnight.
 */

import { DAY, offsetAt, type Zone } from '../time.ts';

export const WEEK = 7 * DAY;

/** A stored time has a year of four digits. */
export const END_OF_RANGE = Date.UTC(9999, 0);

export const wallTimeAt = (at: number, zone: Zone): number => at + offsetAt(at, zone);

export const dayAt = (at: number, zone: Zone): number => Math.floor(wallTimeAt(at, zone) / DAY) * DAY;

/** The moments at which the clocks show `wall`, in order: none if a clock change skips it, two if one repeats it. */
export function momentsShowing(wall: number, zone: Zone): number[] {
  const offsets = new Set([offsetAt(wall - DAY, zone), offsetAt(wall + DAY, zone)]);
  return [...offsets].map((offset) => wall - offset).filter((at) => wallTimeAt(at, zone) === wall);
}

/** The first moment that shows `wall`. A time that is skipped moves on with the clocks. */
export const momentOf = (wall: number, zone: Zone): number =>
  momentsShowing(wall, zone)[0] ?? wall - offsetAt(wall - DAY, zone);

/** Months count from 1, and weekdays from Sunday as 0. */
export function fieldsOf(wall: number): Record<'year' | 'month' | 'day' | 'weekday' | 'hour' | 'minute', number> {
  const date = new Date(wall);
  return {
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    weekday: date.getUTCDay(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
  };
}

export const daysInMonth = (year: number, month: number): number => fieldsOf(Date.UTC(year, month, 0)).day;

/** A month after 31 January is the end of February. */
export function addMonths(wall: number, months: number): number {
  const { year, month, day } = fieldsOf(wall);
  const dayThen = Math.min(day, daysInMonth(year, month + months));
  return Date.UTC(year, month - 1 + months, dayThen) + (wall % DAY);
}

export const mondayOf = (day: number): number => day - ((fieldsOf(day).weekday + 6) % 7) * DAY;
