/** Short English phrases that the rules know: yes and no, thanks and greetings, errands and the words for a day. */

import { anyOf, POLITE } from '../../../executors/shared/wording.ts';
import { MONTH, TOMORROW, WEEKDAY } from '../../base/when/day-words.ts';

const SHORTHAND: Record<string, string> = { u: 'you', ur: 'your', r: 'are', wat: 'what', wats: 'whats', abt: 'about' };

/** Emoji and punctuation carry no meaning here, and apostrophes are often left out. */
export const plainWords = (text: string): string =>
  text
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(/\b(?:u|ur|r|wats?|abt)\b/g, (word) => SHORTHAND[word] ?? word)
    .trim();

const whole = (source: string): RegExp => new RegExp(`^(?:${source})$`);
/** Any number of these phrases, and nothing else. */
const onlyOf = (list: string): RegExp => whole(`(?:${anyOf(list)} ?)+`);

const AGREEING = `y ye+s+ ye+a?h? yep yup ya sure ok+ okay k+ alright fine correct right exactly absolutely definitely
  of_course go_ahead go_on go_for_it do_it do_that please_do sounds_good thats_right that_one`;
const YES = onlyOf(`${AGREEING} ${POLITE}`);
const ONLY_POLITE = onlyOf('thanks thank_you+ thx ty ta cheers');
const NO = onlyOf(`n no+ nope nah dont do_not not_now no_need not_really ${POLITE}`);
/** An "ok" may only mean that the message was seen. */
const APPROVAL = whole(
  `(?:(?:yes|yep|yeah|y|approved?(?: it| that)?|i approve|go ahead|do it|send it|ship it|lgtm|ok(?= \\w))(?: please| pls| thanks)? ?)+`,
);
const REJECTION = whole('(?:(?:no|nope|n|reject(?:ed)?|dont|do not|dont send it)(?: thanks)? ?)+');
const unsaying = (source: string): RegExp =>
  whole(`(?:(?:oh|no|actually|ok|nah) )*(?:${source})(?: then| please| pls| thanks)?`);
const TAKING_BACK = unsaying(
  'never ?mind(?: that)?|nvm|nm|forget (?:it|about it)|(?:ignore|undo|leave)(?: that| it| this)?|doesnt matter|dont (?:bother|worry)',
);
const CALLING_OFF = unsaying('forget that|(?:cancel|scratch|scrap|stop|skip|drop)(?: that| it| this)?');

export function isYes(text: string): boolean {
  const words = plainWords(text);
  return words ? YES.test(words) && !ONLY_POLITE.test(words) : /^(?:👍|✅|👌)/u.test(text);
}

export function isNo(text: string): boolean {
  const words = plainWords(text);
  return words ? NO.test(words) && /^(?:n|do)/.test(words) : /^(?:👎|❌)/u.test(text);
}

/** A question mark turns these into a doubt. */
export const isApproval = (text: string): boolean => !text.includes('?') && APPROVAL.test(plainWords(text));
export const isRejection = (text: string): boolean => !text.includes('?') && REJECTION.test(plainWords(text));
/** "Never mind", and the like. */
export const isTakingBack = (text: string): boolean => TAKING_BACK.test(plainWords(text));
/** As the answer to a question, any of these drops the request. */
export const isDropping = (text: string): boolean => isTakingBack(text) || CALLING_OFF.test(plainWords(text));

const THANKING = 'thanks*|thank ?you|thanx|thx|tnx|tks|ty|tysm|ta|cheers|appreciated?|lifesaver|life saver';
const GREETING = 'hi+|hey+|hel+o+|hiya|heya|yo|howdy|sup|gm|good day|gday|(?:good )?(?:morning|afternoon|evening)';
const PARTING =
  'bye|goodbye|(?:good ?)?night|nite|gn|see (?:you|ya)(?: later| tomorrow)?|(?:speak|talk) (?:later|soon|tomorrow)|ttyl|cya|that(?:s| is) all(?: for (?:now|today))?';
