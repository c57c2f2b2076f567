/**
 * Days in English. chrono reads the dates. Day words are read here, because it gives them other meanings: its "next
 * friday" may be a week later, and its "tomorrow" keeps the present hour.
 */

import { loadChrono, parseWhole } from './chrono.ts';
import { LENGTH, lengthOf, parseLength, scale } from './lengths.ts';
import { LAST, type Parts } from './parts.ts';
import { BOUNDARY, type Reading, type Rule, rule, vague } from './rule.ts';

export const WEEKDAY_NAMES = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');

/** These are also other words. */
const SHORT_WEEKDAY = 'sun|sat|wed|mon';
const SURE_WEEKDAY = '(?:sun|mon|tues|wed(?:ne|en|n)s|thurs|fri|satur)day|tues?|weds|thu(?:rs?)?|fri';
export const WEEKDAY = `(?:${SURE_WEEKDAY}|${SHORT_WEEKDAY})`;
export const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
export const TOMORROW = '(?:tom+or+ow?|tomm?or+w|tomo|tomoz|tmrw?|tmw|tmrow|tomm?rw|tomm?row|2mor+ow?|2mrw?|2moz)';

const NTH = ['first|1st', 'second|2nd', 'third|3rd', 'fourth|4th'];
const SPELT_ORDINAL =
  '(?:twenty[ -]|thirty[ -])?(?:first|second|third|(?:four|fif|six|seven|eigh|nin)th)|(?:ten|eleven|twelf|(?:thir|four|fif|six|seven|eigh|nine)teen|twentie|thirtie)th';
const ORDINAL = `(?:\\d\\d?(?:st|nd|rd|th)|${SPELT_ORDINAL})`;
const MONTH_DAY = `(?:${ORDINAL}|\\d\\d?)`;
const YEAR = '(?:(?:,? |[-/])(?:20\\d\\d|19[7-9]\\d))?';
const ON = '(?:on )?(?:the )?';
const NOT_AN_HOUR = '(?! ?[ap]\\.?m\\b)';
export const WEEKEND: Parts = { weekdays: [6, 0], isWeekend: true };

const indexOfName = (names: string[], word: string): number =>
  names.findIndex((name) => name.toLowerCase().startsWith(word.slice(0, 3)));

export const weekdayOf = (word = ''): number => indexOfName(WEEKDAY_NAMES, word);

function readDate(words: string, isDayFirst = false): Parts | undefined {
  const { GB, strict } = loadChrono();
  const date = parseWhole(words, isDayFirst ? GB : strict);
  if (!date?.isCertain('day') || !date.isCertain('month')) return undefined;
  const year = date.isCertain('year') ? Number(date.get('year')) : undefined;
  return { year, month: Number(date.get('month')), monthDays: [Number(date.get('day'))] };
}

function readNamedDate(words: string, date = ''): Reading {
  const plain = date.replace(/\bthe |\./g, '');
  return readDate(plain) ?? vague(words);
}

/** Both ways round. chrono itself swaps a month that is over 12. */
function readNumericDate(words: string, date = ''): Reading {
  const readings = [readDate(date, true), readDate(date)].filter((parts) => parts !== undefined);
  return readings.length ? readings : vague(words);
}

function readOrdinal(words: string, ordinal = ''): Parts {
  const day = Number.parseInt(ordinal, 10) || readDate(`${ordinal} of january`)?.monthDays?.[0];
  return day && day <= 31 ? { monthDays: [day] } : vague(words);
}

function readWeekday(_words: string, which: string | undefined, name: string | undefined): Parts {
  const named = (['next', 'last', 'this'] as const).find((word) => word === which);
  return { weekdays: [weekdayOf(name)], which: named };
}

function readNthWeekday(_words: string, ordinal = '', name = ''): Parts {
  const nth = NTH.findIndex((forms) => forms.split('|').includes(ordinal)) + 1;
  return { nth: nth || LAST, weekdays: [weekdayOf(name)] };
}

