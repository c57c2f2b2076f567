/** When a schedule is due. */
import { Cron } from 'croner';
import type { ScheduleConfig } from '../../schemas/index.ts';
import { duration, HOUR } from '../base/time.ts';

/** `every 2h`, or `0 7 * * * in Europe/Berlin`. */
export function timingOf({ cron, every, timezone }: ScheduleConfig): string {
  if (every) return `every ${every}`;
  return [cron, timezone].filter(Boolean).join(' in ');
}

/** Throws if the expression or the time zone is not valid. Null if it never comes. */
export function instantAfter({ cron = '', every, timezone }: ScheduleConfig, after: number): number | null {
  if (every) return after + duration(every);
  const next = new Cron(cron, { timezone }).nextRun(new Date(after));
  return next ? next.getTime() : null;
}

/** An instant that has come, near the latest. It saves going through every instant of a long sleep. */
function findRecentInstant(schedule: ScheduleConfig, earliest: number, now: number): number {
  for (let lookBack = 2 * HOUR; now - lookBack > earliest; lookBack *= 4) {
    const found = instantAfter(schedule, now - lookBack);
    if (found !== null && found <= now) return found;
  }
  return earliest;
}

/** The latest instant that has come, given the earliest that is outstanding. */
export function latestInstant(schedule: ScheduleConfig, earliest: number, now: number): number {
  if (schedule.every) return now - ((now - earliest) % duration(schedule.every));
  let latest = findRecentInstant(schedule, earliest, now);
  for (;;) {
    const next = instantAfter(schedule, latest);
    if (next === null || next <= latest || next > now) return latest;
    latest = next;
  }
}
