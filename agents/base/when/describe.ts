/** Times in words, for reading back what was understood. */

import { plural } from '../text.ts';
import { DAY, HOUR, instant, MINUTE, type Present, SECOND } from '../time.ts';
import { fieldsOf, wallTimeAt } from './calendar.ts';
import { partsOfRecurrence } from './cron-parts.ts';
import { MONTH_NAMES, WEEKDAY_NAMES } from './day-words.ts';
import { LAST, type Parts, type TimeOfDay } from './parts.ts';
import type { Recurrence } from './timing.ts';

/** `Thursday 7 January`, for a wall time. */
export function describeDay(wall: number): string {
  const { weekday, day, month } = fieldsOf(wall);
  return `${WEEKDAY_NAMES[weekday]} ${day} ${MONTH_NAMES[month - 1]}`;
}

const needsYear = (at: number, now: number): boolean => at > now + 330 * DAY || at < now - 30 * DAY;

function describeDate(at: number, { now, zone }: Present): string {
  const wall = wallTimeAt(at, zone);
  return needsYear(at, now) ? `${describeDay(wall)} ${fieldsOf(wall).year}` : describeDay(wall);
}

/** False for English, and for a tag that is malformed or that Intl does not know. */
function isOtherLanguage(locale: string): boolean {
  try {
    return !/^en\b/i.test(locale) && Intl.DateTimeFormat.supportedLocalesOf(locale).length > 0;
  } catch {
    return false;
  }
}

/** `Thursday 7 January at 09:00`, with the year if it is far off. `locale` is a BCP 47 tag. */
export function describeMoment(moment: string | number, present: Present, locale = 'en'): string {
  const at = new Date(moment).getTime();
  if (!isOtherLanguage(locale))
    return `${describeDate(at, present)} at ${instant(wallTimeAt(at, present.zone)).slice(11, 16)}`;
  return new Date(at).toLocaleString(locale, {
    timeZone: present.zone,
    weekday: 'long',
    day: 'numeric',
    month: 'long',
    year: needsYear(at, present.now) ? 'numeric' : undefined,
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
}

export function listOf(items: string[], conjunction = 'and'): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}` : items.join('');
}

const describeTime = ({ hour, minute }: TimeOfDay): string => instant(hour * HOUR + minute * MINUTE).slice(11, 16);

function ordinal(day: number): string {
  if (day === LAST) return 'last day';
  const isTeen = day > 10 && day < 14;
  return `${day}${(!isTeen && ['st', 'nd', 'rd'][(day % 10) - 1]) || 'th'}`;
}

const everyCount = (count: number, unit: string): string => `every ${count === 1 ? unit : plural(count, unit)}`;

function describeInterval(ms: number): string {
  const units = Object.entries({ day: DAY, hour: HOUR, minute: MINUTE });
  const [unit, size] = units.find(([name, size]) => ms % size === 0 && (name !== 'day' || ms > 2 * DAY)) ?? [
    'second',
    SECOND,
  ];
  return everyCount(ms / size, unit);
}

function describeWeekdays(weekdays: number[]): string {
  const fromMonday = weekdays.toSorted((one, other) => ((one + 6) % 7) - ((other + 6) % 7));
  if (fromMonday.join('') === '12345') return 'weekday';
  const missing = WEEKDAY_NAMES.filter((_, weekday) => !weekdays.includes(weekday));
  if (missing.length === 1) return `day except ${missing[0]}`;
  return listOf(fromMonday.map((weekday) => WEEKDAY_NAMES[weekday] ?? ''));
}

function describeMonths(step: number, month = 1): string {
  if (step === 1) return 'month';
  return listOf(MONTH_NAMES.filter((_, index) => (index + 1 - month) % step === 0));
}

function describeDays({ every, weekdays, monthDays, nth, month }: Parts): string {
  const { months = 0, days = 1 } = every ?? {};
  const names = weekdays && describeWeekdays(weekdays);
  if (months) {
    const which = nth === LAST ? 'last' : ['first', 'second', 'third', 'fourth', 'fifth'][(nth ?? 1) - 1];
    const ordinals = monthDays?.toSorted((one, other) => ((one + 33) % 33) - ((other + 33) % 33)).map(ordinal);
    return `on the ${ordinals ? listOf(ordinals) : `${which} ${names}`} of every ${describeMonths(months, month)}`;
  }
  if (!names) return everyCount(days, 'day');
  const inMonth = month ? ` in ${MONTH_NAMES[month - 1]}` : '';
  if (days % 7) return days > 1 ? `${everyCount(days, 'day')}, if that is a ${names}` : `every ${names}${inMonth}`;
  return days > 7
    ? `${everyCount(days / 7, 'week')} on ${names.replace('weekday', 'weekdays')}`
    : `every ${names}${inMonth}`;
}

function describeParts(parts: Parts): string {
  const { every, times = [], window, weekdays } = parts;
  if (!every?.ms) return `${describeDays(parts)} at ${listOf(times.map(describeTime))}`;
  const hours = window ? ` from ${window.map(describeTime).join(' to ')}` : '';
  return describeInterval(every.ms) + hours + (weekdays ? `, ${describeDays(parts)}` : '');
}

/** A bound at the very start or end of a day is given as that day. */
function describeBound(bound: string, present: Present): string {
  const time = instant(wallTimeAt(Date.parse(bound), present.zone)).slice(11, 16);
  return time === '00:00' || time === '23:59'
    ? describeDate(Date.parse(bound), present)
    : describeMoment(bound, present);
}

/** `every weekday at 08:00`. The zone is named if it is not the owner's. */
export function describeRecurrence(recurrence: Recurrence, present: Present): string {
  const { cron, also = [], timezone, starts, ends, every_days, every_weeks } = recurrence;
  const parts = partsOfRecurrence(recurrence);
  const period = every_weeks ? everyCount(every_weeks, 'week') : every_days && everyCount(every_days, 'day');
  const main = parts ? describeParts(parts) : [[cron, ...also].join(' and '), period].filter(Boolean).join(', ');
  const there = { ...present, zone: timezone ?? present.zone };
  const clauses = [
    there.zone === present.zone ? main : `${main} (${timezone})`,
    starts && Date.parse(starts) > present.now && `from ${describeBound(starts, there)}`,
    ends && `until ${describeBound(ends, there)}`,
  ];
  return clauses.filter(Boolean).join(', ');
}
