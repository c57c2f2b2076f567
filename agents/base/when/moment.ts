/** Places one reading of a time in the calendar. */

import { DAY, HOUR, instant } from '../time.ts';
import {
  addMonths,
  dayAt,
  END_OF_RANGE,
  fieldsOf,
  momentOf,
  momentsShowing,
  mondayOf,
  WEEK,
  wallTimeAt,
} from './calendar.ts';
import { agreesWith, daysThatFit, isFixed } from './days.ts';
import { describeDay, describeMoment } from './describe.ts';
import { END_OF_NIGHT, isOpenHour, likeliestTime, usualTime } from './hours.ts';
import { addLength } from './lengths.ts';
import { hasDay, hasOnly, namesDay, type Parts } from './parts.ts';
import { type Context, type Timing, unclear } from './timing.ts';

const timeOfDayNow = ({ now, zone }: Context): number => wallTimeAt(now, zone) % DAY;

/** In the night, "at 6" is as likely to be the coming dawn as the next afternoon. */
function isComingDawn(parts: Parts, context: Context): boolean {
  const [time] = parts.times ?? [];
  if (!time || hasDay(parts) || !isOpenHour(time, parts, context) || time.hour % 12 > 6) return false;
  const now = timeOfDayNow(context);
  return now >= 22 * HOUR || now < Math.min((time.hour % 12) * HOUR, END_OF_NIGHT);
}

/** "Tomorrow" before the speaker has slept, and "Friday at midnight". */
function readingsAroundMidnight(parts: Parts, context: Context): Parts[] | undefined {
  const isSmallHours = timeOfDayNow(context) < 4 * HOUR;
  if (isSmallHours && parts.days === 1) return [{ ...parts, days: 0 }, parts];
  const [time] = parts.times ?? [];
  if (!time) return undefined;
  const timeOfDay = likeliestTime(time, parts, context);
  if (isSmallHours && parts.days === 0 && timeOfDay >= DAY) return [{ ...parts, days: -1 }, parts];
  return timeOfDay === 0 && time.half && namesDay(parts) ? [parts, { ...parts, dayPart: 'night' }] : undefined;
}

/** "Next Friday" is the coming one, but few would say so on a Thursday. */
function readingsOfNext(parts: Parts, { now, zone }: Context): Parts[] | undefined {
  const isTomorrow = parts.weekdays?.[0] === fieldsOf(dayAt(now, zone) + DAY).weekday;
  if (parts.which !== 'next' || !isTomorrow || isFixed(parts)) return undefined;
  return [1, 8].map((days) => ({ ...parts, days }));
}

/** The ways in which words that are usually clear can be meant at this hour or on this day. */
export function readingsAtPresent(parts: Parts, context: Context): Parts[] {
  if (parts.repeats || context.direction < 0) return [parts];
  const isDawn = isComingDawn(parts, context);
  if (context.isLiteral) return [isDawn ? { ...parts, half: 'am' } : parts];
  if (isDawn)
    return [
      { ...parts, half: 'am' },
      { ...parts, half: 'pm' },
    ];
  return (!context.isAnswer && (readingsAroundMidnight(parts, context) ?? readingsOfNext(parts, context))) || [parts];
}

/** The times of day that the words can mean, the likeliest first. */
function timesThatFit(parts: Parts, context: Context): number[] {
  const [time] = parts.times ?? [];
  if (!time) return [usualTime(parts, context)];
  const likeliest = likeliestTime(time, parts, context);
  const mayBeEvening =
    isOpenHour(time, parts, context) && likeliest < 12 * HOUR && (!hasDay(parts) || parts.days === 0);
  return mayBeEvening ? [likeliest, likeliest + 12 * HOUR] : [likeliest];
}

/** Said on the day itself, "this Friday" and "March 3" mean today even if the hour has gone. */
const meansToday = ({ which, month, monthDays }: Parts, { isLiteral }: Context): boolean =>
  !isLiteral && (which === 'this' || Boolean(month && monthDays));

