/** Recurrences in English, of which chrono knows nothing, and the words that speak of a time without giving one. */

import { distance } from 'fastest-levenshtein';
import { TOMORROW, WEEKDAY, WEEKEND, weekdayOf, withLength } from './day-words.ts';
import { LENGTH, lengthOf, parseLength, readNumber, scale, TO_TWELVE, UNIT } from './lengths.ts';
import type { Parts } from './parts.ts';
import { BOUNDARY, type Role, type Rule, rule, vague } from './rule.ts';

const EVERY = '(?:every|evry|evey|each|ev)';
const WORKDAYS: Parts = { repeats: true, weekdays: [1, 2, 3, 4, 5] };

const UNIT_OF_ADVERB: Record<string, string> = {
  'half-hourly': '30 minutes',
  hourly: '1 hour',
  daily: '1 day',
  everyday: '1 day',
  weekly: '1 week',
  fortnightly: '2 weeks',
  monthly: '1 month',
  quarterly: '3 months',
  yearly: '1 year',
  annually: '1 year',
};

const readPeriod = (words: string, length: string | undefined): ReturnType<Rule['read']> =>
  withLength('every', 1, { repeats: true })(words, length);

function readNthPeriod(_words: string, nth = '', unit = ''): Parts {
  const count = /^(3rd|third)$/.test(nth) ? 3 : 2;
  return { repeats: true, every: scale(parseLength(`1 ${unit}`) ?? lengthOf({}), count) };
}

function readTimesPerPeriod(_words: string, times = '', unit = ''): Parts {
  const count = { once: 1, twice: 2, thrice: 3 }[times] ?? readNumber(times.replace(/ ?(x|times)$/, ''));
  return { repeats: true, count, every: parseLength(UNIT_OF_ADVERB[unit] ?? `1 ${unit}`) };
}

function readWeekdayRange(_words: string, first?: string, last?: string): Parts {
  const start = weekdayOf(first);
  const count = ((weekdayOf(last) - start + 7) % 7) + 1;
  return { repeats: true, weekdays: Array.from({ length: count }, (_, index) => (start + index) % 7) };
}

const vagueRepeat = (words: string): Parts => ({ repeats: true, vague: words });

const marker = (pattern: string, role: Role): Rule => ({ ...rule(pattern, {}), role });

export const rulesForRepeats = (): Rule[] => [
  rule(`${EVERY} (${LENGTH})`, readPeriod),
  rule(`(?:of )?${EVERY} (?:single )?(${UNIT})`, (words, unit) => readPeriod(words, `1 ${unit}`)),
  rule(`${EVERY} (other|second|2nd|third|3rd) (${UNIT})`, readNthPeriod),
  rule(`${EVERY} other(?= (?:${WEEKDAY}|weekend)\\b)|(?:on )?alternate(?= ${WEEKDAY})`, (words) =>
    readPeriod(words, '2 weeks'),
  ),
  rule(`${EVERY} other(?= morning| afternoon| evening| night)`, (words) => readPeriod(words, '2 days')),
  rule(`${EVERY} (?:second|2nd) (${WEEKDAY})(?! of| in)`, (_words, name) => [
    { repeats: true, weekdays: [weekdayOf(name)], every: lengthOf({ days: 14 }) },
    { repeats: true, weekdays: [weekdayOf(name)], nth: 2 },
  ]),
  rule(Object.keys(UNIT_OF_ADVERB).join('|'), (words) => readPeriod(words, UNIT_OF_ADVERB[words])),
  rule('nightly', { repeats: true, dayPart: 'night' }),
  rule(
    '(?:in the |on )?(morning|afternoon|evening|night)s',
    (_words, name) => ({ repeats: true, dayPart: name as Parts['dayPart'] }),
    'company',
  ),
  rule(
    `(once|twice|thrice|\\d\\d? ?x|(?:\\d\\d?|${TO_TWELVE}) times) (?:an? |per |${EVERY} )?(daily|weekly|monthly|(?<=(?:an?|per|every|each) )${UNIT})`,
    readTimesPerPeriod,
  ),
  rule(
    `(?:on |${EVERY} )?(?:week ?days|work ?days|working days|business days)|${EVERY} (?:week ?day|work ?day|working day|business day)|weekday(?= morning| evening)`,
    WORKDAYS,
  ),
  rule(`(?:on |${EVERY} )?week ?nights|${EVERY} week ?night`, { ...WORKDAYS, dayPart: 'night' }),
  rule('(?:on |at )?(?:the )?weekends', { ...WEEKEND, repeats: true }),
  rule(`(?:on )?(${WEEKDAY})(?<=day)s`, (_words, name) => ({ repeats: true, weekdays: [weekdayOf(name)] })),
  rule(`(?:on |from )?(${WEEKDAY})s?(?: ?- ?| (?:to|through|thru) )(${WEEKDAY})s?`, readWeekdayRange),
  rule('m ?- ?f', WORKDAYS),
  rule('mwf|m/w/f', { repeats: true, weekdays: [1, 3, 5] }),
  rule(EVERY, { repeats: true }, 'company'),
  rule('on the hour', { window: [0, 23].map((hour) => ({ hour, minute: 0, isPadded: true })) }, 'leader'),
  rule(`for (?:the next )?(${LENGTH})`, withLength('lasting')),
  marker('(?:starting|beginning|starts)(?: from)?|from|as of', 'from'),
  marker('until|till?|through|up to|ending', 'until'),
  marker('except(?: for)?|but(?: not)?|excluding|apart from|not(?= on)', 'except'),
  marker('by|before|after|no later than', 'limit'),
];

