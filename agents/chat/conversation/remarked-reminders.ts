/** Makes one reminder of a remark and the request after it: "my shift is on the 18th, remind me that day at 8". */

import { parseReminder, subjectOfReminder } from '../../../executors/shared/reminders.ts';
import { ONLY_POINTS } from './follow-ups.ts';
import type { Context } from './orders.ts';
import { namesItsDay, OWN_PLAN } from './phrases.ts';

/** These count from the time in the remark. */
const BEFORE = /\bbefore(?=$| at )/i;
const THAT_DAY = /\bthat (?:day|(morning|afternoon|evening))\b/i;
const TODAY = /^(?:today|tonight|this (?:morning|afternoon|evening))$/i;

const isRelative = (time: string): boolean => BEFORE.test(time) || THAT_DAY.test(time);

/** The longest ending of the remark that is a time, as in "registration opens Saturday at 10". */
function timeAtEndOf(remark: string, context: Context): string | undefined {
  const words = remark.split(' ');
  return words.map((_, index) => words.slice(index).join(' ')).find(context.isTime);
}

/** `own` is the reminder's time, and `other` the remark's. Empty if the time is in doubt, and it is then asked for. */
function timeOfReminder(own: string, other: string, context: Context): string {
  if (namesItsDay(own)) return own;
  if (own && TODAY.test(other) && !isRelative(own)) return `today ${own}`;
  if (context.findTime(other).timing.kind !== 'once') return '';
  if (THAT_DAY.test(own)) return own.replace(THAT_DAY, (_all, part = '') => `${other} ${part}`);
  // After "the exam is on Friday", "at 8" may be that day's or today's.
  return BEFORE.test(own) ? own.replace(BEFORE, (word) => `${word} ${other}`) : '';
}

/** A reminder keeps the remark: as its subject if it has none, and otherwise after its subject. */
export function wordReminder(remark: string, text: string, context: Context): string {
  const { recipient = '', rest = '' } = parseReminder(text) ?? {};
  const opening = `remind ${recipient}`;
  if (context.isTime(remark)) return `${opening} ${remark} ${rest}`;
  const own = context.findTime(rest);
  const subject = subjectOfReminder({ recipient, rest: own.rest });
  const inRemark = context.findTime(remark);
  const isTimeInDoubt = inRemark.timing.kind === 'unclear' && own.words !== '' && !namesItsDay(own.words);
  if (ONLY_POINTS.test(subject) && context.hasSubjectAtHand) return text;
  if (ONLY_POINTS.test(subject) && !isRelative(own.words) && !isTimeInDoubt)
    return `${opening} ${own.words} to ${remark.replace(OWN_PLAN, '').trim()}`;
  if (inRemark.timing.kind === 'none') return `${text} (${remark})`;
  // In quotation marks, a time is only words.
  const about = ONLY_POINTS.test(subject) ? `“${remark}”` : `${subject} (“${remark}”)`;
  const when = timeOfReminder(own.words, inRemark.words || (timeAtEndOf(remark, context) ?? ''), context);
  return `${opening} ${when} to ${about}`;
}
