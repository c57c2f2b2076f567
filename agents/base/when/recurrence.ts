/** Turns one reading of a recurrence into a schedule's timing. */

import { DAY, HOUR, instant, MINUTE } from '../time.ts';
import { dayAt, END_OF_RANGE, fieldsOf, momentOf } from './calendar.ts';
import { daysThatFit } from './days.ts';
import { END_OF_NIGHT, timesInOrder, usualTime } from './hours.ts';
import { addLength } from './lengths.ts';
import { resolveMoment } from './moment.ts';
import { hasHour, hasOnly, LAST, type Parts } from './parts.ts';
import { type Context, type Recurrence, type Timing, unclear } from './timing.ts';

/** Thrown within this file, and returned as a question. */
class Question extends Error {}

const EVERY_WEEKDAY = [0, 1, 2, 3, 4, 5, 6];

const sorted = (numbers: number[]): number[] => [...new Set(numbers)].sort((one, other) => one - other);

/** `1,3,5`, or `1-5` for three or more in a row. */
function cronList(numbers: number[]): string {
  const list = sorted(numbers);
  const isRange = list.length > 2 && list.every((number, index) => number - index === list[0]);
  return isRange ? `${list[0]}-${list.at(-1)}` : list.join(',');
}

const steps = (first: number, last: number, step: number): number[] =>
  Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step);

/** The minute and hour fields, as few times as the times allow. */
function timeFields(times: number[]): string[] {
  const groups = new Map<string, number[]>();
  for (const time of sorted(times.map((each) => (each + DAY) % DAY))) {
    const { hour, minute } = fieldsOf(time);
    // Over a clock change, croner skips or repeats an hour that is in a list, and runs one that stands alone once.
    const key = time < END_OF_NIGHT && times.length < 6 ? `${minute} ${hour}` : `${minute}`;
    groups.set(key, [...(groups.get(key) ?? []), hour]);
  }
  return [...groups].map(
    ([key, hours]) => `${Number.parseInt(key, 10)} ${hours.length === 24 ? '*' : cronList(hours)}`,
  );
}

function timeFieldsOfInterval(ms: number, parts: Parts, context: Context): string[] {
  const [first = 0, last = DAY - 1] = timesInOrder(parts.window ?? [], parts, context);
  if (last <= first) throw new Question('I cannot repeat within hours that span midnight. Which hours of one day?');
  const isEven = HOUR % ms === 0 && ms < HOUR && first % HOUR === 0 && (!parts.window || last % HOUR === 0);
  if (!isEven && (last - first) / ms > 48)
    throw new Question('I cannot repeat at that interval within those hours. Would every 15 or 30 minutes do?');
  if (!isEven) return timeFields(steps(first, last, ms));
  if (!parts.window) return [`*/${ms / MINUTE} *`];
  return [`*/${ms / MINUTE} ${cronList(steps(first / HOUR, last / HOUR - 1, 1))}`, `0 ${last / HOUR}`];
}

function timeFieldsOf(parts: Parts, context: Context, quoted: string): string[] {
  const { every, times, window, dayPart, weekdays, monthDays } = parts;
  if (every?.ms && (times || dayPart)) throw new Question(`Between which hours, for ${quoted}?`);
  if (every?.ms) return timeFieldsOfInterval(every.ms, parts, context);
  if (window) throw new Question(`At what time, for ${quoted}?`);
  const all = times ? timesInOrder(times, parts, context) : [usualTime(parts, context)];
  const leavesItsDay =
    all.some((time) => time < 0 || time >= DAY) || times?.some(({ hour, half }) => hour === 12 && half === 'am');
  if (leavesItsDay && (weekdays ?? monthDays))
    throw new Question(`Which day and time is ${quoted}? Say, for example, "Saturdays at 00:30".`);
  return timeFields(all);
}

