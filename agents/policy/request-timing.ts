/** Which words of a request say when it is to run, as opposed to what it is about. */

import type { TimeSlot, Traits } from '../../executors/traits.ts';
import { oneLine } from '../base/text.ts';
import type { Found, Present } from '../base/when/index.ts';
import { findTiming, readTiming } from '../base/when/index.ts';
import type { Routing } from './routing.ts';
import { claimantOf } from './routing.ts';
import { isQuestion, withoutCourtesy } from './wording.ts';

export interface RequestTiming extends Found {
  /** The words may as well be part of what is asked, as in "fix the job that fails every night". */
  mayBeSubject?: boolean;
}

/** A longer request is a description, and the times in it are not orders. */
const LONGEST_ORDER = 500;
/** "Every night the build fails" is a report. */
const STATEMENT = /^(?:the|a|an|my|our|it|its|we|i|this|there|they|you)\b/i;
/** Without one of these, the rest of a request is not searched, since that loads chrono. */
const WORD_OF_TIME =
  /\b(?:every|each|daily|nightly|hourly|weekly|monthly|(?:week|mon|tues|wednes|thurs|fri|satur|sun)days?|tomorrow|tmrw?|tonight|noon|next week|at \d|in (?:\d|an? (?:hour|min)|half))/i;
/** Work that is only worth doing at the time that is named, because it brings the owner something. */
const DELIVERY = /https?:\/\/|^(?:send|give|check|text|message)\b/i;
const BRINGING = /^(?:tell|show) me (?!what|why|which|how|when|who|where)/i;
/** As in "the agenda for tomorrow". */
const LEADS_TO_SUBJECT = /\b(?:for|of|from|about|due|since|until|by)\s*$/i;

/** A reminder with no time opens with one of these. Any other opening may be a time that could not be read. */
const OPENS_SUBJECT = /^(?:[:,-]|(?:to|that|about|abt|of|re)\b)/i;
const SECOND_REMINDER =
  /\b(?:and|then) (?:at \d|in \d|tomorrow|tonight|on \w+day)\S*(?: \S+){0,2} to |, (?:and|then)(?: \S+){1,3} at \d\S*$/i;
const BEFORE_SUBJECT =
  /^(?:please |pls )?((?:on(?! \w+ way)|at|in|before|after|during|around|next|this)(?: \S+){1,3}?|(?:say|or|maybe) \d\S*?),? to /i;
/** "On Sunday at 10 no wait make it 11". */
const CORRECTION =
  /\b(?:no,? wait|wait,? no|make (?:it|that)|i meant?|or rather|actually|sorry|scratch that),? (?:at )?\d[\d:.]*(?: ?[ap]m)?(?:\W*$|[,;]| (?:instead|please|pls|to|about|that)\b)/i;
const LONGEST_QUOTED = 80;

const untimed = (request: string): RequestTiming => ({ timing: { kind: 'none' }, words: '', rest: request });

/** In "thurz at 6 to call Bob" and "on St Patrick at 6 to call Bob", words that are not the subject's must be the time's. */
function findStrayWords(slot: string, { timing, words, rest }: Found): string | undefined {
  if (timing.kind === 'none') return undefined;
  const [first = ''] = slot.split(' ');
  const isKnown = /^(?:again|please|pls|to|about|that|of)$/i.test(first);
  return !isKnown && slot.startsWith(`${first} ${words} to `) ? first : BEFORE_SUBJECT.exec(rest)?.[1];
}