/** The nearest wall time that fits. Where the words allow none in the right direction, it is the first that they allow. */
function findWallTime(parts: Parts, context: Context): { day: number; wall: number } | undefined {
  const zone = parts.zone ?? context.zone;
  const direction = parts.which === 'last' ? -1 : context.direction;
  const today = dayAt(context.now, isFixed(parts) ? context.zone : zone);
  const times = timesThatFit(parts, context);
  let first: { day: number; wall: number } | undefined;
  for (const day of daysThatFit(parts, today, direction)) {
    const options = times.map((time) => ({ day, wall: day + time }));
    first ??= options[0];
    const found = options.find(({ wall }) => (momentOf(wall, zone) - context.now) * direction > 0);
    if (found) return found;
    if (day === today && meansToday(parts, context)) break;
  }
  return first;
}

/** "In 3 days at 8" and "in 2 weeks on Friday" name a day or a week. */
function withLengthAsDay({ length, ...parts }: Parts, { now, zone }: Context): Parts {
  if (!length) return parts;
  const today = dayAt(now, zone);
  const day = addMonths(today, length.months) + length.days * DAY;
  if (parts.weekdays && length.days % 7 === 0) return { ...parts, weeks: (mondayOf(day) - mondayOf(today)) / WEEK };
  return parts.monthDays ? { ...parts, months: length.months } : { ...parts, days: (day - today) / DAY };
}

function whatIsAmiss(parts: Parts, quoted: string): string | undefined {
  const { times = [], weekdays = [], monthDays = [], length, shift } = parts;
  if (parts.window ?? parts.from ?? parts.until ?? parts.except) return `${quoted} is a stretch of time. When exactly?`;
  const isSeveral = times.length > 1 || monthDays.length > 1 || (weekdays.length > 1 && !parts.isWeekend);
  if (isSeveral) return `${quoted} is more than one time. Which one, or should it repeat?`;
  if (length?.ms || !(hasDay(parts) || times.length || parts.dayPart)) return `When exactly is ${quoted}?`;
  return shift?.ms && !times.length ? `At what time is ${quoted}?` : undefined;
}

/** "Next week" is its Monday, but "this week" and "in March" have no usual day. */
function lacksDay({ days, weeks, months, month, weekdays, monthDays }: Parts, { direction }: Context): boolean {
  const isThisStretch = direction > 0 && (weeks === 0 || months === 0);
  return (isThisStretch || month !== undefined) && (days ?? weekdays ?? monthDays) === undefined;
}

function accept(at: number, context: Context, quoted: string): Timing {
  if (!(at >= 0 && at < END_OF_RANGE)) return unclear(`${quoted} is too far off. When should it be?`);
  if (context.isLiteral || at >= context.now) return { kind: 'once', at: instant(at) };
  return unclear(`${describeMoment(at, context)} has passed. When should it be?`);
}

/** `quoted` is the words, for a question. */
export function resolveMoment(given: Parts, context: Context, quoted: string): Timing {
  const { length } = given;
  // Months from now are a day, and so have the usual hour.
  if (length && hasOnly(given, ['length']) && (!length.months || context.direction < 0)) {
    return accept(addLength(context.now, length, context.zone), context, quoted);
  }
  const question = lacksDay(given, context) ? `Which day, for ${quoted}?` : whatIsAmiss(given, quoted);
  if (question) return unclear(question);
  const parts = withLengthAsDay(given, context);
  if (!(Math.abs(parts.days ?? parts.weeks ?? parts.months ?? 0) < 50_000)) return accept(Number.NaN, context, quoted);

  const found = findWallTime(parts, context);
  if (!found) return unclear(`There is no such date as ${quoted}. Which day do you mean?`);
  const { day, wall } = found;
  if (!agreesWith(day, parts))
    return unclear(`${quoted} does not fit the calendar, which has ${describeDay(day)}. Which day do you mean?`);
  const zone = parts.zone ?? context.zone;
  const moments = momentsShowing(wall, zone);
  if (moments.length !== 1 && !context.isLiteral) {
    return unclear(
      `The clocks change on ${describeDay(wall)}, and ${moments.length ? 'show that time twice' : 'skip that time'}. Which other time?`,
    );
  }
  const at = momentOf(wall, zone);
  return accept(parts.shift ? addLength(at, parts.shift, zone) : at, context, quoted);
}