const ASKING_AFTER =
  'how are you(?: doing| today)?|hows it going|whats up|(?:are )?you (?:there|alive|awake|around)|ping|test(?:ing)?';
const FILLING = `${AGREEING} so_much very_much a_lot a_bunch a_million many much again there bot mate man buddy dude friend
  for_(?:that|this|the_\\w+|your_help|reminding_me) great perfect cool nice good awesome amazing brilliant brill excellent
  lovely super sweet wonderful fantastic fab wow oh ah aha ha(?:ha)* lol hm+ one job work stuff well done did_it got_it gotcha
  noted ack roger understood i_see makes_sense will_do on_it all no_worries no_problem np thats that_(?:helps|helped|works) it is a an the
  youre you_are your best star legend love helpful useful kind very really so that was and x+ aw+ okey_dokey
  (?:i_)?hope_(?:youre|you_are|all_is)_(?:\\w+ing_)?well`;
const SMALL_TALK = whole(`(?:(?:${THANKING}|${GREETING}|${PARTING}|${ASKING_AFTER}|${anyOf(FILLING)})(?: |$))*`);
const LONGEST_SMALL_TALK = 80;

const COURTESIES: [pattern: RegExp, reply: string][] = [
  [new RegExp(`\\b(?:${THANKING})\\b`), 'You’re welcome.'],
  [new RegExp(`\\b(?:${PARTING})\\b`), 'Bye for now.'],
  [new RegExp(`\\b(?:${GREETING}|${ASKING_AFTER})\\b`), 'Hello! What can I do for you?'],
];

/** The reply to a message that is only thanks, a greeting or a nod. Undefined for any other. */
export function replyToSmallTalk(text: string): string | undefined {
  const words = plainWords(text);
  if (words.length > LONGEST_SMALL_TALK || !SMALL_TALK.test(words)) return undefined;
  return COURTESIES.find(([pattern]) => pattern.test(words))?.[1] ?? '👍';
}

export const asksForTheTime = (text: string): boolean =>
  /^(?:what (?:time|day|date) is it|what(?:s| is) (?:the (?:time|date)|todays date))(?: now| today)?$/.test(
    plainWords(text),
  );

const ERRAND =
  /^(?:call|phone|ring|text|e-?mail|whatsapp|sms|buy|order|book|pay|transfer|play|print|reserve|dim|lock|unlock|(?:turn|switch) (?:on|off|up|down|the))\b|^(?:send|write) (?:\w+ )?(?:an? )?(?:e-?mail|sms|money)\b|\b(?:to|in|on|from) my (?:google )?calendar\b|^(?:make|get|bring) (?:me )?(?:an? |some )?(?:\w+ )?(?:appointment|reservation|coffee|tea|sandwich|uber|taxi|cab)\b|^(?:stop|set|change|put) the (?:music|heating|thermostat|lights?)\b/i;

/** Whether the words ask for something that no executor can do, such as phoning or buying. */
export const isErrand = (text: string): boolean => ERRAND.test(text);

/** The owner's own doing, which is no order to the home. */
export const OWN_PLAN = /^i(?: (?:need|have|have got|got) to|['’]?ve got to| must| should| gotta)\b/i;

const DAY_WORDS = `${TOMORROW}|${WEEKDAY}s?|${MONTH}|today|tonight|every|each|next|in(?! the)|\\d+(?:st|nd|rd|th)|\\w+ly`;
const NAMES_ITS_DAY = new RegExp(`\\b(?:${DAY_WORDS})\\b`, 'i');

/** For words of time: whether they say which day, and do not only give an hour. */
export const namesItsDay = (words: string): boolean => NAMES_ITS_DAY.test(words);

export type Rewriting = [pattern: RegExp, replacement: string];

/** The text as the first that matches rewrites it. Undefined if none does. */
export function rewrite(text: string, rewritings: Rewriting[]): string | undefined {
  const [pattern, replacement = ''] = rewritings.find(([each]) => each.test(text)) ?? [];
  return pattern && text.replace(pattern, replacement);
}
