/** When the owner is left in peace: in quiet hours, and in the night that the daily report tells of. */

import type { Notice, PoliciesConfig } from '../../schemas/index.ts';
import { DAY, HOUR, instant, localTime } from '../base/time.ts';

type NotifyPolicy = PoliciesConfig['notify'];

/** Times of day as HH:MM, so that they can be compared as text. `to` is not part of the range. */
type DailyRange = [from: string, to: string];

/** The length of the night, if no quiet hours give it. */
const USUAL_NIGHT_MS = 12 * HOUR;

const padTime = (time: string): string => time.trim().padStart(5, '0');

const timeOfDay = (at: number, timezone: string | undefined): string => localTime(at, timezone).slice(-5);

function parseRange(text: string): DailyRange {
  const [from = '', to = ''] = text.split('-').map(padTime);
  return [from, to];
}

function isWithin([from, to]: DailyRange, time: string): boolean {
  const spansMidnight = from > to;
  if (spansMidnight) return time >= from || time < to;
  return time >= from && time < to;
}

export function isQuietTime({ quiet_hours, timezone }: NotifyPolicy, now: number): boolean {
  if (!quiet_hours) return false;
  return isWithin(parseRange(quiet_hours), timeOfDay(now, timezone));
}

/** A report that is made during quiet hours ends the night, so that what comes after it does not wait a whole day. */
function nightBefore(hour: string, quietHours: string | undefined): DailyRange {
  if (!quietHours) return [instant(Date.parse(`2000-01-02T${hour}Z`) - USUAL_NIGHT_MS).slice(11, 16), hour];
  const quiet = parseRange(quietHours);
  return isWithin(quiet, hour) ? [quiet[0], hour] : quiet;
}

/** Always false if no daily report is set. */
export function isNight({ report, quiet_hours, timezone }: NotifyPolicy, at: number): boolean {
  if (!report) return false;
  return isWithin(nightBefore(padTime(report), quiet_hours), timeOfDay(at, timezone));
}

/** Whether the notice stays in the outbox until the next daily report is made. */
export function waitsForReport(policy: NotifyPolicy, notice: Notice): boolean {
  const { kind, created_at, follows_report, sent, undelivered } = notice;
  if (kind === 'reply' || kind === 'report' || follows_report || sent || undelivered) return false;
  return isNight(policy, Date.parse(created_at));
}

/** The date on which the report's hour last came, as of `at`. Each such date has at most one report. */
export function reportDay({ report = '00:00', timezone }: NotifyPolicy, at: number | string): string {
  const [date = '', time = ''] = localTime(at, timezone).split(' ');
  return time >= padTime(report) ? date : instant(Date.parse(date) - DAY).slice(0, 10);
}