function stepOf(word = ''): number {
  if (word.includes('after next')) return 2;
  if (word.includes('next')) return 1;
  return word.includes('last') ? -1 : 0;
}

/** A rule's reader for a length in its first group. */
export const withLength =
  (key: 'length' | 'shift' | 'every' | 'lasting', sign = 1, more: Parts = {}): Rule['read'] =>
  (words, text = '') => {
    const length = parseLength(text);
    return length ? { [key]: scale(length, sign), ...more } : vague(words);
  };

const dayRules = (): Rule[] => [
  rule('(?:later )?(?:today|2day|tdy)', { days: 0 }),
  rule('(?:later )?(?:toni(?:ght|te)|2ni(?:ght|te))', { days: 0, dayPart: 'night' }),
  rule(TOMORROW, { days: 1 }),
  rule('yesterday', { days: -1 }),
  rule('last night', { days: -1, dayPart: 'night' }),
  rule(`(?:the )?day after ${TOMORROW}`, { days: 2 }),
  rule('(?:the )?day before yesterday', { days: -2 }),
  rule(
    `(?:on |(?<!\\bon a ))(?:(next|(?<!every |each )last(?! \\w+ (?:of|in) (?:the|every|each) month)|this)(?: coming)? |(?:the )?coming )?(${SURE_WEEKDAY})`,
    readWeekday,
  ),
  // By itself, "never deploy on a Friday" names no day.
  rule(`on a ()(${SURE_WEEKDAY})`, readWeekday, 'company'),
  rule(`(?:on |(next|last|this) |(?<=(?:every|other|until|till|except|by) ))(${SHORT_WEEKDAY})`, readWeekday),
  rule(`(?<!\\b(?:the|an?|my|some|of|i|we|s?he|they) )()(${SHORT_WEEKDAY})`, readWeekday, 'company'),
  rule(`(?<!\\b(?:the|an?|my|some|of|i|we|s?he|they|\\d+) )()(${SHORT_WEEKDAY})(?=[.!]?$)`, readWeekday),
  rule(`${ON}(${NTH.join('|')}|last) (${WEEKDAY})(?= (?:of|in|each|every)\\b)`, readNthWeekday),
  rule(
    `(?<=(?:every|each|monthly on|month on) )(?:the )?(first|1st|third|3rd|fourth|4th|last) (${WEEKDAY})`,
    readNthWeekday,
  ),
  rule('(?:this|(?:at|on|over) the|(?<=every |each |other ))\\b ?weekend', WEEKEND),
  rule('(?:the )?weekend', WEEKEND, 'company'),
  rule('next weekend', () => [
    { ...WEEKEND, weeks: 0 },
    { ...WEEKEND, weeks: 1 },
  ]),
  rule('(?:of )?(?:this|next|last) w(?:ee)?k|(?:the )?week after next', (words) => ({ weeks: stepOf(words) })),
  rule('(?:of )?(?:this|next|last) month|(?:the )?month after next', (words) => ({ months: stepOf(words) })),
  rule('(?:of|in) the month', {}, 'leader'),
  rule('(?:at )?(?:the )?end of (?:the |this )?week|eow', { weekdays: [5], which: 'this' }),
  rule('(?:at )?(?:the )?end of next week', { weekdays: [5], weeks: 1 }),
  rule('(?:at )?(?:the )?end of (?:the )?year|eoy', { month: 12, monthDays: [31] }),
  rule(
    `(?:at |on )?(?:the )?(?:end|last day)(?= of (?:(?:the|this|next|every|each) )?(?:month|${MONTH}\\b))(?: of month)?|eom|month[ -]end`,
    { monthDays: [LAST] },
  ),
  rule(`(?:at |on )?(?:the )?(?:start|beginning|first day)(?= of (?:(?:the|next|every|each) )?(?:month|${MONTH}\\b))`, {
    monthDays: [1],
  }),
  rule('on the last day', { monthDays: [LAST] }, 'leader'),
];