const OCCASION =
  "(?:new year'?s?(?: eve| day)?|(?:st\\.? )?(?:[a-z]+'?s|boxing|labou?r|memorial|independence) day|halloween|thanksgiving|(?:my|our|his|her|\\w+'s) (?:birthday|anniversary|day off)|breakfast|lunch|dinner|supper|tea|work|school|class|bed|sunrise|sunset|dawn|dusk|christmas|xmas|easter|payday)(?: ?time)?";
const SOME = '(?:a few|few|several|some|\\d+ ?- ?\\d+|\\d+ (?:or|to) \\d+)';
const PERIOD = `(?:${UNIT}|mornings?|evenings?|nights?)`;

const OFTEN_MISSPELT =
  'tomorrow tonight everyday weekdays monthly monday tuesday wednesday thursday friday saturday sunday';
/** One wrong letter makes other words of these, such as "dairy", so only swapped letters count. */
const OFTEN_JUMBLED = 'today every daily weekly';

/** A slip of the thumb, such as "firday", must not leave a time without its day. */
function readMisspelling(word: string): Parts | undefined {
  const letters = (text: string): string => [...text].sort().join('');
  const isJumbled = (known: string): boolean =>
    known[0] === word[0] && known.length === word.length && letters(known) === letters(word);
  const isClose = (known: string): boolean => isJumbled(known) || distance(known, word) === 1;
  const meant = OFTEN_MISSPELT.split(' ').find(isClose) ?? OFTEN_JUMBLED.split(' ').find(isJumbled);
  if (!meant || meant === word || /^(?:sundae|sundry|weekday)$/.test(word)) return undefined;
  return /^every|ly$|s$/.test(meant) ? vagueRepeat(word) : vague(word);
}

export const rulesForVagueness = (): Rule[] => [
  rule('(?:on )?([a-z]{5,10})', (_words, word = '') => readMisspelling(word)),
  rule(
    'later(?: on)?|soon|shortly|some ?time|some ?day|eventually|at some point|in a (?:bit|while|little while|moment|mo|sec)|whenever',
    vague,
  ),
  rule(
    `(?:after|before|at|around|during|by|on) ${OCCASION}(?<!(?:at|on) (?:work|school|class|tea))|(?:lunch|dinner|bed|tea) ?time`,
    vague,
  ),
  rule(
    "(?:after|before|during|ahead of) (?:the|my|our|his|her|their|i|we|it)(?:'\\w+)?(?: (?!to |at |on )[a-z]+){1,2}",
    vague,
  ),
  rule(`and (?:again )?(?:the|a) (?:day|night|week) (?:before|after|later)(?! ${TOMORROW})`, vague),
  // In "pick-up 5.45 tonight" the number is the hour, and in "pay 5.45 tonight" it is not.
  rule(`(?<=[a-z] )\\d\\d?\\.[0-5][05](?= (?:today|tonight|${TOMORROW}|(?:on )?${WEEKDAY})\\b)`, vague),
  rule("(?:when|once|as soon as|next time) (?:i|we)(?:'\\w+|m)?(?: (?!to |that |about )[a-z]+){1,3}", vague),
  rule(
    `(?:with)?in ${SOME} ${UNIT}|next (?:hour|day|(?:\\d+|${TO_TWELVE}) ${UNIT})|(?:this|next) (?:year|quarter|spring|summer|autumn|fall|winter)|(?:early|late|mid)[ -](?:next |this )?(?:week|month|morning|afternoon|evening)`,
    vague,
  ),
  rule(
    `in (?:\\d{1,3}|20\\d\\d)${BOUNDARY}|(?:the (?:following|next|same)|that|all) (?:day|week|morning|evening)|in (?:\\d\\d?|${TO_TWELVE}) (?:working|business) days`,
    vague,
  ),
  rule(
    `early|late|ish|week|fortnight|(?:or|and) (?:so|later|earlier)|\\d+ times|\\d+ ?x|onwards?|o'?clock`,
    vague,
    'leader',
  ),
  rule(
    `${EVERY} (?:so often|now and (?:then|again)|once in a while|(?:${SOME}|\\w+th) ${PERIOD}|quarter)|${SOME} times (?:an? |per )?\\w+`,
    vagueRepeat,
  ),
  rule(
    '(?<!every |each )morning (?:and|&) (?:evening|night)|keep (?:on )?(?:reminding|nagging|pinging)|regularly|periodically|repeatedly|occasionally|continuously|from time to time|from now on|bi-?(?:weekly|monthly|annually)|recurring',
    vagueRepeat,
  ),
];