/** `opening` is a time that came before the request's verb. */
export function findTimingInSlot({ before, slot, after, isShared }: TimeSlot, present: Present, opening = ''): Found {
  const words = `${opening} ${slot}`.trim();
  if (!isShared) return { timing: readTiming(words, present), words, rest: before + after };
  const found = findTiming(words, present);
  const rest = before + found.rest + after;
  if (found.timing.kind === 'none' && words && !OPENS_SUBJECT.test(words)) {
    const question = `I can read no time in “${oneLine(words, LONGEST_QUOTED)}”. When should it be?`;
    return { ...found, timing: { kind: 'unclear', question }, rest };
  }
  if (found.timing.kind !== 'none' && SECOND_REMINDER.test(found.rest)) {
    const question = 'That looks like two reminders. Ask for them one at a time, or give one time for both.';
    return { timing: { kind: 'unclear', question }, words: '', rest };
  }
  const correction = found.timing.kind === 'none' ? -1 : rest.search(CORRECTION);
  if (correction >= 0) {
    const question = `I see both “${found.words}” and “${oneLine(rest.slice(correction), LONGEST_QUOTED)}”. When should it be?`;
    return { timing: { kind: 'unclear', question }, words: '', rest };
  }
  const stray = findStrayWords(words, found);
  if (!stray) return { ...found, rest };
  const question = `I can read “${found.words}”, but not “${stray}”. When should it be?`;
  // Several words may turn out to be part of the subject, and so are kept.
  const kept = stray.includes(' ') ? rest : rest.replace(`${stray} `, '');
  return { timing: { kind: 'unclear', question }, words: '', rest: kept };
}

function isOpeningAnOrder({ timing, rest }: Found, claimant: string | undefined): boolean {
  if (timing.kind === 'none' || !rest || STATEMENT.test(rest)) return false;
  return timing.kind === 'recurring' || (claimant !== undefined && !isQuestion(rest));
}

/** For one moment, which counts at the request's end, or if it is a plain hour. */
function judgeMoment(
  request: string,
  found: Found,
  { defaultFor, quotesRequest }: Traits,
  isDelivery: boolean,
): RequestTiming {
  const start = request.lastIndexOf(found.words);
  const endsRequest = found.words !== '' && /^\W*$/.test(request.slice(start + found.words.length));
  const isHourOfOrder = defaultFor === 'question' && /^(?:at|in) \d/i.test(found.words) && found.timing.kind === 'once';
  if (isHourOfOrder && !endsRequest) return { ...found, mayBeSubject: !isDelivery };
  if (!endsRequest || quotesRequest || LEADS_TO_SUBJECT.test(request.slice(0, start))) return untimed(request);
  if (isDelivery) return found;
  const isAboutThatDay = defaultFor === 'question' && !/\d/.test(found.words);
  return isAboutThatDay || found.timing.kind !== 'once' ? untimed(request) : { ...found, mayBeSubject: true };
}

/** For a time in the middle of a request, or at its end. */
function findLaterTiming(request: string, traits: Traits, present: Present): RequestTiming {
  const isShortOrder = request.length <= LONGEST_ORDER && !request.includes('\n');
  if (!isShortOrder || !WORD_OF_TIME.test(request)) return untimed(request);
  const found = findTiming(request, present);
  if (traits.defaultFor === 'repeating work') return found;
  const isDelivery = DELIVERY.test(request) && !traits.quotesRequest && !traits.makesCommits;
  if (found.timing.kind !== 'recurring') return judgeMoment(request, found, traits, isDelivery);
  return { ...found, mayBeSubject: !isDelivery && !BRINGING.test(request) };
}

/** `named` is the executor that the request names, if it names one. Then only that executor says where a time may be. */
export function findRequestTiming(routing: Routing, text: string, present: Present, named?: string): RequestTiming {
  const request = withoutCourtesy(text);
  const opening = findTiming(request, present, 'start');
  const hasOpening = opening.timing.kind !== 'none';
  const order = hasOpening ? withoutCourtesy(opening.rest) : request;
  const claimant = named ?? claimantOf(routing, order);
  const slot = claimant ? routing.executors.traitsOf(claimant).findTimeSlot?.(order) : undefined;
  const inSlot = slot && findTimingInSlot(slot, present, hasOpening ? opening.words : '');
  if (inSlot && (slot.isShared || inSlot.timing.kind !== 'none')) return inSlot;
  if (named && !routing.executors.traitsOf(named).findTimeSlot) return untimed(request);
  if (isOpeningAnOrder({ ...opening, rest: order }, claimant)) return { ...opening, rest: order };
  return claimant && !hasOpening && !isQuestion(text)
    ? findLaterTiming(request, routing.executors.traitsOf(claimant), present)
    : untimed(request);
}
