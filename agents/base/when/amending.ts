/** Words that answer a question about a time, or change one that is set. */

import { DAY, HOUR, instant, MINUTE } from '../time.ts';
import { dayAt, fieldsOf, wallTimeAt } from './calendar.ts';
import { partsOfRecurrence } from './cron-parts.ts';
import { agreesWith } from './days.ts';
import { describeMoment } from './describe.ts';
import { isOpenHour } from './hours.ts';
import { addLength, LENGTH, type Length, parseLength, scale } from './lengths.ts';
import { DAY_KEYS, DAY_PARTS, hasDay, hasHour, hasOnly, overlay, type Parts, without } from './parts.ts';
import { type Candidate, resolve } from './resolve.ts';
import { type Context, type Recurrence, type Timing, unclear } from './timing.ts';

const POSITIONS = [
  /^(?:the )?(?:first|former|earlier|1st(?= one))(?: one)?$/,
  /^(?:the )?(?:second|latter|later(?= one)|2nd(?= one))(?: one)?$/,
  /^(?:the )?(?:third|3rd(?= one))(?: one)?$/,
];

/** "The first one", or "yes" where only one was offered. */
export function pickByPosition(text: string, candidates: Candidate[]): Timing | undefined {
  const offered = candidates.map(({ timing }) => timing).filter(({ kind }) => kind !== 'unclear');
  if (offered.length === 1 && /^(?:yes|yeah|yep|y|ok|okay|right|correct)$/.test(text)) return offered[0];
  if (offered.length < 2) return undefined;
  return offered[POSITIONS.findIndex((pattern) => pattern.test(text))];
}

/** The one candidate of which the answer, such as "March" or "the 12th", is true. */
export function pickByDay(answer: Parts, candidates: Candidate[], { zone }: Context): Timing | undefined {
  if (candidates.length < 2 || !hasOnly(answer, ['month', 'monthDays', 'weekdays'])) return undefined;
  const fitting = candidates.filter(
    ({ timing }) => timing.kind === 'once' && agreesWith(dayAt(Date.parse(timing.at), zone), answer),
  );
  return fitting.length === 1 ? fitting[0]?.timing : undefined;
}

/** "Pm" or "in the evening" says which half of the day the earlier hour is in. */
function withHalf(earlier: Parts, half: Parts['half']): Parts {
  const times = earlier.times?.map((time) => ({ ...time, hour: time.hour % 12 || 12, half }));
  return { ...without(earlier, ['dayPart']), times, half: times ? undefined : half };
}

function completeWith(earlier: Parts, answer: Parts): Parts {
  if (answer.every && hasHour(answer)) return { zone: earlier.zone, ...answer };
  if (!earlier.repeats) return overlay(without(earlier, ['window', 'from', 'until', 'except']), answer);
  return overlay(answer.times ? without(earlier, ['window']) : earlier, answer);
}

/** A recurrence that was not understood still repeats, so that an answer never makes it come once. */
function withAnswerToVague(earlier: Parts, vague: string, answer: Parts): Parts {
  const isEnough = answer.repeats || (!earlier.repeats && (hasHour(answer) || hasDay(answer) || answer.dayPart));
  const isHourOfKnownDays = hasHour(answer) && (earlier.every ?? earlier.weekdays);
  return isEnough || isHourOfKnownDays ? completeWith(without(earlier, ['shift']), answer) : { ...earlier, vague };
}

export function withAnswer({ vague, ...earlier }: Parts, answer: Parts): Parts {
  if (earlier.isSeveral) return hasDay(answer) && hasHour(answer) ? { repeats: earlier.repeats, ...answer } : earlier;
  if (vague) return withAnswerToVague(earlier, vague, answer);
  const half = answer.half ?? (answer.dayPart && DAY_PARTS[answer.dayPart].half);
  if (earlier.times && hasOnly(answer, ['half', 'dayPart'])) return withHalf(earlier, half);
  // The question was about a weekday that the date does not have.
  if (earlier.monthDays && earlier.weekdays && hasOnly(answer, ['weekdays'])) return { ...earlier, ...answer };
  return completeWith(earlier, answer);
}

/** "An hour later", "by 30 min" or "10 minutes earlier". */
export function readShift(text: string): Length | undefined {
  const pattern = `^(?:(later|earlier|sooner|back) )?(by |\\+ ?|-|another )?(${LENGTH})(?: (later|earlier|sooner|more))?$`;
  const [, first = '', mark = '', words = '', last = ''] = new RegExp(pattern).exec(text) ?? [];
  const length = first + mark + last ? parseLength(words) : undefined;
  return length && scale(length, /earlier|sooner|-/.test(first + mark + last) ? -1 : 1);
}

