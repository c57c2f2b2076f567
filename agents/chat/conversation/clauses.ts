/** An order that stands among remarks which ask for nothing: "scrap that, already done it". */

import { anyOf } from '../../../executors/shared/wording.ts';
import type { Intent } from '../../../schemas/index.ts';
import { isQuestion } from '../../policy/wording.ts';
import { withoutEnding, withoutPreamble } from './courtesy.ts';
import type { Context } from './orders.ts';
import { readOrder } from './orders.ts';
import { isErrand } from './phrases.ts';
import { withoutPointing } from './referents.ts';

export const CLAUSE_BREAK =
  /[,.;!?]+\s+|\s[-–—]\s|\s\p{Extended_Pictographic}+\ufe0f?\s|\s(?:so|because|cos|coz|since)\s/iu;

export const ONE_AT_A_TIME: Intent = {
  tool: 'refuse',
  text: 'I see more than one thing in that. Please send them one at a time.',
};

const ON_NO_CONDITION: Intent = {
  tool: 'refuse',
  text: 'I cannot tell when that holds. Please ask me again once it does.',
};

/** A clause that opens so adds to an order, or takes it back. "Not needed" and "just did it" are only reasons. */
const ALTERS_ORDER =
  /^(?:and|also|plus|but|or|actually|no(?! longer| need| point)|wait|keep|leave|except|unless|only|(?:not|just) (?:the|my|that|this|for|on|at|if|yet|to(?:day|night|morrow)|\w+day|\d\w*))\b|\b(?:kidding|joking|not sure)\b/i;

/** With one of these, the rest of the message holds only at some time or in some case. */
export const CONDITION = /\b(?:if|unless|when(?:ever)?|once|as soon as|in case|provided|assuming)\b/i;

const CALLING_FOR_MORE = `to you u i we s?he they who an? the my our your his their and or but not never of for with about than as
  will would should shall could can must might may do does did \\w+n['’]t (?:do|wo|ca|did|does)nt (?:i|we|you|they|s?he|it|that)['’]\\w+
  always often usually ever even still really probably maybe perhaps
  says? said saying asks? asked wrote writes typed means? meant like called`;
/** No clause ends with one of those words, so what follows is part of the same clause. */
export const UNFINISHED = new RegExp(`(?:^|\\s)${anyOf(CALLING_FOR_MORE)}\\W*$`, 'i');

/** Where a statement starts with no punctuation before it, as in "stop the pills one I've finished them". */
const RUN_ON_STATEMENT =
  /\s(?=(?:i|we|they|s?he|it)(?:['’]\w{1,2}| (?:am|are|is|was|were|have|has|had|already|\w+n['’]?t|\w+ed))\b|(?:ive|im|s?hes|theyre|theyve)\b)/i;

export const cleanClause = (clause: string): string => withoutEnding(withoutPreamble(clause));

/** Whether the clause asks for something of its own. */
export const asksForSomething = (clause: string, context: Context): boolean =>
  context.isTask(clause) || context.isTime(clause) || isErrand(clause);

/** In "cancel the one I've set for Friday", the statement says which is meant, and so stays. */
function splitRunOn(clause: string, context: Context): string[] {
  const end = clause.search(RUN_ON_STATEMENT);
  const opening = clause.slice(0, end);
  if (end < 0 || UNFINISHED.test(opening) || CONDITION.test(clause)) return [clause];
  const order = readOrder(cleanClause(opening), context);
  if (!order || order.text !== undefined) return [clause];
  const { target, when } = order;
  const isComplete =
    target === undefined || when !== undefined || (withoutPointing(target) && context.isTarget(target));
  return isComplete ? [opening, clause.slice(end + 1)] : [clause];
}

/** Undefined unless the message has several clauses, of which one is an order. */
export function readOrderAmongRemarks(text: string, context: Context): Intent | undefined {
  const typed = text
    .split(CLAUSE_BREAK)
    .flatMap((clause) => splitRunOn(clause, context))
    .filter((clause) => cleanClause(clause) !== '');
  const clauses = typed.map(cleanClause);
  const [first = '', ...others] = clauses;
  // "Were back!" opens as a question does.
  const isExclaimed = text.startsWith(`${first}!`) && isQuestion(first);
  const opensWithOrder = readOrder(first, context) !== undefined;
  const opensWithTask = !isExclaimed && context.isTask(first) && !opensWithOrder;
  // A question mark at its end makes any sentence a question.
  const isClaimedLater = context.isTask(withoutEnding(text)) && !context.isTask(first);
  if (!others.length || opensWithTask || isClaimedLater) return undefined;
  // A time by itself is a correction only if it is all of the message.
  const orders = clauses.map((clause) => (context.isTime(clause) ? undefined : readOrder(clause, context)));
  const place = orders.findIndex(Boolean);
  const order = orders[place];
  if (!order) return undefined;

  // "I no longer need the standup one. Could you remove it?" gives one order twice.
  const isEcho = (other?: Intent): boolean =>
    other?.tool === order.tool &&
    other.when === order.when &&
    (other === order || !withoutPointing(other.target ?? ''));
  const remarks = clauses.filter((_, index) => !isEcho(orders[index]) && !(isExclaimed && index === 0));
  const isAltered = typed.slice(place + 1).some((clause) => ALTERS_ORDER.test(clause));
  const asksForMore =
    orders.some((other) => other && !isEcho(other)) || remarks.some((remark) => asksForSomething(remark, context));
  if (order.target === undefined) return asksForMore ? undefined : order;
  if (isAltered || asksForMore) return ONE_AT_A_TIME;
  if (remarks.some((remark) => CONDITION.exec(remark)?.index === 0)) return ON_NO_CONDITION;
  return { ...order, target: context.narrowTarget(order.target, remarks.join(' ')) };
}
