/** An order that stands among remarks which ask for nothing: "scrap that, already done it". */

import { anyOf } from '../../../executors/shared/wording.ts';
import type { Intent } from '../../../schemas/index.ts';
import { isQuestion } from '../../policy/wording.ts';
import { cleanClause, withoutEnding } from './courtesy.ts';
import type { Context, Reading } from './orders.ts';
import { readOrder } from './orders.ts';
import { isErrand } from './phrases.ts';
import { withoutPointing } from './referents.ts';

export const CLAUSE_BREAK =
  /[,.;!?]+\s+|\s[-–—]\s|\s\p{Extended_Pictographic}+\ufe0f?\s|\s(?:so|because|cos|coz|since)\s/iu;

export const ONE_AT_A_TIME: Intent = {
  tool: 'refuse',
  text: 'I see more than one thing in that. Please send them one at a time.',
};

/** A clause that opens so adds to an order, or takes it back. "Not needed" and "just did it" are only reasons. */
const ALTERS_ORDER =
  /^(?:and|also|plus|but|or|actually|no(?! longer| need| point)|wait|keep|leave|except|unless|only|(?:not|just) (?:the|my|that|this|for|on|at|if|yet|to(?:day|night|morrow)|\w+day|\d\w*))\b|\b(?:kidding|joking|not sure)\b/i;

/** With one of these, the rest of the message holds only at some time or in some case. */
export const CONDITION =
  /\b(?:if|unless|when(?:ever)?|once|as (?:soon|long) as|in case|provided|assuming|depending)\b|^(?:after|before|until)\b/i;
/** What follows is someone else's words. */
export const REPORTING = /\b(?:says?|said|saying|asks?|asked|told|tells|wrote|writes|texted|typed)(?: me| us)?\W*$|:$/i;

const LINKING_WORDS = `to you u i we s?he they who an? the my our your his their and or but of for with about than as
  do does did (?:i|we|you|they|s?he|it|that)['’]\\w+ always often usually ever even still really means? meant like called`;
/** No clause ends with a linking word, so what follows one is part of the same clause. */
export const UNFINISHED = new RegExp(`(?:^|\\s)${anyOf(LINKING_WORDS)}\\W*$`, 'i');

/** Where a statement starts with no punctuation before it, as in "stop the pills one I've finished them". */
const RUN_ON_STATEMENT =
  /\s(?=(?:i|we|they|s?he|it)(?:['’]\w{1,2}| (?:am|are|is|was|were|have|has|had|already|\w+n['’]?t|\w+ed))\b|(?:ive|im|s?hes|theyre|theyve)\b)/i;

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
export function readOrderAmongRemarks(text: string, context: Context): Reading | undefined {
  const typed = text
    .split(CLAUSE_BREAK)
    .flatMap((clause) => splitRunOn(clause, context))
    .filter((clause) => cleanClause(clause) !== '');
  const clauses = typed.map(cleanClause);
  const [first = '', second] = clauses;
  if (second === undefined) return undefined;
  // "Were back!" opens as a question does.
  const isExclaimed = text.startsWith(`${first}!`) && isQuestion(first);
  const opensWithOrder = readOrder(first, context) !== undefined;
  const opensWithTask = !isExclaimed && context.isTask(first) && !opensWithOrder;
  // The ending is taken off, since a question mark would have any sentence claimed.
  const isClaimedLater = context.isTask(withoutEnding(text)) && !context.isTask(first);
  if (opensWithTask || isClaimedLater) return undefined;
  // A time by itself is a correction only if it is all of the message.
  const orders = clauses.map((clause) => (context.isTime(clause) ? undefined : readOrder(clause, context)));
  const place = orders.findIndex(Boolean);
  const order = orders[place];
  if (!order) return undefined;

  // "I no longer need the standup one. Could you remove it?" gives one order twice.
  const isSameOrder = (other?: Intent): boolean =>
    other?.tool === order.tool &&
    other.when === order.when &&
    (other === order || !withoutPointing(other.target ?? ''));
  const remarks = clauses.filter((_, index) => !isSameOrder(orders[index]) && !(isExclaimed && index === 0));
  const isAltered = typed.slice(place + 1).some((clause) => ALTERS_ORDER.test(clause));
  const asksForMore =
    orders.some((other) => other && !isSameOrder(other)) || remarks.some((remark) => asksForSomething(remark, context));
  if (order.target === undefined) return asksForMore ? undefined : order;
  if (isAltered || asksForMore) return ONE_AT_A_TIME;
  const isReported = typed.slice(0, place).some((clause) => REPORTING.test(clause));
  const { target, isInDoubt } = context.narrowTarget(order.target, remarks.join(' '));
  const isHedged = isInDoubt || isReported || remarks.some((remark) => CONDITION.test(remark));
  return { ...order, target, isInDoubt: isHedged && order.tool !== 'explain' };
}
