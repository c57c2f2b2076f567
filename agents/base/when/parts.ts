/** What words say about a time, before it is placed in the calendar. */

import type { Length } from './lengths.ts';

export type Half = 'am' | 'pm';

export interface TimeOfDay {
  hour: number;
  minute: number;
  half?: Half;
  /** As in 05:00, which is never the afternoon. */
  isPadded?: boolean;
  /** As in 5:30, and not "half past 5". */
  hasMinutes?: boolean;
}

export const DAY_PARTS = {
  morning: { hour: 9, half: 'am' },
  afternoon: { hour: 15, half: 'pm' },
  closing: { hour: 17, half: 'pm' },
  evening: { hour: 19, half: 'pm' },
  night: { hour: 20, half: 'pm' },
} as const;

export type DayPart = keyof typeof DAY_PARTS;

/** Among the days of a month, or of a weekday in it. */
export const LAST = -1;

export interface Parts {
  /** Counted from today, this week and this month. */
  days?: number;
  weeks?: number;
  months?: number;
  year?: number;
  month?: number;
  monthDays?: number[];
  weekdays?: number[];
  /** The word before a weekday. */
  which?: 'this' | 'next' | 'last';
  /** The 1 of "first Monday". */
  nth?: number;
  /** Any one of `weekdays` will do. */
  isWeekend?: boolean;

  times?: TimeOfDay[];
  dayPart?: DayPart;
  /** For an hour that has none of its own. */
  half?: Half;
  zone?: string;

  /** From now. */
  length?: Length;
  /** From the rest, as in "a week on Friday". */
  shift?: Length;

  repeats?: boolean;
  every?: Length;
  /** The 2 of "twice a day". */
  count?: number;
  /** The first and last time of each day. */
  window?: TimeOfDay[];
  lasting?: Length;
  from?: Parts;
  until?: Parts;
  except?: Parts;

  /** The words give different hours for different days. */
  isSeveral?: boolean;
  /** Words that speak of a time without giving one, as typed. */
  vague?: string;
}

type Key = keyof Parts;

const NAMED_DAY: Key[] = ['days', 'weeks', 'months', 'year', 'month', 'monthDays', 'weekdays', 'nth'];
export const DAY_KEYS: Key[] = [...NAMED_DAY, 'which', 'isWeekend', 'length', 'shift'];
export const TIME_KEYS: Key[] = ['times', 'dayPart', 'half', 'window'];
const LISTS: Key[] = ['times', 'weekdays', 'monthDays'];

const keysOf = (parts: Parts): Key[] => (Object.keys(parts) as Key[]).filter((key) => parts[key] !== undefined);

export const namesDay = (parts: Parts): boolean => keysOf(parts).some((key) => NAMED_DAY.includes(key));

export const hasDay = (parts: Parts): boolean => namesDay(parts) || parts.length !== undefined;

/** Whether the words fix the hour. */
export const hasHour = ({ times, window, length, every }: Parts): boolean =>
  Boolean(times ?? window ?? (length?.ms || every?.ms));

export const hasOnly = (parts: Parts, keys: Key[]): boolean => keysOf(parts).every((key) => keys.includes(key));

export function without(parts: Parts, keys: Key[]): Parts {
  const kept = keysOf(parts).filter((key) => !keys.includes(key));
  return Object.fromEntries(kept.map((key) => [key, parts[key]]));
}

/** The parts of the day that a new period leaves in place: "every other week" keeps the weekday. */
function keptByPeriod({ months, days }: Length): Key[] {
  if (months) return months % 12 ? ['monthDays'] : ['monthDays', 'month'];
  return days && days % 7 === 0 ? ['weekdays'] : [];
}

function replacedDayKeys(earlier: Parts, change: Parts): Key[] {
  const keepsMonth = change.monthDays && earlier.month && !earlier.monthDays;
  const keepsWeek = change.weekdays && earlier.weeks !== undefined && !earlier.weekdays;
  if (keepsMonth || keepsWeek) return [];
  if (hasDay(change)) return DAY_KEYS;
  if (!change.every) return [];
  const kept = earlier.nth && change.every.months ? ['nth', 'weekdays'] : keptByPeriod(change.every);
  return DAY_KEYS.filter((key) => !kept.includes(key));
}

function replacedTimeKeys(change: Parts): Key[] {
  if (change.length?.ms || change.dayPart) return TIME_KEYS;
  return change.every?.ms ? ['times', 'dayPart'] : [];
}

/** `earlier`, with its day, its time of day or its period replaced by those that `change` gives. */
export function overlay(earlier: Parts, change: Parts): Parts {
  const replaced = [...replacedDayKeys(earlier, change), ...replacedTimeKeys(change)];
  if (change.times && earlier.length?.ms) replaced.push('length');
  if (change.every || hasDay(change)) replaced.push('count');
  const keepsPeriod =
    change.weekdays &&
    earlier.every &&
    (earlier.every.ms || keptByPeriod(earlier.every).length === 1) &&
    !earlier.every.months;
  if (namesDay(change) && !keepsPeriod && !(change.monthDays && earlier.every?.months)) replaced.push('every');
  return { ...without(earlier, replaced), ...without(change, []) };
}

/** Both together. Undefined if they give one part two values, unless that part is a list. */
export function combine(first: Parts, second: Parts): Parts | undefined {
  const both: Record<string, unknown> = { ...first };
  for (const key of keysOf(second)) {
    const mine = first[key];
    const theirs = second[key];
    if (mine === undefined || key === 'vague') both[key] = theirs;
    else if (LISTS.includes(key)) both[key] = [mine, theirs].flat();
    else if (JSON.stringify(mine) !== JSON.stringify(theirs)) return undefined;
  }
  return both;
}
