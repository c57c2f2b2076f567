/** When a schedule is due. */
import { Cron } from 'croner';
import type { ScheduleConfig } from '../../schemas/index.ts';
import { duration, MINUTE } from '../base/time.ts';

export const timingOf = ({ cron, every, timezone }: ScheduleConfig): string =>
  every ? `every ${every}` : [cron, timezone].filter(Boolean).join(' in ');

/** Throws if the expression or the time zone is not valid. Null if it never comes. */
export function instantAfter({ cron = '', every, timezone }: ScheduleConfig, after: number): number | null {
  return every ? after + duration(every) : (new Cron(cron, { timezone }).nextRun(new Date(after))?.getTime() ?? null);
}

/** The latest instant that has come, given the earliest that is outstanding. */
export function latestInstant(schedule: ScheduleConfig, earliest: number, now: number): number {
  if (schedule.every) return now - ((now - earliest) % duration(schedule.every));
  let latest = earliest;
  // After a long sleep, look back over growing stretches instead of walking through every instant since.
  for (let stretch = 120 * MINUTE; now - stretch > earliest && latest === earliest; stretch *= 4) {
    const found = instantAfter(schedule, now - stretch);
    if (found !== null && found <= now) latest = found;
  }
  for (
    let next = instantAfter(schedule, latest);
    next !== null && next > latest && next <= now;
    next = instantAfter(schedule, next)
  )
    latest = next;
  return latest;
}