const dateRules = (): Rule[] => [
  rule(`(?:on )?(20\\d\\d,? ${MONTH} ${MONTH_DAY})`, readNamedDate),
  rule(`(?:in )?(${MONTH}),? (20\\d\\d)`, (_words, name = '', year) => ({
    month: indexOfName(MONTH_NAMES, name) + 1,
    year: Number(year),
  })),
  rule(`${ON}(${MONTH_DAY}(?: of |[ /-])?${MONTH}${YEAR})`, readNamedDate),
  rule(`(?:on )?(${MONTH}\\.? ?(?:the )?${MONTH_DAY}${NOT_AN_HOUR}(?![:.]\\d)${YEAR})`, readNamedDate),
  rule('(?:on )?(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)', (_words, year, month, day) => ({
    year: Number(year),
    month: Number(month),
    monthDays: [Number(day)],
  })),
  rule(`${ON}(\\d\\d?([/.-])\\d\\d?\\2(?:\\d\\d){1,2})`, readNumericDate),
  rule('on (?:the )?(\\d\\d?/\\d\\d?)', readNumericDate),
  // By itself, "on 3.10" is more often a version.
  rule(
    'on (?:the )?(\\d\\d?)\\.(0?[1-9]|1[0-2])\\.?',
    (words, day, month) => readNumericDate(words, `${day}/${month}`),
    'company',
  ),
  rule(`(?!24/7)(\\d\\d?/\\d\\d?)(?:${BOUNDARY}|(?= at | \\d))`, readNumericDate),
  rule(
    `(?:on (?:the )?|the |(?<=every |each ))(${ORDINAL})(?:${BOUNDARY}|(?= (?:at|and|or|of (?:the month|this|next|every|each)|every|each|next)\\b))`,
    readOrdinal,
  ),
  rule(`(?:on )?(${ORDINAL})(?= (?:and \\S+ )?of (?:the month|this|next|every|each))`, readOrdinal),
  rule(`${ON}(\\d\\d?(?:st|nd|rd|th))`, readOrdinal, 'leader'),
  rule(`(?:in|next) (${MONTH})`, (_words, name = '') => ({ month: indexOfName(MONTH_NAMES, name) + 1 })),
  rule(`(?:of )?(${MONTH})(?! \\d)`, (_words, name = '') => ({ month: indexOfName(MONTH_NAMES, name) + 1 }), 'leader'),
];

const lengthRules = (): Rule[] => [
  rule(`(?<=day |${TOMORROW} )week`, { shift: lengthOf({ days: 7 }) }, 'leader'),
  rule('(?:right )?now', { length: lengthOf({}) }, 'leader'),
  rule(
    `(?:in|after|within) (?:about |around |like |another )?(${LENGTH})(?:'?s?'? time| from now| or so| ?ish)?`,
    withLength('length'),
  ),
  rule(`(${LENGTH}) (?:from now|later)`, withLength('length')),
  rule(`\\+(${LENGTH})`, withLength('length')),
  rule(`(${LENGTH}) ago`, withLength('length', -1)),
  rule(`^(${LENGTH})${BOUNDARY}`, withLength('length'), 'leader'),
  rule(
    `(?:in )?(${LENGTH})(?: from| after|(?<=a week|weeks|fortnight)(?= on | today| ${TOMORROW}))`,
    withLength('shift'),
    'company',
  ),
  rule(`(?:the )?(${LENGTH}|day|night|week) before`, (words, text = '') =>
    withLength('shift', -1)(words, /^(day|night|week)$/.test(text) ? `a ${text.replace('night', 'day')}` : text),
  ),
];

export const rulesForDays = (): Rule[] => [...dayRules(), ...dateRules(), ...lengthRules()];