function weekdayField({ weekdays = EVERY_WEEKDAY, except, nth }: Parts): string {
  if (except && !(except.weekdays && hasOnly(except, ['weekdays', 'repeats', 'isWeekend']))) {
    throw new Question('I can leave out only days of the week. Which days should it be?');
  }
  const kept = sorted(weekdays).filter((weekday) => !except?.weekdays?.includes(weekday));
  if (!kept.length) throw new Question('That leaves no day. Which days should it be?');
  if (nth) return kept.map((weekday) => `${weekday}#${nth === LAST ? 'L' : nth}`).join(',');
  return kept.length === 7 ? '*' : cronList(kept);
}

function monthField({ every, month }: Parts, first: number): string {
  const step = every?.months || (month ? 12 : 1);
  if (12 % step) throw new Question('I can repeat every 1, 2, 3, 4, 6 or 12 months. Which should it be?');
  const start = month ?? fieldsOf(first).month;
  return step === 1
    ? `${month ?? '*'}`
    : sorted(steps(0, 11, step).map((ahead) => ((start - 1 + ahead) % 12) + 1)).join(',');
}

/** Days are counted within the month or within the week, and the period has to be of the same kind. */
function isOneKindOfDay({ monthDays, weekdays, nth, month, every, except }: Parts): boolean {
  const isShortPeriod = Boolean(every && !every.months);
  if (monthDays) return !(weekdays ?? except) && !isShortPeriod;
  if (nth) return !except && !isShortPeriod;
  return !every?.months && (!month || (weekdays !== undefined && !isShortPeriod));
}

/** The day-of-month, month and day-of-week fields. `first` is the first day that fits. */
function dayFields(parts: Parts, first: number, quoted: string): string {
  const { monthDays } = parts;
  if (!isOneKindOfDay(parts))
    throw new Question(`Which days is ${quoted}? Say, for example, "on the 1st" or "on the first Monday".`);
  const months = monthField(parts, first);
  const late = monthDays?.find((day) => day > 28);
  if (late && !/^\d+$/.test(months))
    throw new Question(`Not every month has a day ${late}. Should it be the last day of the month, or the 28th?`);
  const days = monthDays && sorted(monthDays).map((day) => (day === LAST ? 'L' : day));
  return `${days?.join(',') ?? '*'} ${months} ${weekdayField(parts)}`;
}

/** "Weekly" and "monthly" with no day keep to the day on which they start. */
function withUsualDay(parts: Parts, start: number): Parts {
  const { every, weekdays, monthDays, month } = parts;
  if (!every || weekdays || monthDays || month) return parts;
  const fields = fieldsOf(start);
  if (every.months) return { ...parts, monthDays: [fields.day] };
  return every.days && every.days % 7 === 0 ? { ...parts, weekdays: [fields.weekday] } : parts;
}

/** A day with no hour counts whole. */
function resolveBound(parts: Parts, edge: 'start' | 'end', context: Context, quoted: string): number {
  const lastMinute = { hour: 23, minute: 59 };
  const isWholeDay = !hasHour(parts) && !parts.dayPart;
  if (parts.vague) throw new Question(`When exactly is "${parts.vague}"?`);
  const bound = resolveMoment(isWholeDay ? { ...parts, times: [lastMinute] } : parts, context, quoted);
  if (bound.kind !== 'once') throw new Question(bound.kind === 'unclear' ? bound.question : quoted);
  const at = Date.parse(bound.at);
  return isWholeDay && edge === 'start' ? momentOf(dayAt(at, context.zone), context.zone) : at;
}

function resolveBounds(
  { from, until, lasting, times }: Parts,
  context: Context,
  quoted: string,
): { starts?: number; ends?: number } {
  // "Starting tonight" gives the first day. A run at 19:00 is not too early for it.
  const firstDay =
    from && !from.times && times?.some(({ hour, half }) => half === 'pm' || hour >= 12)
      ? { ...from, dayPart: undefined }
      : from;
  const starts = firstDay && resolveBound(firstDay, 'start', context, quoted);
  const start = Math.max(starts ?? 0, context.now);
  const byLength = lasting && addLength(start, lasting, context.zone) - (starts ? 1 : 0);
  const ends = until ? resolveBound(until, 'end', { ...context, now: start }, quoted) : byLength;
  if (ends !== undefined && !(ends < END_OF_RANGE)) throw new Question(`${quoted} ends too far off. Until when?`);
  return { starts, ends };
}

