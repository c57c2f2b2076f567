/** Reads a recurrence back into parts, so that it can be put in words or changed. */

import { DAY, duration, HOUR, MINUTE } from '../time.ts';
import { fieldsOf } from './calendar.ts';
import { lengthOf } from './lengths.ts';
import { LAST, type Parts, type TimeOfDay } from './parts.ts';
import type { Recurrence } from './timing.ts';

/** The numbers in a field such as `1,3-5` or `*` with a step. Empty if it has anything else. */
function expand(field: string, first: number, last: number): number[] {
  const numbers: number[] = [];
  for (const item of field.split(',')) {
    const [match, from = first, to, step = 1] = /^(?:\*|(\d\d?)(?:-(\d\d?))?)(?:\/([1-9]\d?))?$/.exec(item) ?? [];
    if (!match) return [];
    const end = Number(to ?? (/^\d+$/.test(item) ? from : last));
    for (let number = Number(from); number <= end; number += Number(step)) numbers.push(number);
  }
  return numbers;
}

/** The size of the steps between the numbers, if they are all alike. */
function stepBetween(numbers: number[]): number | undefined {
  const gaps = new Set(numbers.slice(1).map((number, index) => number - (numbers[index] ?? 0)));
  return gaps.size === 1 ? [...gaps][0] : undefined;
}

function asTimeOfDay(time: number): TimeOfDay {
  const { hour, minute } = fieldsOf(time);
  return { hour, minute, isPadded: true };
}

/** More times than this, evenly spaced, are an interval. */
const MOST_LISTED_TIMES = 4;

function readTimes(expressions: string[][]): Parts | undefined {
  const lists = expressions.map(([minutes = '', hours = '']) =>
    expand(hours, 0, 23).flatMap((hour) => expand(minutes, 0, 59).map((minute) => hour * HOUR + minute * MINUTE)),
  );
  if (lists.some((list) => !list.length)) return undefined;
  const times = lists.flat().sort((one, other) => one - other);
  const step = times.length > MOST_LISTED_TIMES && stepBetween(times);
  if (!step) return times.length > 12 ? undefined : { times: times.map(asTimeOfDay) };
  const ends = [times[0] ?? 0, times.at(-1) ?? 0];
  const isAllDay = ends[0] === 0 && times.length * step === DAY;
  return { every: lengthOf({ ms: step }), window: isAllDay ? undefined : ends.map(asTimeOfDay) };
}

function readWeekdays(field: string): Parts | undefined {
  if (field === '*') return {};
  const nths = new Set(field.match(/#./g));
  const [nth] = [...nths].map((mark) => (mark === '#L' ? LAST : Number(mark[1])));
  const weekdays = expand(field.replace(/#./g, ''), 0, 6).map((weekday) => weekday % 7);
  return weekdays.length && nths.size <= 1 ? { weekdays, nth } : undefined;
}

function readMonths(field: string, days: Parts): Parts | undefined {
  const isMonthly = Boolean(days.monthDays ?? days.nth);
  if (field === '*') return isMonthly ? { ...days, every: lengthOf({ months: 1 }) } : days;
  const months = expand(field, 1, 12);
  const [month] = months;
  if (!isMonthly) return months.length === 1 && days.weekdays ? { ...days, month } : undefined;
  const step = months.length === 1 ? 12 : stepBetween(months);
  return step && step * months.length === 12 ? { ...days, month, every: lengthOf({ months: step }) } : undefined;
}

function readDays([days = '', months = '', weekdays = '']: string[]): Parts | undefined {
  const ofWeek = readWeekdays(weekdays);
  if (days === '*') return ofWeek && readMonths(months, ofWeek);
  if (weekdays !== '*' || !/^(?:(?:\d\d?(?:-\d\d?)?|L),?)+$/.test(days)) return undefined;
  const monthDays = days.split(',').flatMap((item) => (item === 'L' ? LAST : expand(item, 1, 31)));
  return readMonths(months, { monthDays });
}

/** Without its start, its end and its zone. Undefined for an expression that words here cannot say. */
export function partsOfRecurrence({
  cron = '',
  also = [],
  every,
  every_days,
  every_weeks,
}: Recurrence): Parts | undefined {
  if (every) return { repeats: true, every: lengthOf({ ms: duration(every) }) };
  const expressions = [cron, ...also].map((expression) => expression.trim().split(/\s+/));
  const dayFields = new Set(expressions.map((fields) => fields.slice(2).join(' ')));
  const [fields = []] = expressions;
  const times = fields.length === 5 && dayFields.size === 1 && readTimes(expressions);
  const days = times && readDays(fields.slice(2));
  if (!days || (times.every && (days.every ?? every_days ?? every_weeks))) return undefined;
  const period = every_days ?? (every_weeks ? 7 * every_weeks : undefined) ?? (days.weekdays ? 7 : 1);
  return { repeats: true, every: lengthOf({ days: period }), ...days, ...times };
}
