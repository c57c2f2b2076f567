/** Which hour of the 24 a time of day means. Results are milliseconds from the start of the day. */

import { DAY, HOUR, MINUTE } from '../time.ts';
import { DAY_PARTS, type Parts, type TimeOfDay } from './parts.ts';
import type { Context } from './timing.ts';

/** With no "am" or "pm", an earlier hour than this is in the afternoon. */
const FIRST_MORNING_HOUR = 7;

/** The hours before this are still the night before. */
export const END_OF_NIGHT = 5 * HOUR;

type Style = Pick<Context, 'direction' | 'isLiteral'>;

/** Whether the words leave open which half of the day it is in. */
export function isOpenHour({ hour, half, isPadded, hasMinutes }: TimeOfDay, parts: Parts, style: Style): boolean {
  const isOn24HourClock = isPadded || hour === 0 || hour > 12 || style.direction < 0 || (style.isLiteral && hasMinutes);
  return !(half ?? parts.half ?? parts.dayPart ?? (isOn24HourClock || undefined));
}

/** The likeliest reading. An hour after midnight that is given with "night" is past the end of the day. */
export function likeliestTime(time: TimeOfDay, parts: Parts, style: Style): number {
  const { hour, minute } = time;
  const early = (hour % 12) * HOUR + minute * MINUTE;
  const late = early + 12 * HOUR;
  if (hour > 12) return late;
  if (isOpenHour(time, parts, style)) return hour % 12 < FIRST_MORNING_HOUR ? late : early;
  const stated = time.half ?? parts.half;
  const isAfterMidnight = parts.dayPart === 'night' && stated !== 'pm' && (early < END_OF_NIGHT || stated === 'am');
  if (isAfterMidnight) return early + DAY;
  const half = stated ?? (parts.dayPart && DAY_PARTS[parts.dayPart].half);
  return half === 'pm' || (!half && hour === 12) ? late : early;
}

/** In a list such as "8 and 8" or "9 to 7", each open hour is after the one before it. */
export function timesInOrder(times: TimeOfDay[], parts: Parts, style: Style): number[] {
  const results: number[] = [];
  for (const time of times) {
    const likeliest = likeliestTime(time, parts, style);
    const isTooEarly = isOpenHour(time, parts, style) && likeliest < 12 * HOUR && likeliest <= (results.at(-1) ?? -1);
    results.push(isTooEarly ? likeliest + 12 * HOUR : likeliest);
  }
  return results;
}

/** For a day that is named without an hour. Looking back, all of the day counts, and a night counts from noon. */
export function usualTime({ dayPart, half }: Parts, { direction }: Style): number {
  const part = dayPart ?? (half === 'pm' ? 'afternoon' : undefined);
  if (direction < 0 && !part) return 0;
  if (direction < 0 && part === 'night') return 12 * HOUR;
  return DAY_PARTS[part ?? 'morning'].hour * HOUR;
}
