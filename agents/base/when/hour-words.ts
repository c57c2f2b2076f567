/** Times of day and zones in English. chrono has no "half past", "5ish" or "1730", and reads "at 5" as 05:00. */

import { loadChrono, parseWhole } from './chrono.ts';
import { MONTH, TOMORROW } from './day-words.ts';
import { readNumber, SPELT_NUMBER, TO_TWELVE, UNIT } from './lengths.ts';
import type { DayPart, Half, Parts, TimeOfDay } from './parts.ts';
import { BOUNDARY, type Rule, rule, vague } from './rule.ts';

const ROUGHLY = '(?:about |around |approx |roughly |like |exactly |~ ?)';
const AT = `(?:at ${ROUGHLY}?|@ ?|around |~ ?)`;
const HOUR = `(?:\\d\\d?|${TO_TWELVE})`;
const HALF = '(?: ?[ap]\\.m\\.?| ?[ap]m|(?<=\\d)[ap])';
const TAIL = "(?: ?o[' ]?clock)?(?:[ -]?ish| sharp| or so)?";
const MINUTES = `(?:[:.h]\\d\\d|(?<=[a-z]) (?:fifteen|thirty|forty[ -]five))`;
const ANY_TIME = `(?:${HOUR}${MINUTES}?${HALF}?|noon|midday)`;

/** After these, "at 5" is an amount or an address. */
const NOT_AFTER = '(?<!\\b(?:look|looking|looks|aim|priced?|valued|sell|capped|set) )';
const NOT_BEFORE = `(?! (?:${UNIT}|percent|degrees|dollars|euros?|pounds|${MONTH}(?! \\d\\d?\\b)|\\w+ (?:street|st|road|rd|avenue|ave|lane))\\b)`;

const NAMED_TIMES: Record<string, TimeOfDay> = {
  noon: { hour: 12, minute: 0, half: 'pm' },
  midday: { hour: 12, minute: 0, half: 'pm' },
  midnight: { hour: 12, minute: 0, half: 'am' },
};

/** `5`, `five thirty`, `7.30pm`, `17h` or `1730`. Undefined if there is no such time. */
export function parseTimeOfDay(words: string): TimeOfDay | undefined {
  if (Object.hasOwn(NAMED_TIMES, words)) return NAMED_TIMES[words];
  const half = /([ap])(?:\.?m\.?)?$/.exec(words)?.[1]?.concat('m') as Half | undefined;
  const digits = /^(\d\d?)(?:[:.h ]?(\d\d))?(?!\d)/.exec(words);
  const [, hours = '', minutes] =
    digits ?? /^([a-z]+)(?: ((?:fif|thir|for)\w+(?:.five)?))?/.exec(words.replace(/ ?[ap]\.?m\.?$/, '')) ?? [];
  const hour = readNumber(hours);
  const minute = minutes ? readNumber(minutes) : 0;
  if (hour > 23 || minute > 59 || (hour > 12 && half === 'am')) return undefined;
  return { hour, minute, half, isPadded: /^0|\dh/.test(words), hasMinutes: Boolean(digits?.[2]) };
}

function readTime(words: string, text = ''): Parts {
  const time = parseTimeOfDay(text);
  // "At 530" is a time, but "at 200" is as likely to be a price or a heat.
  const mayBeAmount = /^[1-9](?!15|30|45)\d\d$/.test(text);
  return time && !mayBeAmount ? { times: [time] } : vague(words);
}

/** "half 3" is 3:30, as in Britain. */
function readPastOrTo(words: string, amount = '', relation = 'past', hour = ''): Parts {
  const time = parseTimeOfDay(hour);
  const minutes = { half: 30, quarter: 15 }[amount] ?? readNumber(amount);
  if (!time || minutes > 30) return vague(words);
  return { times: [{ ...time, minute: /past|after/.test(relation) ? minutes : -minutes }] };
}

function readWindow(words: string, first = '', last = ''): Parts {
  const window = [first, last].map(parseTimeOfDay).filter((time) => time !== undefined);
  return window.length === 2 ? { window } : vague(words);
}

function readDayPart(_words: string, name = ''): Parts {
  const names: Record<string, DayPart> = { mor: 'morning', aft: 'afternoon', arv: 'afternoon', eve: 'evening' };
  return { dayPart: names[name.slice(0, 3)] ?? 'night' };
}

