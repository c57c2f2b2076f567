/** Reads an English message as intents. Whatever no rule claims is a task. */

import { distance as editDistance } from 'fastest-levenshtein';
import { parseReminder } from '../../../executors/shared/reminders.ts';
import type { Intent } from '../../../schemas/index.ts';
import { isQuestion, withoutCourtesy } from '../../policy/wording.ts';
import { withoutEnding, withoutPreamble } from './courtesy.ts';
import type { Context } from './orders.ts';
import { readOrder } from './orders.ts';

export interface MessageContext extends Context {
  /** Whether an executor claims the words as a task. */
  isTask(words: string): boolean;
  /** The words as "remind me …", if they ask for a reminder. */
  asReminder(words: string): string | undefined;
  /** Whether the words have a time in them. */
  holdsTime(words: string): boolean;
  /** The target that a remark such as "yoga has finished" means, given the one that an order beside it has. */
  narrowTarget(target: string, remark: string): string;
}

/** A longer message can only be a task, or something to remember. */
const LONGEST_ORDER = 300;
const MOST_IN_ONE_MESSAGE = 10;

const FACT =
  /^(?:(?:remember|memori[sz]e|(?:keep|bear) in mind|fyi|for the record|for future reference|(?:just )?so (?:you|u) know)(?: (?:this|that)(?! is ))?|(?:note|make a note|do ?n[o’']?t forget|save this)(?: that\b|(?=:))|note to self)\b[\s:,-]*([\s\S]+)$/i;
const FACT_FIRST =
  /^([\s\S]{1,500}?)[,.;-]+ (?:(?:please|pls|can you|could you|so) )*remember (?:that|this|it)\b.{0,20}$/i;

function readFact(text: string, context: MessageContext): Intent | undefined {
  const opened = FACT.exec(text)?.[1]?.trim();
  const fact = FACT_FIRST.exec(opened ?? text)?.[1] ?? opened;
  if (!fact || context.asReminder(text)) return undefined;
  return fact.endsWith('?') ? { tool: 'recall', text: fact } : { tool: 'remember', text: fact };
}

/** Ways of putting a task that only a conversation has, each with the words that an executor knows. */
const IDIOMS: [pattern: RegExp, replacement: string][] = [
  [
    /^(?:(?:we|i)['’]?(?:re|m|ve)? (?:are |am |have )?)?(?:(?:run |nearly |almost )?out of|low on) (.+?),? (?:so |can you |could you |please )*(?:add|put|stick|pop) (?:it|that|them|some) (?:to|on) (.+)$/i,
    'add $1 to $2',
  ],
  [
    /^(?:write|create|make) (?:an? (?:new )?file (?:called |named )?)?(\S+\.(?:md|txt))(?:(?: with| saying| containing)?:| saying) (.+)$/i,
    'append to $1: $2',
  ],
  [/^(?:jot|write|note|put) (?:this|that)(?: down)? in (my \w+): (.+)$/i, 'add $2 to $1'],
  [
    /^(?:can|could) i (?:have|get) an? (?:picture|screen ?shot) of (?:what )?(https?:\S+)(?: looks like(?: now)?)?$/i,
    'take a screenshot of $1',
  ],
  [/^((?:add|put|stick|pop) .+ (?:to|on) (?:my|our|the) (?:shopping|grocery|to-?do) list)$/i, '$1'],
  [/^keep checking (https?:\S+ and (?:tell me|let me know) .+)$/i, 'watch $1'],
  [/^drop (.+?) a (?:line|note|message) (?:to say|saying) (.+)$/i, 'tell $1 $2'],
  [/^(shopping|grocery|to-?do)(?: list)?: (.+)$/i, 'add $2 to my $1 list'],
  [/^in (?:the|my|our) (?:repo|repository|code|codebase)[,:]? (.+)$/i, '$1'],
];

function readIdiom(typed: string, { isTask }: MessageContext): Intent | undefined {
  const text = withoutEnding(typed);
  const [pattern, replacement = ''] = IDIOMS.find(([each]) => each.test(text)) ?? [];
  // "Todo: fix the login page" is a task already.
  if (!pattern || (/^to-?do/i.test(typed) && isTask(withoutCourtesy(typed)))) return undefined;
  return { tool: 'task', text: text.replace(pattern, replacement) };
}

export const CLAUSE_BREAK =
  /[,.;!?]+\s+|\s[-–—]\s|\s\p{Extended_Pictographic}+\ufe0f?\s|\s(?:so|because|cos|coz|since)\s/iu;

/** "The bins go out tomorrow, remind me at 7". */
function readTrailingReminder(remark: string, clause: string, context: MessageContext): Intent | undefined {
  const reminder = parseReminder(context.asReminder(clause) ?? clause);
  if (!reminder) return undefined;
  const [, time = reminder.rest, subject] =
    /^(.*?) ?\b(?:to|about|that|of) (?!(?:it|that|this)\b)(.+)$/i.exec(reminder.rest) ?? [];
  const opening = `remind ${reminder.recipient}`;
  // The remark's time may or may not be part of the reminder's.
  if (subject)
    return context.holdsTime(remark) ? undefined : { tool: 'task', text: `${opening} ${reminder.rest} (${remark})` };
  const when = time.replace(/ ?\b(?:(?:about|of) )?(?:it|that|this)\b(?! (?:morning|afternoon|evening|week))/i, '');
  return {
    tool: 'task',
    text: `${opening} ${when} to ${remark.replace(/^i(?: need| have| must|['’]?ve got)(?: to)? /i, '')}`,
  };
}

export const ONE_AT_A_TIME: Intent = {
  tool: 'refuse',
  text: 'I see more than one thing in that. Please send them one at a time.',
};
/** A clause that opens so adds to an order, or takes it back. "Not needed" and "just did it" are only reasons. */
const ALTERS_ORDER =
  /^(?:and|also|plus|but|or|actually|no(?! longer| need| point)|wait|keep|leave|except|unless|only|(?:not|just) (?:the|my|that|this|for|on|at|if|yet|kidding|joking|to(?:day|night|morrow)|\w+day|\d\w*))\b/i;

const cleanClause = (clause: string): string => withoutEnding(withoutPreamble(clause));

/** One clause is an order, and the others are remarks that ask for nothing: "scrap that, already done it". */
function readOrderAmongRemarks(text: string, context: MessageContext): Intent | undefined {
  const typed = text.split(CLAUSE_BREAK).filter((clause) => cleanClause(clause) !== '');
  const clauses = typed.map(cleanClause);
  const [first = '', ...others] = clauses;
  // "Were back!" opens as a question does.
  const isExclaimed = text.startsWith(`${first}!`) && isQuestion(first);
  const opensWithTask = !isExclaimed && context.isTask(first) && !readOrder(first, context);
  if (!others.length || opensWithTask || (context.isTask(text) && !context.isTask(first))) return undefined;
  // A time by itself is a correction only if it is all of the message.
  const orders = clauses.map((clause) => (context.isTime(clause) ? undefined : readOrder(clause, context)));
  const place = orders.findIndex(Boolean);
  const order = orders[place];
  if (!order) return readTrailingReminder(clauses.slice(0, -1).join(', '), clauses.at(-1) ?? '', context);

  const remarks = clauses.filter((_, index) => index !== place && !(isExclaimed && index === 0));
  const isAltered = typed.slice(place + 1).some((clause) => ALTERS_ORDER.test(clause));
  const asksForMore =
    orders.filter(Boolean).length > 1 || remarks.some((remark) => context.isTask(remark) || context.isTime(remark));
  if (order.target === undefined) return asksForMore ? undefined : order;
  if (isAltered || asksForMore) return ONE_AT_A_TIME;
  return { ...order, target: context.narrowTarget(order.target, remarks.join(' ')) };
}

function readShortMessage(typed: string, context: MessageContext): Intent | undefined {
  const text = withoutPreamble(typed);
  const idiom = readIdiom(typed, context) ?? readIdiom(text, context);
  if (idiom) return idiom;
  const whole = readOrder(withoutEnding(text), context);
  // A target that runs on over a comma has taken a remark in with it.
  const hasRemark = CLAUSE_BREAK.test(whole?.target ?? '');
  if (whole && !hasRemark) return whole;
  const isReminder = context.asReminder(text) !== undefined;
  return isReminder
    ? undefined
    : (readFact(text, context) ?? readFact(typed, context) ?? readOrderAmongRemarks(text, context) ?? whole);
}

const KEY_VERBS = ['remind', 'reminder', 'remember', 'cancel', 'snooze', 'screenshot', 'reschedule', 'summarise'];

/** Puts right a slip in the first word: one letter wrong, missing or extra, or two letters swapped. */
function withVerbCorrected(typed: string, context: MessageContext): string {
  const text = withoutPreamble(typed);
  const [word = ''] = /^[a-z]{5,12}\b/i.exec(text) ?? [];
  const lower = word.toLowerCase();
  if (
    !word ||
    KEY_VERBS.includes(lower) ||
    /^(?:cancer|snooker|remand|rewind)|(?:s|ed)$/.test(lower) ||
    context.isTask(text)
  )
    return typed;
  const isSwap = (verb: string): boolean =>
    editDistance(lower, verb) === 2 && [...lower].sort().join() === [...verb].sort().join();
  const meant = KEY_VERBS.find((verb) => editDistance(lower, verb) === 1 || isSwap(verb));
  return meant ? meant + text.slice(word.length) : typed;
}

function readPart(written: string, context: MessageContext): Intent {
  const typed = withVerbCorrected(written, context);
  const isShort = typed.length <= LONGEST_ORDER && !typed.includes('\n');
  const intent = isShort ? readShortMessage(typed, context) : readFact(withoutPreamble(typed), context);
  return intent ?? { tool: 'task', text: context.asReminder(typed) ?? typed };
}

/** Before a second request, as in "…, and remind me at 6 to …". */
const NEXT_REMINDER = /(?:\n|[,.;]? (?:and|then|also)(?: also| then)? |[,.;] )(?=remind me\b)/i;
const ORDER_FOLLOWS = '(?=(?:cancel|stop|move|change|snooze|pause|resume|skip|forget|retry)\\b)';
const NEXT_ORDER = new RegExp(`(?:,? (?:and|then)|[.;])(?: also| then)? ${ORDER_FOLLOWS}`, 'i');
/** A plain "and" may also join two halves of something to remember, or of a reminder's subject. */
const ORDER_IN_SAME_SENTENCE = new RegExp(`[^.;] (?:and|then) ${ORDER_FOLLOWS}`, 'i');
const NEXT_TIME = /(,? (?:and|then)(?: then)? )((?:\S+ ){1,4}?)(?=to )/gi;

/** In "remind me at 4 to call Sam and at 5 to call Lisa", the second time opens a second reminder. */
function withRemindersSpeltOut(text: string, context: MessageContext): string {
  const reminder = text.length <= LONGEST_ORDER ? context.asReminder(text) : undefined;
  const subjectStart = reminder?.indexOf(' to ') ?? -1;
  if (!reminder || subjectStart < 0) return text;
  return reminder.replace(NEXT_TIME, (all, joint: string, words: string, offset: number) => {
    // "On Monday and Tuesday" is one phrase.
    const followsTime = context.isTime(reminder.slice(0, offset).split(' ').at(-1) ?? '');
    return offset > subjectStart && !followsTime && context.isTime(words) ? `${joint}remind me ${words}` : all;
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
export function readIntents(typed: string, context: MessageContext): Intent[] {
  const text = withRemindersSpeltOut(typed, context);
  const readParts = (separator: RegExp): Intent[] => {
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
