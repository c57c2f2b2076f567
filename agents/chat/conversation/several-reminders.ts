/** In "remind me on Monday at 4 to call Sam and at 5 to call Lisa", the second time opens a second reminder. */

import { isDeepStrictEqual } from 'node:util';
import type { Present } from '../../base/time.ts';
import { localTime } from '../../base/time.ts';
import type { Found } from '../../base/when/index.ts';
import { describeRecurrence, readTiming } from '../../base/when/index.ts';
import type { Context } from './orders.ts';
import { namesItsDay } from './phrases.ts';

const NEXT_TIME = /(,? (?:and|then)(?: then)? )(remind me )?((?:\S+ ){1,4}?)(?=to )/gi;

/**
 * An hour alone is on the day of the reminder before it. The words are empty if that is in doubt, and the time is then
 * asked for. `standsAlone` says that the owner wrote "remind me" again, and so may as well mean today.
 */
function wordsForLaterTime(words: string, previous: Found, standsAlone: boolean, present: Present): string {
  const { timing } = previous;
  const isInterval = timing.kind === 'recurring' && timing.recurrence.every !== undefined;
  if (namesItsDay(words) || !namesItsDay(previous.words) || isInterval) return words;
  const carried = readTiming(words, present, { timing });
  const isLater = carried.kind === 'once' && timing.kind === 'once' && carried.at > timing.at;
  if (standsAlone) return isLater && isDeepStrictEqual(carried, readTiming(words, present)) ? words : '';
  if (carried.kind === 'recurring') return describeRecurrence(carried.recurrence, present);
  return isLater ? localTime(carried.at, present.zone) : '';
}

/** The text with "remind me", and all of its time, before each later reminder. */
export function withRemindersSpeltOut(text: string, context: Context): string {
  const reminder = context.asReminder(text);
  const subjectStart = reminder?.indexOf(' to ') ?? -1;
  if (!reminder || subjectStart < 0) return text;
  let speltOut = '';
  let part = '';
  let end = 0;
  for (const { 0: all, 1: joint = '', 2: opening, 3: words = '', index } of reminder.matchAll(NEXT_TIME)) {
    // "On Monday and Tuesday" is one phrase.
    const lastWord = reminder.slice(0, index).split(' ').at(-1) ?? '';
    const continuesTime = !opening && !joint.startsWith(',') && context.isTime(lastWord);
    if (index <= subjectStart || continuesTime || !context.isTime(words)) continue;
    part += reminder.slice(end, index);
    const previous = context.findTime(part.replace(/remind me /i, ''));
    const time = wordsForLaterTime(words.trim(), previous, opening !== undefined, context.present);
    speltOut += part + joint;
    part = time ? `remind me ${time} ` : 'remind me ';
    end = index + all.length;
  }
  return speltOut + part + reminder.slice(end);
}
