/** Reads an English message as intents. Whatever no rule claims is a task. */

import { parseReminder } from '../../../executors/shared/reminders.ts';
import type { Intent } from '../../../schemas/index.ts';
import { isQuestion, withoutCourtesy } from '../../policy/wording.ts';
import { CLAUSE_BREAK, readOrderAmongRemarks } from './clauses.ts';
import { withoutEnding, withoutPreamble } from './courtesy.ts';
import { readIdiom } from './idioms.ts';
import type { Context, Reading } from './orders.ts';
import { readOrder } from './orders.ts';
import { namesItsDay } from './phrases.ts';
import { withFirstWordCorrected } from './slips.ts';

/** A longer message can only be a task, or something to remember. */
const LONGEST_ORDER = 300;
const MOST_IN_ONE_MESSAGE = 10;

export const isShort = (text: string): boolean => text.length <= LONGEST_ORDER && !text.includes('\n');

const FACT =
  /^(?:(?:remember|memori[sz]e|(?:keep|bear) in mind|fyi|for the record|for future reference|(?:just )?so (?:you|u) know)(?: (?:this|that)(?! is ))?|(?:note|make a note|do ?n[o’']?t forget|save this)(?: for [\w ]{1,20}?(?= that))?(?: that\b|(?=:))|note to self)\b[\s:,-]*([\s\S]+)$/i;
const FACT_FIRST =
  /^([\s\S]{1,500}?)[,.;-]+ (?:(?:please|pls|can you|could you|so) )*remember (?:that|this|it)\b.{0,20}$/i;

/** `typed` is the message with its courtesies. "Can you remember my code?" asks for a fact, and states none. */
function readFact(text: string, typed: string, context: Context): Intent | undefined {
  const opened = FACT.exec(text)?.[1]?.trim();
  const fact = FACT_FIRST.exec(opened ?? text)?.[1] ?? opened;
  if (!fact || context.asReminder(text)) return undefined;
  const isStated = /\bthat\b|:/i.test(text) || (/ (?:is|are) \S/i.test(fact) && !isQuestion(fact));
  const isAsked = fact.endsWith('?') || (typed.endsWith('?') && !isStated);
  return { tool: isAsked ? 'recall' : 'remember', text: fact };
}

const ADDING = /^(?:(?:oh|and|also|plus),? )+(.+?)(?:,? (?:too|as well|also))?$|^(.+?),? (?:too|as well|also)$/i;

/** "Also on Saturdays" adds a time, where the time alone would replace the one that there is. */
function readAddedTime(typed: string, { isTime }: Context): Intent | undefined {
  const text = withoutEnding(typed);
  const [, after, before] = ADDING.exec(text) ?? [];
  const when = after ?? before;
  const adds = /\b(?:and|also|plus|too|as well)\b/i.test(text.replace(when ?? '', ''));
  return when && adds && isTime(when) ? { tool: 'repeat', target: '', when } : undefined;
}

function readShortMessage(typed: string, context: Context): Reading | undefined {
  const text = withoutPreamble(typed);
  const idiom = readIdiom(typed, context) ?? readIdiom(text, context);
  const special = idiom ?? readAddedTime(typed, context);
  if (special) return special;
  const whole = readOrder(withoutEnding(text), context);
  if (whole?.tool === 'reword') {
    const amongRemarks = readOrderAmongRemarks(text, context);
    return amongRemarks?.tool === 'move' ? amongRemarks : whole;
  }
  // A target that runs on over a comma, or that names nothing, may have taken a remark in with it.
  const { target = '' } = whole ?? {};
  if (whole && !CLAUSE_BREAK.test(target) && context.isTarget(target)) return whole;
  if (context.asReminder(text) !== undefined) return whole;
  return (
    readFact(text, typed, context) ?? readFact(typed, typed, context) ?? readOrderAmongRemarks(text, context) ?? whole
  );
}

function readPart(written: string, context: Context): Reading {
  const typed = withFirstWordCorrected(written, context);
  const intent = isShort(typed) ? readShortMessage(typed, context) : readFact(withoutPreamble(typed), typed, context);
  return intent ?? { tool: 'task', text: context.asReminder(typed) ?? typed };
}

/** Before a second request, as in "…, and remind me at 6 to …". */
const NEXT_REMINDER = /(?:\n|[,.;]? (?:and|then|also)(?: also| then)? |[,.;] )(?=remind me\b)/i;
const ORDER_FOLLOWS = '(?=(?:cancel|stop|move|change|snooze|pause|resume|skip|forget|retry|what|whats|how much)\\b)';
const NEXT_ORDER = new RegExp(`(?:,? (?:and|then)|[.;])(?: also| then)? ${ORDER_FOLLOWS}`, 'i');
/** A plain "and" may also join two halves of something to remember, or of a reminder's subject. */
const ORDER_IN_SAME_SENTENCE = new RegExp(`[^.;] (?:and|then) ${ORDER_FOLLOWS}`, 'i');
const NEXT_TIME = /(,? (?:and|then)(?: then)? )((?:\S+ ){1,4}?)(?=to )/gi;

/** In "remind me at 4 to call Sam and at 5 to call Lisa", the second time opens a second reminder, on the same day. */
function withRemindersSpeltOut(text: string, context: Context): string {
  const reminder = text.length <= LONGEST_ORDER ? context.asReminder(text) : undefined;
  const subjectStart = reminder?.indexOf(' to ') ?? -1;
  if (!reminder || subjectStart < 0) return text;
  const firstTime = context.findTime(parseReminder(reminder.slice(0, subjectStart))?.rest ?? '').timing;
  return reminder.replace(NEXT_TIME, (all, joint: string, words: string, offset: number) => {
    // "On Monday and Tuesday" is one phrase.
    const followsTime = context.isTime(reminder.slice(0, offset).split(' ').at(-1) ?? '');
    if (offset <= subjectStart || followsTime || !context.isTime(words)) return all;
    return `${joint}remind me ${namesItsDay(words) ? words : `${context.onDayOf(firstTime, words)} `}`;
  });
}

/** Whether the parts of `text` are orders of their own, and not words within the first of them. */
function areSeparateOrders(text: string, parts: Intent[]): boolean {
  const [first, ...later] = parts;
  const isWork = (intent: Intent): boolean => intent.tool === 'task' && !parseReminder(intent.text ?? '');
  if (!first || isWork(first) || later.some(({ tool }) => tool === 'task')) return false;
  const hasFreeText = parts.slice(0, -1).some((part) => part.text !== undefined);
  const namesOwn = ({ target = '' }: Intent): boolean => /\b(?:one|reminder)$/i.test(target);
  return !hasFreeText || later.every(namesOwn) || (first.tool !== 'task' && !ORDER_IN_SAME_SENTENCE.test(text));
}

/** There are several only for orders that are joined by "and", or for a request that goes on with reminders. */
export function readIntents(typed: string, context: Context): Reading[] {
  const text = withRemindersSpeltOut(typed, context);
  const readParts = (separator: RegExp): Reading[] => {
    const parts = text
      .split(separator)
      .map((part) => part.trim())
      .filter((part) => withoutCourtesy(part) !== '');
    return parts.length > 1 && parts.length <= MOST_IN_ONE_MESSAGE ? parts.map((part) => readPart(part, context)) : [];
  };
  const orders = text.length <= LONGEST_ORDER ? readParts(NEXT_ORDER) : [];
  if (areSeparateOrders(text, orders)) return orders;
  const intents = readParts(NEXT_REMINDER);
  const standsAlone = ({ tool, text: words = '' }: Intent): boolean =>
    tool !== 'task' || context.isTask(withoutPreamble(words));
  return intents.length && intents.every(standsAlone) ? intents : [readPart(typed, context)];
}
