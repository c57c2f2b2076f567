/** A request that comes after a remark: "I'm under a sink remind me in an hour to ring Dave". */

import { trimEndMatching } from '../../../executors/shared/trim.ts';
import { urlsIn } from '../../../executors/shared/urls.ts';
import { anyOf } from '../../../executors/shared/wording.ts';
import type { Intent } from '../../../schemas/index.ts';
import { isQuestion } from '../../policy/wording.ts';
import { asksForSomething, CLAUSE_BREAK, CONDITION, REPORTING, UNFINISHED } from './clauses.ts';
import { cleanClause, withoutPreamble } from './courtesy.ts';
import { ADDING_TO_LIST } from './idioms.ts';
import type { Context, Reading } from './orders.ts';
import { readOrder } from './orders.ts';
import { OWN_PLAN, replyToSmallTalk } from './phrases.ts';
import { isReminder } from './referents.ts';
import { wordReminder } from './remarked-reminders.ts';
import { isShort, readIntents } from './rules.ts';

/** These words open a request wherever they stand. Any other request needs punctuation before it. */
const OPENINGS = [
  '(?:can|could|would|will) (?:you|u)|(?:you|u) can (?:cancel|delete|stop|forget|get rid)|please|pls',
  "remind me|set (?:me )?an? (?:reminder|alarm|timer)|do ?n[o’']?t let me forget|remember (?:that|my|our)",
  'let (?:the )?\\w+ know|(?:tell|show|give|send) me|tell the|keep an eye on',
  ADDING_TO_LIST,
  '(?:summari[sz]e|watch|check|screenshot|take a screenshot of) https?:',
  '\\w+ (?:the|my|that) (?:\\S+ ){0,3}(?:reminder|one)|(?:cancel|scrap|snooze) (?:that|it)|(?:stop|quit) reminding me',
  "(?:what|where|when|why|who|how(?: much| many)?)(?:['’]?s| is| are| was| did| do| does| have| has| can)",
];
const OPENS_REQUEST = new RegExp(`^(?:${OPENINGS.join('|')})\\b`, 'i');
const ENDS_CLAUSE = new RegExp(`(?:${CLAUSE_BREAK.source})$`, 'iu');

/** Without a question mark, these also open a remark: "has been since Monday", "what a day". */
const MAY_OPEN_REMARK = /^(?:wh\w+|how|is|are|was|were|does|did|can|should|has|look)\b(?! (?:you|u)\b)/i;
const ABOUT_OWN_THINGS = /\b(?:my|our)\b|https?:|\?\W*$/i;
const POINTS_AT_REMARK = /\b(?:it|that|this|them|those)\b/i;

/** With no punctuation after them, these words may deny what follows, put it off, or make it someone else's doing. */
const GOVERNING_WORDS = `not never no \\w+n['’]t (?:do|wo|ca|did|does)nt will would should shall could can must might may gonna
  going let hope wish maybe perhaps probably later yet says? said saying told tells asks? asked wrote texted`;
const GOVERNING = new RegExp(`\\b${anyOf(GOVERNING_WORDS)}`, 'i');
const POLITE_OPENING = /^(?:(?:can|could|would|will) (?:you|u)|please|pls)\b/i;
/** Each place that is tried reads the rest of the message again. */
const MOST_SPLITS = 6;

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

const mayGovern = ({ remark, isRunOn }: Split): boolean =>
  REPORTING.test(remark) || (isRunOn && GOVERNING.test(remark));

function joinToTask(split: Split, text: string, context: Context): Reading | undefined {
  const { remark, request, isRunOn } = split;
  const mayBeRemark = MAY_OPEN_REMARK.test(request) && !ABOUT_OWN_THINGS.test(request);
  if (mayBeRemark || context.findTime(remark).timing.kind !== 'none') return undefined;
  const { makesCommits, quotesRequest, defaultFor } = context.traitsOfClaimant(text);
  // An agent is told all that the owner said. Any other work gets only the request, which then has to be complete.
  if (makesCommits)
    return {
      tool: 'task',
      text: `${cleanClause(text)} (${remark})`,
      isInDoubt: mayGovern(split) || !POLITE_OPENING.test(request),
    };
  const needsRemark = POINTS_AT_REMARK.test(text) && (isQuestion(text) || / list$/i.test(text)) && !urlsIn(text).length;
  if (needsRemark) return undefined;
  const isMessage = quotesRequest && /^(?:tell|let) (?!me\b)/i.test(withoutPreamble(text));
  const changesNothing = defaultFor === 'question';
  return { tool: 'task', text, isInDoubt: !changesNothing && (mayGovern(split) || (isMessage && isRunOn)) };
}

function joinToReminder(split: Split, text: string, context: Context): Reading {
  const isForOthers = !/^remind me\b/i.test(text);
  const isInDoubt = isForOthers && (split.isRunOn || mayGovern(split));
  return { tool: 'task', text: wordReminder(split.remark, text, context), isInDoubt };
}

function joinToReading(split: Split, reading: Reading, context: Context): Reading | undefined {
  const { remark, isRunOn } = split;
  const { tool, target, text = '' } = reading;
  if (CONDITION.test(remark) && (tool === 'task' || target !== undefined)) return undefined;
  if (tool === 'task' && isReminder(text)) return joinToReminder(split, cleanClause(text), context);
  if (!OWN_PLAN.test(remark) && asksForSomething(cleanClause(remark), context)) return undefined;
  if (tool === 'task') return OWN_PLAN.test(remark) ? undefined : joinToTask(split, text, context);
  if (tool === 'remember') return { ...reading, isInDoubt: mayGovern(split) };
  if (target === undefined || tool === 'explain') return reading;
  // The whole message has been tried for such an order already, with the checks that this needs.
  if (!isRunOn) return undefined;
  const narrowed = context.narrowTarget(target, remark);
  return { ...reading, ...narrowed, isInDoubt: reading.isInDoubt || narrowed.isInDoubt || mayGovern(split) };
}

/** For a message that the rules cannot read from its start. Undefined if no request is found in it. */
export function readAfterRemark(text: string, context: Context): Reading[] | undefined {
  if (!isShort(text) || text.startsWith('@')) return undefined;
  for (const split of [...splitsOf(text)].slice(0, MOST_SPLITS)) {
    const { remark, request } = split;
    const opening = cleanClause(remark);
    if (urlsIn(remark).length || (readOrder(opening, context) && !context.isTime(opening))) return undefined;
    const [first, ...others] = readIntents(request, context);
    if (!first || isUnread(first, context)) continue;
    const isOnlyCourtesy = replyToSmallTalk(remark) !== undefined && !context.traitsOfClaimant(request).makesCommits;
    const joined = isOnlyCourtesy ? first : joinToReading(split, first, context);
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
  // With its question mark, any sentence would be claimed.
  const text = trimEndMatching(first.text ?? '', /[?\s]/);
  return OWN_PLAN.test(text) || isUnread({ ...first, text }, context);
}