function requirePeriod(parts: Parts, quoted: string): void {
  const { every, count = 1, times, weekdays, monthDays, dayPart } = parts;
  const isOneDay =
    (parts.days ?? parts.weeks ?? parts.months ?? parts.year ?? parts.length ?? parts.shift ?? parts.which) !==
    undefined;
  if (isOneDay)
    throw new Question(`Is ${quoted} once, or does it repeat? To repeat from a day, say "starting" before it.`);
  if (!(every ?? weekdays ?? monthDays ?? dayPart)) throw new Question(`How often is ${quoted}?`);
  const units = every && Object.values(every).filter(Boolean).length;
  const isUneven = every && (units !== 1 || every.ms % MINUTE !== 0);
  if (isUneven)
    throw new Question(`I cannot repeat ${quoted}. How many whole minutes, hours, days, weeks or months apart?`);
  const given = every?.days === 1 ? times : (weekdays ?? monthDays);
  if (count > 1 && given?.length !== count)
    throw new Question(`${every?.days === 1 ? 'At what times' : 'On which days'}, for ${quoted}?`);
}

/** The first day that fits and still has one of its times to come. */
function findFirstDay(parts: Parts, start: number, context: Context, quoted: string): number {
  const latest = Math.max(
    ...timesInOrder(parts.times ?? [], parts, context),
    parts.times ? 0 : usualTime(parts, context),
  );
  for (const day of daysThatFit(parts, dayAt(start, context.zone), 1)) {
    if (momentOf(day + (latest % DAY), context.zone) > start) return day;
  }
  throw new Question(`There is no such date as ${quoted}. Which day do you mean?`);
}

function buildCron(given: Parts, start: number, context: Context, quoted: string): Recurrence {
  const { days = 0, months = 0 } = given.every ?? {};
  const startDay = dayAt(start, context.zone);
  // In "every day starting tomorrow at 8", the hour is that of each day.
  const timed = hasHour(given) || given.dayPart ? given : { ...given, times: given.from?.times };
  const parts = withUsualDay(timed, startDay);
  const first = findFirstDay(parts, start - 1, context, quoted);
  const onDays = dayFields(parts, months && !given.monthDays && !given.nth ? startDay : first, quoted);
  const [cron, ...also] = timeFieldsOf(parts, context, quoted).map((fields) => `${fields} ${onDays}`);
  const recurrence = { cron, also: also.length ? also : undefined, timezone: context.zone };
  if (days > 1000) throw new Question(`${quoted} is too far apart. How often should it be?`);
  if (days <= 1 || days === 7) return recurrence;
  const period = days % 7 ? { every_days: days } : { every_weeks: days / 7 };
  return { ...recurrence, ...period, starts: instant(momentOf(first, context.zone)) };
}

function buildRecurrence(given: Parts, context: Context, quoted: string): Recurrence {
  requirePeriod(given, quoted);
  const { starts, ends } = resolveBounds(given, context, quoted);
  const bounds = { starts: starts ? instant(starts) : undefined, ends: ends ? instant(ends) : undefined };
  const ms = given.every?.ms;
  if (ms && hasOnly(given, ['repeats', 'every', 'count', 'from', 'until', 'lasting', 'zone'])) {
    return { every: ms % HOUR ? `${ms / MINUTE}m` : `${ms / HOUR}h`, ...bounds };
  }

  return { ...bounds, ...buildCron(given, Math.max(starts ?? 0, context.now), context, quoted) };
}

/** `quoted` is the words, for a question. */
export function resolveRecurrence(parts: Parts, context: Context, quoted: string): Timing {
  try {
    const recurrence = buildRecurrence(parts, { ...context, zone: parts.zone ?? context.zone, isAnswer: true }, quoted);
    const given = Object.entries(recurrence).filter(([, value]) => value !== undefined);
    return { kind: 'recurring', recurrence: Object.fromEntries(given) };
  } catch (error) {
    if (error instanceof Question) return unclear(error.message);
    throw error;
  }
}
