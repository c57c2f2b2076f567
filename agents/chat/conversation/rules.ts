/** Reads an English message as intents. Whatever no rule claims is a task. */

import { parseReminder } from '../../../executors/shared/reminders.ts';
import type { Intent } from '../../../schemas/index.ts';
import { isQuestion, withoutCourtesy } from '../../policy/wording.ts';
import { CLAUSE_BREAK, readOrderAmongRemarks } from './clauses.ts';
import { withoutEnding, withoutPreamble } from './courtesy.ts';
import { readIdiom } from './idioms.ts';
import type { Context, Reading } from './orders.ts';
import { readOrder } from './orders.ts';
import { withRemindersSpeltOut } from './several-reminders.ts';
import { withFirstWordCorrected } from './slips.ts';

/** A longer message can only be a task, or something to remember. */
const LONGEST_ORDER = 300;
const MOST_IN_ONE_MESSAGE = 10;

export const isShort = (text: string): boolean => text.length <= LONGEST_ORDER && !text.includes('\n');

const FACT =
  /^(?:(?:remember|memori[sz]e|(?:keep|bear) in mind|fyi|for the record|for future reference|(?:just )?so (?:you|u) know)(?: (?:this|that)(?! is ))?|(?:note|make a note|do ?n[o’']?t forget)(?: for [\w ]{1,20}?(?= that))?(?: that\b|(?=:))|(?:save|store|keep) this(?: for me)?(?=[:,])|note to self)\b[\s:,-]*([\s\S]+)$/i;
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

const ADDING = /^(?:oh,? )?(?:(and),? )?(?:(also|plus),? )?(.+?)(?:,? (too|as well|also))?$/i;
const CORRECTING = /\b(?:make (?:it|that)|instead|i meant?|actually|rather)\b/i;

/** "Also on Saturdays" adds a time, where the time alone would replace the one that there is. A mere "and" may not. */
function readAddedTime(typed: string, { isTime }: Context): Reading | undefined {
  const [, and, before, when = '', after] = ADDING.exec(withoutEnding(typed)) ?? [];
  const also = before ?? after;
  if (!(and ?? also) || CORRECTING.test(when) || !isTime(when)) return undefined;
  return { tool: 'repeat', target: '', when, isInDoubt: !also || typed.endsWith('?') };
}

function readShortMessage(typed: string, context: Context): Reading | undefined {
  const text = withoutPreamble(typed);
  const idiom = readIdiom(typed, context) ?? readIdiom(text, context);
  if (idiom) return idiom;
  const addedTime = readAddedTime(typed, context);
  if (addedTime) return addedTime;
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
  const text = typed.length <= LONGEST_ORDER ? withRemindersSpeltOut(typed, context) : typed;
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