function partsOfMoment(at: number, { now, zone }: Context): Parts {
  const { year, month, day, weekday, hour, minute } = fieldsOf(wallTimeAt(at, zone));
  const times = [{ hour, minute, isPadded: true }];
  // "4pm" is no time on a day that has gone.
  if (dayAt(at, zone) < dayAt(now, zone)) return { times };
  return { year, month, monthDays: [day], weekdays: [weekday], times };
}

/** An open hour that is close to the earlier time is in the same half of the day: from 20:00, "9" is 21:00. */
function nearEarlier(change: Parts, earlier: Parts, context: Context): Parts {
  const [time, another] = change.times ?? [];
  const [before] = earlier.times ?? [];
  if (!time || another || !before || !isOpenHour(time, change, context)) return change;
  const hour = [time.hour % 12, (time.hour % 12) + 12].find((each) => Math.abs(each - before.hour) <= 2);
  return hour === undefined ? change : { ...change, times: [{ ...time, hour, isPadded: true }] };
}

function withChange(earlier: Parts, change: Parts, context: Context): Parts {
  if (earlier.times && hasOnly(change, ['half'])) return withHalf(earlier, change.half);
  const startsRepeating = change.repeats && !earlier.repeats && !change.every;
  const isWeekly = change.repeats && change.weekdays && !earlier.every?.ms;
  const kept = without(earlier, [...(startsRepeating ? DAY_KEYS : []), ...(isWeekly ? (['every'] as const) : [])]);
  if (change.weeks && hasOnly(change, ['weeks'])) return overlay(kept, { ...change, weekdays: earlier.weekdays });
  if (change.times && earlier.every?.ms)
    return overlay({ ...without(kept, ['window']), every: { months: 0, days: 1, ms: 0 } }, change);
  return overlay(kept, nearEarlier(change, earlier, context));
}

export function changeMoment(at: string, change: Parts[] | Length, context: Context, quoted: string): Timing {
  if (Array.isArray(change)) {
    const earlier = partsOfMoment(Date.parse(at), context);
    return resolve(
      change.map((parts) => withChange(earlier, parts, context)),
      context,
      quoted,
    );
  }
  const moved = addLength(Date.parse(at), change, context.zone);
  if (Number.isNaN(moved)) return unclear(`${quoted} is too far off. When should it be?`);
  if (moved < context.now) return unclear(`${describeMoment(moved, context)} has passed. When should it be?`);
  return { kind: 'once', at: instant(moved) };
}

/** Undefined if a time would leave its day. */
function shiftTimes(earlier: Parts, { months, days, ms }: Length): Parts | undefined {
  const moved = earlier.times?.map(({ hour, minute }) => hour * HOUR + minute * MINUTE + ms);
  if (!moved || months || days || moved.some((time) => time < 0 || time >= DAY)) return undefined;
  return {
    ...earlier,
    times: moved.map((time) => ({ hour: fieldsOf(time).hour, minute: fieldsOf(time).minute, isPadded: true })),
  };
}

/** The start and the end stay unless the change gives new ones, and so do the weeks of "every other week". */
function keepBounds(changed: Recurrence, earlier: Recurrence, change: Parts, { now }: Context): Recurrence {
  const hasSamePeriod = changed.every_days === earlier.every_days && changed.every_weeks === earlier.every_weeks;
  const keepsStart =
    earlier.starts && !change.from && (changed.starts ? hasSamePeriod : Date.parse(earlier.starts) > now);
  return { ...(earlier.ends && { ends: earlier.ends }), ...changed, ...(keepsStart && { starts: earlier.starts }) };
}

export function changeRecurrence(
  recurrence: Recurrence,
  change: Parts[] | Length,
  context: Context,
  quoted: string,
): Timing {
  const known = partsOfRecurrence(recurrence);
  const earlier = { repeats: true, ...known, zone: recurrence.timezone };
  const isWhole = Array.isArray(change) && change.every((parts) => parts.repeats && hasHour(parts));
  const readings = Array.isArray(change)
    ? change.map((parts) => withChange(earlier, parts, context))
    : [shiftTimes(earlier, change)];
  const usable = readings.filter((parts) => parts !== undefined);
  if (!usable.length || !(known || isWhole))
    return unclear(`I cannot change this schedule by ${quoted}. On which days and at what time should it be?`);
  const timing = resolve(usable, context, quoted);
  if (timing.kind !== 'recurring') return timing;
  return { kind: 'recurring', recurrence: keepBounds(timing.recurrence, recurrence, usable[0] ?? {}, context) };
}
