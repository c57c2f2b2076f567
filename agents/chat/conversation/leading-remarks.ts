/** A request that comes after a remark: "I'm under a sink remind me in an hour to ring Dave". */

import { parseReminder, subjectOfReminder } from '../../../executors/shared/reminders.ts';
import { trimEndMatching } from '../../../executors/shared/trim.ts';
import { urlsIn } from '../../../executors/shared/urls.ts';
import type { Intent } from '../../../schemas/index.ts';
import { MONTH, TOMORROW, WEEKDAY } from '../../base/when/day-words.ts';
import { isQuestion } from '../../policy/wording.ts';
import { asksForSomething, CLAUSE_BREAK, CONDITION, cleanClause, UNFINISHED } from './clauses.ts';
import { withoutPreamble } from './courtesy.ts';
import { ONLY_POINTS } from './follow-ups.ts';
import type { Context } from './orders.ts';
import { readOrder } from './orders.ts';
import { OWN_PLAN, replyToSmallTalk } from './phrases.ts';
import { isReminder } from './referents.ts';
import { isShort, readIntents } from './rules.ts';

/** These words open a request wherever they stand. Any other request needs punctuation before it. */
const OPENINGS = [
  '(?:can|could|would|will) (?:you|u)|(?:you|u) can (?:cancel|delete|stop|forget|get rid)|please|pls',
  "remind me|set (?:me )?an? (?:reminder|alarm|timer)|do ?n[o’']?t let me forget|remember (?:that|my|our)",
  'let (?:the )?\\w+ know|(?:tell|show|give|send) me|tell the|keep an eye on',
  '(?:add|put|stick|pop) .+ (?:to|on) (?:my|our|the) (?:[\\w-]+ ){0,3}list',
  '(?:summari[sz]e|watch|check|screenshot|take a screenshot of) https?:',
  '\\w+ (?:the|my|that) (?:\\S+ ){0,3}(?:reminder|one)|(?:cancel|scrap|snooze) (?:that|it)|(?:stop|quit) reminding me',
  "(?:what|where|when|why|who|how(?: much| many)?)(?:['’]?s| is| are| was| did| do| does| have| has| can)",
];
const OPENS_REQUEST = new RegExp(`^(?:${OPENINGS.join('|')})\\b`, 'i');
const ENDS_CLAUSE = new RegExp(`(?:${CLAUSE_BREAK.source})$`, 'iu');

/** Without a question mark, these also open a remark: "has been since Monday", "what a day". */
const MAY_OPEN_REMARK = /^(?:wh\w+|how|is|are|was|were|does|did|can|should|has|look)\b(?! (?:you|u)\b)/i;
const ABOUT_OWN_THINGS = /\b(?:my|our)\b|https?:|\?\W*$/i;
const DAY_WORDS = `${TOMORROW}|${WEEKDAY}s?|${MONTH}|today|tonight|every|each|next|in(?! the)|\\d+(?:st|nd|rd|th)|\\w+ly`;
const NAMES_ITS_DAY = new RegExp(`\\b(?:${DAY_WORDS})\\b`, 'i');
/** These count from the time in the remark. */
const BEFORE = /\bbefore(?=$| at )/i;
const THAT_DAY = /\bthat (?:day|(morning|afternoon|evening))\b/i;
const POINTS_AT_REMARK = /\b(?:it|that|this|them|those)\b/i;

interface Split {
  remark: string;
  request: string;
  /** Nothing but the request's own words shows where the remark ends. */
  isRunOn: boolean;
}

/** Each place at which a remark may end and a request start, from the left. */
function* splitsOf(text: string): Generator<Split> {
  for (const { index, 0: space } of text.matchAll(/\s+/g)) {
    const opening = text.slice(0, index + space.length);
    const request = text.slice(opening.length);
    const isRunOn = !ENDS_CLAUSE.test(opening);
    const remark = opening.replace(ENDS_CLAUSE, '').trim();
    if (!isRunOn || (OPENS_REQUEST.test(request) && !UNFINISHED.test(remark))) yield { remark, request, isRunOn };
  }
}

/** The longest ending of the remark that is a time, as in "registration opens Saturday at 10". */
function timeAtEndOf(remark: string, context: Context): string | undefined {
  const words = remark.split(' ');
  return words.map((_, index) => words.slice(index).join(' ')).find(context.isTime);
}