/** People write EST all year round, and mean the time in New York. */
const REGIONS: Record<string, string> = {
  'e[sd]?t|eastern': 'America/New_York',
  'c[sd]?t|central': 'America/Chicago',
  'm[sd]t|mountain': 'America/Denver',
  'p[sd]?t|pacific': 'America/Los_Angeles',
  'bst|uk': 'Europe/London',
  'ces?t': 'Europe/Paris',
  'ees?t': 'Europe/Athens',
  'ae[sd]?t': 'Australia/Sydney',
  'nz[sd]?t': 'Pacific/Auckland',
  india: 'Asia/Kolkata',
  'utc|gmt|zulu': 'UTC',
};

/** The sign in these zones' names is the reverse of the offset's. */
const zoneAtOffset = (hours: number): string => `Etc/GMT${hours > 0 ? '-' : '+'}${Math.abs(hours)}`;

function readOffset(words: string, hours: number): Parts {
  return Number.isInteger(hours) && hours >= -12 && hours <= 14 ? { zone: zoneAtOffset(hours) } : vague(words);
}

/** For the name or the abbreviation of a region's zone. */
export const zoneNamed = (word: string): string | undefined =>
  Object.entries(REGIONS).find(([names]) => new RegExp(`^(?:${names})$`).test(word))?.[1];

const ISO_TIME = '(?:at |on )?(\\d{4})-(\\d\\d)-(\\d\\d)t(\\d\\d:\\d\\d)(?::[\\d.]{2,9})?(z|[+-]\\d\\d(?::?\\d\\d)?)?';

function readIsoTime(words: string, ...[year, month, day, time, offset]: (string | undefined)[]): Parts {
  const [, hours = 0, minutes = 0] = /^([+-]\d\d):?(\d\d)?/.exec(offset ?? '') ?? [];
  const zone = offset ? readOffset(words, Number(hours) + Number(minutes) / 60) : {};
  const times = readTime(words, time).times?.map((each) => ({ ...each, isPadded: true }));
  return times ? { year: Number(year), month: Number(month), monthDays: [Number(day)], times, ...zone } : vague(words);
}

function readAbbreviation(words: string): Parts {
  const offset = parseWhole(`1pm ${words.toUpperCase()}`, loadChrono().strict)?.get('timezoneOffset');
  return readOffset(words, (offset ?? Number.NaN) / 60);
}

function readPlace(words: string, place = ''): Parts {
  if (/^(my|our|local)$/.test(place)) return {};
  const name = `/${place.replace(' ', '_')}`;
  const zone = Intl.supportedValuesOf('timeZone').find((each) => `/${each.toLowerCase()}`.endsWith(name));
  return zone ? { zone } : vague(words);
}

const AFTER_TIME = '(?<=(?:\\d|[ap]\\.?m\\.?|noon|midnight|clock) \\(?)';

const zoneRules = (): Rule[] => [
  ...Object.entries(REGIONS).map(([names, zone]) => rule(`${AFTER_TIME}(?:${names})(?: time)?`, { zone }, 'leader')),
  rule(
    '(?:utc|gmt) ?([+-]\\d\\d?)(?::?(\\d\\d))?',
    (words, hours, minutes = '0') => readOffset(words, Number(hours) + Number(minutes) / 60),
    'leader',
  ),
  rule(
    `${AFTER_TIME}(?:[ijkah]st|a[kwc][sd]t|[ai]dt|msk|sgt|hkt|pht|pkt|brt|sast|wib|gst|ict|npt)`,
    readAbbreviation,
    'leader',
  ),
  rule(
    `${AFTER_TIME}(?!to |that |about |its |it |is )((?:(?:new|los|san|sao|hong|mexico|buenos) )?[a-z]+) time(?! to\\b(?<=\\b(?:bed|nap|tea|dinner|lunch) time to))`,
    readPlace,
    'leader',
  ),
  rule(
    `${AFTER_TIME}([a-z]+/[a-z_]+)`,
    (words, name) => (readPlace(words, name).zone ? readPlace(words, name) : undefined),
    'leader',
  ),
];

