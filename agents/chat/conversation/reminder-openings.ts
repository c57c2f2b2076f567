/** The ways in which people ask for a reminder. Each is rewritten as "remind me …", which the messaging executor reads. */

import type { Present } from '../../base/time.ts';
import { findTiming } from '../../base/when/index.ts';
import { withoutPreamble } from './courtesy.ts';
import type { Rewriting } from './phrases.ts';
import { rewrite } from './phrases.ts';

const SET = '(?:(?:set|add|create|make|put|pop|schedule)(?: up| me)? (?:an? )?|an? )';
const LENGTH_OR_HOUR = '(?:\\d|an? (?:hour|min)|half|ten|five|twenty)';

const opening = (source: string, replacement: string): Rewriting => [new RegExp(`^${source}`, 'i'), replacement];

const SURE: Rewriting[] = [
  opening('r(?:e?mind(?:ing)?|emi[nm]?d|emnd|emin[gs]?|mn?d|emember|emind to) me\\b', 'remind me'),
  opening('remind(?= (?:on|at|in|every|tonight|tomorrow)\\b|\\W*$)', 'remind me'),
  opening(`${SET}?(daily|weekly|monthly|yearly) reminder\\b:?`, 'remind me $1'),
  opening(`${SET}(?:recurring|repeating|regular) reminder(?: for me)?\\b`, 'remind me regularly'),
  opening(`${SET}?(?:new )?reminder(?: for me)?(?: ?[:-]|(?= (?:to|about|that) )|$)`, 'remind me'),
  opening(
    "(?:(?:give|send|drop) (?:me|us)|(?:i(?:[’']?d| would)? )?(?:need|want|like|love|appreciate)|(?:can|could|may) i (?:get|have)) (?:an? )?(?:quick |little )?(?:reminder|nudge|shout|ping|poke|prod|buzz|heads.up)\\b(?! (?:when|if|once)\\b)(?: for(?= ))?",
    'remind me',
  ),
  opening('(?:ping|nudge|prod|poke|nag|bug|buzz) me\\b(?! (?:when|if|once)\\b)', 'remind me'),
  opening(
    '(?:tell|text|message|notify|alert) me(?= (?:at|in|on(?! any)|tomorrow|tonight|every)\\b.* to )',
    'remind me',
  ),
  opening("(?:do ?n[o’']?t (?:let me )?forget|remember)(?= to )", 'remind me'),
  opening("do ?n[o’']?t let me (?:forget|miss)\\b", 'remind me'),
  opening(
    '((?:when(?:ever)?|once|as soon as|next time) (?:i|we|it|the|my)\\b.{1,80}?),? (?:please )?remind me\\b',
    'remind me $1',
  ),
  opening('i need reminding\\b', 'remind me'),
  opening('wake me(?: up)?\\b', 'remind me to wake up'),
  opening(`${SET}?timer(?: for)?(?= ${LENGTH_OR_HOUR})`, 'remind me that the time is up in'),
  opening(`${SET}?(\\d+) ?-?(min|mins|minute|hour) timer\\b`, 'remind me in $1 $2 that the time is up'),
  opening(`${SET}(?:my )?alarm for(?= \\d+(?:[:.]\\d\\d)?(?! ?(?:min|h)))`, 'remind me of the alarm at'),
];

/** These also open other requests, such as "add a reminder field to the form", and so count only with a time. */
const LIKELY: Rewriting[] = [
  opening(`${SET}?(?:new )?reminder(?: in(?= for))?(?: for me| for)?(?= )`, 'remind me'),
  opening("make sure (?:that )?i\\b(?: (?:remember|do ?n[o’']?t forget)(?: to)?)?", 'remind me to'),
  opening('note to self(?: for)?(?= \\w[^:]{0,30}:)|tell me(?= to )', 'remind me'),
  opening(`${SET}(?:my )?alarm(?: for)?\\b`, 'remind me of the alarm'),
];

/** With no time these still ask for a reminder, and its time is then asked for. */
const UNTIMED: Rewriting[] = [
  opening(`${SET}(?:new )?reminder for(?= )`, 'remind me about'),
  opening('make sure (?:that )?i (?!can|could|am|have|get|see|do)', 'remind me to '),
  opening(`${SET}alarm$`, 'remind me of the alarm'),
];

function rewriteOpening(message: string, present: Present): string | undefined {
  const text = withoutPreamble(message);
  const direct = rewrite(text, SURE);
  if (direct) return direct;
  const { words, rest } = findTiming(text, present, 'start');
  const order = withoutPreamble(rest);
  const likely = rewrite(order, LIKELY);
  const isTimed = likely !== undefined && findTiming(`${words} ${likely}`, present).timing.kind !== 'none';
  const rewritten = rewrite(order, SURE) ?? (isTimed ? likely : rewrite(order, UNTIMED));
  return rewritten && `${words} ${rewritten}`.trim();
}

const BY_AN_HOUR = /^(remind \S+ |)(.{0,40}?)\bby (?=\d\d?(?::\d\d| ?[ap]m)|noon|eod|(?:the )?end of (?:the )?day)/i;

/** In "remind me tomorrow by 4pm to call", the hour is the reminder's. After other words it is a deadline, and stays. */
function withHourMadePlain(reminder: string, present: Present): string {
  const day = BY_AN_HOUR.exec(reminder)?.[2];
  const isOwnHour = day !== undefined && findTiming(day, present).rest.trim() === '';
  return isOwnHour ? reminder.replace(BY_AN_HOUR, '$1$2at ') : reminder;
}

/** Undefined if the message does not open as a reminder, whether at once or after a time. */
export function asReminder(message: string, present: Present): string | undefined {
  const reminder = rewriteOpening(message, present);
  return reminder && withHourMadePlain(reminder, present);
}