/** `own` is the reminder's time, and `other` the remark's. Empty if the time is in doubt, and it is then asked for. */
function timeOfReminder(own: string, other: string): string {
  if (NAMES_ITS_DAY.test(own)) return own;
  if (!own || !other) return '';
  if (THAT_DAY.test(own)) return own.replace(THAT_DAY, (_all, part = '') => `${other} ${part}`);
  if (BEFORE.test(own)) return own.replace(BEFORE, (word) => `${word} ${other}`);
  // After "the exam is on Friday", "at 8" may be that day's or today's.
  return /^(?:today|tonight|this (?:morning|afternoon|evening))$/i.test(other) ? `today ${own}` : '';
}

/** A reminder keeps the remark: as its subject if it has none, and otherwise after its subject. */
function wordReminder(remark: string, text: string, context: Context): string {
  const { recipient = '', rest = '' } = parseReminder(text) ?? {};
  const opening = `remind ${recipient}`;
  if (context.isTime(remark)) return `${opening} ${remark} ${rest}`;
  const own = context.findTime(rest);
  const subject = subjectOfReminder({ recipient, rest: own.rest });
  const inRemark = context.findTime(remark);
  const isRelative = BEFORE.test(own.words) || THAT_DAY.test(own.words);
  if (ONLY_POINTS.test(subject) && !isRelative)
    return `${opening} ${own.words} to ${remark.replace(OWN_PLAN, '').trim()}`;
  if (inRemark.timing.kind === 'none') return `${text} (${remark})`;
  // In quotation marks, a time is only words.
  const about = ONLY_POINTS.test(subject) ? `“${remark}”` : `${subject} (“${remark}”)`;
  const when = timeOfReminder(own.words, inRemark.words || (timeAtEndOf(remark, context) ?? ''));
  return `${opening} ${when} to ${about}`;
}

function joinToTask({ remark, request }: Split, text: string, context: Context): Intent | undefined {
  const mayBeRemark = MAY_OPEN_REMARK.test(request) && !ABOUT_OWN_THINGS.test(request);
  if (mayBeRemark || context.findTime(remark).timing.kind !== 'none') return undefined;
  // An agent is told all that the owner said. Any other work gets only the request, which then has to be complete.
  if (context.isForAgent(text)) return { tool: 'task', text: `${cleanClause(text)} (${remark})` };
  const needsRemark = POINTS_AT_REMARK.test(text) && (isQuestion(text) || / list$/i.test(text)) && !urlsIn(text).length;
  return needsRemark ? undefined : { tool: 'task', text };
}

function joinToIntent(split: Split, intent: Intent, context: Context): Intent | undefined {
  const { remark } = split;
  const { tool, target, text = '' } = intent;
  if (CONDITION.test(remark) && (tool === 'task' || target !== undefined)) return undefined;
  if (tool === 'task' && isReminder(text)) return { tool, text: wordReminder(remark, cleanClause(text), context) };
  if (!OWN_PLAN.test(remark) && asksForSomething(cleanClause(remark), context)) return undefined;
  if (tool === 'task') return OWN_PLAN.test(remark) ? undefined : joinToTask(split, text, context);
  // The whole message has been tried for such an order already, with the checks that this needs.
  if (target !== undefined && !split.isRunOn) return undefined;
  return target === undefined ? intent : { ...intent, target: context.narrowTarget(target, remark) };
}

/** For a message that the rules cannot read from its start. Undefined if no request is found in it. */
export function readAfterRemark(text: string, context: Context): Intent[] | undefined {
  if (!isShort(text) || text.startsWith('@')) return undefined;
  for (const split of splitsOf(text)) {
    const { remark, request } = split;
    const opening = cleanClause(remark);
    if (urlsIn(remark).length || readOrder(opening, context)) return undefined;
    const [first, ...others] = readIntents(request, context);
    if (!first || isUnread(first, context)) continue;
    if (replyToSmallTalk(remark) !== undefined) return [first, ...others];
    const joined = joinToIntent(split, first, context);
    return joined && [joined, ...others];
  }
  return undefined;
}

/** Whether no rule has read the words, and no executor claims them. */
function isUnread({ tool, text = '' }: Intent, context: Context): boolean {
  return tool === 'task' && !context.isTask(withoutPreamble(text));
}

/** Whether the request may start later in the message than the rules have taken it to. */
export function mayOpenWithRemark([first, second]: Intent[], context: Context): boolean {
  if (first?.tool !== 'task' || second) return false;
  // A question mark at its end makes any sentence a question.
  const text = trimEndMatching(first.text ?? '', /[?\s]/);
  return OWN_PLAN.test(text) || isUnread({ ...first, text }, context);
}