const DAY_PART = '(morning|morn|afternoon|arvo|evening|eve|night|nite)';

export const rulesForHours = (): Rule[] => [
  rule(`${AT}?(${HOUR}${MINUTES}?${HALF}|\\d{3,4}${HALF}|\\d\\d? \\d\\d${HALF})${TAIL}`, (words, text = '') =>
    /^\d+p$|^\d+a$/.test(words) ? undefined : readTime(words, text),
  ),
  rule(`${AT}?(\\d\\d?:\\d\\d|\\d\\d?h\\d\\d|(?:1[3-9]|2[0-3])h)(?::[0-5]\\d| ?h(?:rs)?)?${TAIL}`, readTime),
  rule(`(?<=(?:day|${TOMORROW}) )((?:0?[7-9]|1[0-2])h)`, readTime, 'leader'),
  rule(`${AT}?(${HOUR})(?= ?o[' ]?clock|[ -]?ish)${TAIL}`, readTime),
  rule(`${NOT_AFTER}${AT}(${HOUR}${MINUTES}?h?|[0-2]?\\d[0-5]\\d)(?: ?hrs)?${TAIL}${NOT_BEFORE}`, readTime),
  rule(
    `(?<!${MONTH} )(${HOUR}${MINUTES}?h?|[0-2]?\\d[0-5]\\d)(?: ?hrs)?${TAIL}(?:${BOUNDARY}|(?= (?:and|or|on|every|each|daily|in the|at night|this|next|to\\w+|tm\\w+|\\w+days?)\\b))`,
    readTime,
    'leader',
  ),
  rule(`(${HOUR}${MINUTES}?)(?= (?:in the ${DAY_PART}|at night|or ${HOUR}${HALF}))`, readTime),
  rule(`(?<=${MONTH} )\\d{1,4}${BOUNDARY}`, vague, 'leader'),
  rule(`${AT}?(?:12 ?)?(noon|midday|midnight)${TAIL}`, readTime),
  rule(
    `${AT}?(?:a )?(half|quarter|\\d\\d?|${SPELT_NUMBER})(?: min(?:ute)?s?)? (past|after) (${HOUR}${HALF}?|noon|midnight)`,
    readPastOrTo,
  ),
  rule(
    `(?:${AT}|${AT}?(?:a )?(?=quarter))(quarter|5|10|20|25|five|ten|twenty(?:.five)?)(?: min(?:ute)?s?)? (to|till?) (${HOUR}${HALF}?|noon|midnight)`,
    readPastOrTo,
  ),
  rule(`${AT}?half (${HOUR}${HALF}?)${NOT_BEFORE}`, (words, hour) => readPastOrTo(words, 'half', 'past', hour)),
  rule(`(?:from|between) (${ANY_TIME})(?: (?:to|and|until|till?) | ?- ?)(${ANY_TIME})`, readWindow, 'company'),
  rule(
    `(?:from |between |at )?(${ANY_TIME})(?: to | ?- ?|(?<=between \\S+) and )(${HOUR}${MINUTES}?${HALF}|\\d\\d?:\\d\\d)`,
    readWindow,
  ),
  rule(`${AT}?(${HOUR})-(${HOUR})`, readWindow, 'leader'),
  rule('(?:in the )?([ap])\\.?m', (_words, letter) => ({ half: letter === 'a' ? 'am' : 'pm' }), 'leader'),
  rule(`(?:later )?this ${DAY_PART}`, (words, name) => ({ days: 0, ...readDayPart(words, name) })),
  rule(
    `(?:(?:first thing )?in the |at (?=night|morning|afternoon|evening)|(?<=every |each |other ))${DAY_PART}`,
    readDayPart,
  ),
  rule(DAY_PART, readDayPart, 'leader'),
  rule(`(?:on )?the ${DAY_PART} of`, readDayPart, 'company'),
  rule('first thing', { dayPart: 'morning' }, 'company'),
  rule('(\\d\\d?\\.\\d\\d|0\\d[0-5]\\d)', readTime, 'company'),
  rule('(?:at )?(?:eod|cob|(?:the )?end of (?:the )?(?:work ?)?day|close of business)', { dayPart: 'closing' }),
  rule(ISO_TIME, readIsoTime),
  ...zoneRules(),
];
