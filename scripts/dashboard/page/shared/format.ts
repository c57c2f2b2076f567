import { withCommas } from '../../../../schemas/wording.ts';

export const plural = (count: number, noun: string): string => `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;

/** By zone. A formatter is slow to make. */
const timeFormats = new Map<string, Intl.DateTimeFormat>();

/** `2027-03-01 09:00`, as the commands print it. */
export function localTime(at: string | number, timeZone: string): string {
  // Swedish dates are written in this form.
  const format =
    timeFormats.get(timeZone) ?? new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  timeFormats.set(timeZone, format);
  return format.format(new Date(at));
}

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** `Mar 1 09:00`, with the year if it is not this one. */
export function shortTime(at: string, zone: string): string {
  const [year = '', month, day, time] = localTime(at, zone).split(/[- ]/);
  const date = `${MONTHS[Number(month) - 1]} ${Number(day)}`;
  return localTime(Date.now(), zone).startsWith(year) ? `${date} ${time}` : `${date} ${year} ${time}`;
}

/** Joins the parts with dots. Whatever is not text, or is empty, is left out. */
export const dottedList = (...parts: (string | false | null | undefined | 0)[]): string =>
  parts.filter(Boolean).join(' · ');
