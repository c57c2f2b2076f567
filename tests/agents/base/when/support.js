import { localTime } from '../../../../agents/base/time.ts';

/** Wednesday 10 February 2027 at 12:00 in Berlin. */
export const NOON = { now: Date.parse('2027-02-10T12:00+01:00'), zone: 'Europe/Berlin' };

/** The present at a time in Berlin's winter, such as `02-11T00:30`. */
export const inBerlin = (time) => ({ now: Date.parse(`2027-${time}+01:00`), zone: 'Europe/Berlin' });

/** A timing in the notation of phrases.js. */
export function brief(timing, zone = NOON.zone) {
  if (timing.kind === 'once') return localTime(timing.at, zone).replace(/^2027-/, '');
  if (timing.kind === 'recurring') return timing.recurrence.cron ?? `every ${timing.recurrence.every}`;
  return timing.kind === 'unclear' ? '?' : '-';
}
