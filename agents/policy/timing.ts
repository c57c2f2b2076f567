/** The instants of a recurrence, which is an interval or cron expressions. */

import { Cron } from 'croner';
import type { ScheduleConfig } from '../../schemas/index.ts';
import { DAY, duration, HOUR, instant } from '../base/time.ts';
import { dayAt, momentOf, mondayOf, WEEK } from '../base/when/calendar.ts';
import type { Recurrence } from '../base/when/timing.ts';

/** An expression that falls in none of this many of its days or weeks never will. */
const MOST_PERIODS_TRIED = 400;

/** `every 2h`, or `0 7 * * * in Europe/Berlin`. It differs between any two timings. */
export function timingOf(recurrence: Recurrence): string {
  const { cron, also = [], every, timezone, starts, ends, every_days, every_weeks } = recurrence;
  const clauses = [
    every ? `every ${every}` : [[cron, ...also].join(' and '), timezone].filter(Boolean).join(' in '),
    every_days && `every ${every_days} days`,
    every_weeks && `every ${every_weeks} weeks`,
    starts && `from ${starts}`,
    ends && `until ${ends}`,
  ];
  return clauses.filter(Boolean).join(', ');
}

function intervalAfter(interval: number, starts: string | undefined, after: number): number {
  if (!starts) return after + interval;
  const first = Date.parse(starts);
  return after < first ? first : after + interval - ((after - first) % interval);
}

/** How long it is from `day` to the next one that `every_days` and `every_weeks` allow. 0 if they allow it. */
function waitForPeriod({ starts, timezone, every_days = 1, every_weeks = 1 }: Recurrence, day: number): number {
  if (!starts) return 0;
  const first = dayAt(Date.parse(starts), timezone);
  const weeksOver = ((mondayOf(day) - mondayOf(first)) / WEEK) % every_weeks;
  if (weeksOver) return mondayOf(day) + (every_weeks - weeksOver) * WEEK - day;
  const daysOver = ((day - first) / DAY) % every_days;
  return daysOver && (every_days - daysOver) * DAY;
}

function cronAfter(recurrence: Recurrence, after: number): number | null {
  const { cron = '', also = [], timezone, starts } = recurrence;
  const expressions = [cron, ...also].map((expression) => new Cron(expression, { timezone }));
  let from = starts ? Math.max(after, Date.parse(starts) - 1) : after;
  for (let tries = 0; tries < MOST_PERIODS_TRIED; tries++) {
    const times = expressions.flatMap((expression) => expression.nextRun(new Date(from))?.getTime() ?? []);
    if (!times.length) return null;
    const next = Math.min(...times);
    const day = dayAt(next, timezone);
    const wait = waitForPeriod(recurrence, day);
    if (!wait) return next;
    from = momentOf(day + wait, timezone) - 1;
  }
  return null;
}

/** Throws if an expression or the time zone is not valid. Null if it never comes. */
export function instantAfter(recurrence: Recurrence, after: number): number | null {
  const { every, starts, ends } = recurrence;
  const next = every ? intervalAfter(duration(every), starts, after) : cronAfter(recurrence, after);
  return next !== null && ends && next > Date.parse(ends) ? null : next;
}

/** Fewer than `count` if the recurrence ends first. */
export function nextInstants(recurrence: Recurrence, after: number, count: number): string[] {
  const next = count > 0 ? instantAfter(recurrence, after) : null;
  return next === null ? [] : [instant(next), ...nextInstants(recurrence, next, count - 1)];
}

/** An instant that has come, near the latest. It saves going through every instant of a long sleep. */
function findRecentInstant(schedule: Recurrence, earliest: number, now: number): number {
  for (let lookBack = 2 * HOUR; now - lookBack > earliest; lookBack *= 4) {
    const found = instantAfter(schedule, now - lookBack);
    if (found !== null && found <= now) return found;
  }
  return earliest;
}

/** The latest instant that has come, given the earliest that is outstanding. */
export function latestInstant(schedule: Recurrence, earliest: number, now: number): number {
  const last = schedule.ends ? Math.min(now, Date.parse(schedule.ends)) : now;
  if (schedule.every) return last - ((last - earliest) % duration(schedule.every));
  let latest = findRecentInstant(schedule, earliest, last);
  for (;;) {
    const next = instantAfter(schedule, latest);
    if (next === null || next <= latest || next > now) return latest;
    latest = next;
  }
}

/** The keys of a schedule that say when it runs. */
export function recurrenceOf({
  missed: _missed,
  gate: _gate,
  on_change: _watch,
  loop: _loop,
  file: _file,
  ...recurrence
}: ScheduleConfig): Recurrence {
  return recurrence;
}
