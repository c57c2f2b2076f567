/** Words that pick out one run of a schedule, as in "skip tomorrow's" and "cancel the pills on Sunday". */

import { WEEKDAY } from '../../base/when/day-words.ts';
import type { Schedule } from '../../loops/schedules.ts';
import { plainWords } from './phrases.ts';

export const ONE_RUN =
  /\b(?:(?:just |for )*(?:today|tonight|tomorrow|tmrw|this (?:week|time|once|morning|evening))(?:['’]?s)?|next)\b/i;
export const NAMED_WEEKDAY = new RegExp(`\\b(${WEEKDAY})s?\\b`, 'i');
/** "The Monday one" is a schedule's name, whereas these forms mean a day. */
const ONE_WEEKDAY = new RegExp(`\\b(?:(?:on|this) ${WEEKDAY}|${WEEKDAY}['’]s)\\b`, 'i');

/** What is left to name the schedule by. */
export const withoutRun = (target: string): string => target.replace(ONE_RUN, '').replace(ONE_WEEKDAY, '').trim();

/** The words that are left to say which run is meant, since a name may have "next" or "Monday" in it. */
export function withoutNameOf({ title }: Schedule, words: string): string {
  const name = new Set(plainWords(title).split(' '));
  return plainWords(words)
    .split(' ')
    .filter((word) => !name.has(word))
    .join(' ');
}

export const namesOneRun = (schedule: Schedule, target: string): boolean =>
  target !== schedule.name && (ONE_RUN.test(withoutNameOf(schedule, target)) || ONE_WEEKDAY.test(target));
