/**
 * Reads a moment as a person types it. chrono reads dates that name a month, and lengths that are spelt out. Day words
 * and times of day are read here, because chrono gives them other meanings: its "next friday" may be a week later, and
 * its "tomorrow" keeps the present hour.
 */
import type * as Chrono from 'chrono-node/en';
import { trimEndMatching } from '../../executors/shared/trim.ts';
import { usageError } from './errors.ts';
import { loadPackage } from './lazy.ts';
import { duration, instant, type Present } from './time.ts';

/** Where a moment lies when its words do not say: 1 is the future, and -1 the past. */
type Direction = 1 | -1;

interface TimeOfDay {
  hour: number;
  minute: number;
}

const END_OF_RANGE = Date.UTC(9999, 0);

const ISO_TIME =
  /^(?:on |at )?(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|utc|[+-]\d\d(?::?\d\d)?)?)?$/;

function readIsoTime(text: string): number | undefined {
  const [, day, time = '00:00', zone = ''] = ISO_TIME.exec(text) ?? [];
  if (!day) return undefined;
  // Date.parse would take 30 February for a day in March.
  const midnight = Date.parse(`${day}T00:00Z`);
  if (Number.isNaN(midnight) || !instant(midnight).startsWith(day)) return undefined;
  const offset = zone.replace(/z|utc/, 'Z').replace(/^([+-]\d\d)$/, '$1:00');
  const moment = Date.parse(`${day}T${time}${offset}`);
  return Number.isNaN(moment) ? undefined : moment;
}

/** `+2h`, `in an hour` or `3 days ago`. `measure` gives the length in milliseconds, or NaN. */
function readRelativeTime(
  text: string,
  now: number,
  direction: Direction,
  measure: (length: string) => number,
): number | undefined {
  const length = measure(text.replace(/^(\+|-(?=\d)|in )| ago$/g, '').replace(/^an? /, '1 '));
  if (Number.isNaN(length)) return undefined;
  const isPast = direction < 0 || /^-| ago$/.test(text);
  return isPast ? now - length : now + length;
}

const NAMED_HOURS = new Map(Object.entries({ morning: 9, noon: 12, afternoon: 15, evening: 19, midnight: 0 }));

/** `17:30`, `at 5pm` or `noon`. */
function readTimeOfDay(text: string, isEvening = false): TimeOfDay | undefined {
  const words = text.replace(/^at /, '');
  const namedHour = NAMED_HOURS.get(words);
  if (namedHour !== undefined) return { hour: namedHour, minute: 0 };

  const [, hours, minutes = '0', half] = /^(\d\d?)(?::([0-5]\d))? ?(am|pm)?$/.exec(words) ?? [];
  const hour = Number(hours);
  const minute = Number(minutes);
  if (!hours || hour > (half ? 12 : 23)) return undefined;
  if (half === 'am') return { hour: hour % 12, minute };
  if (half === 'pm' || isEvening) return { hour: (hour % 12) + 12, minute };
  return { hour, minute };
}

/** For a day that is named without a time. Looking back, all of the day counts. */
function usualTimeOfDay(direction: Direction, isEvening = false): TimeOfDay {
  if (direction < 0) return { hour: isEvening ? 12 : 0, minute: 0 };
  return { hour: isEvening ? 20 : 9, minute: 0 };
}

const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const DAYS_FROM_TODAY = new Map(Object.entries({ today: 0, tonight: 0, tomorrow: 1, yesterday: -1 }));
const DAY_WORD = new RegExp(`\\b(?:on |next |this )?(${[...DAYS_FROM_TODAY.keys(), ...WEEKDAYS].join('|')})\\b`);

function dateAfterDays(now: number, days: number, { hour, minute }: TimeOfDay): Date {
  const date = new Date(now);
  date.setDate(date.getDate() + days);
  date.setHours(hour, minute, 0, 0);
  return date;
}

const liesInDirection = (date: Date, now: number, direction: Direction): boolean =>
  (date.getTime() - now) * direction > 0;

/** `09:00`, `tomorrow at 9` or `5pm on friday`: the nearest such moment in `direction`. */
function readDayAndTime(text: string, now: number, direction: Direction): number | undefined {
  // A bare number could be an hour, a day or a length.
  if (/^\d*$/.test(text)) return undefined;
  const day = DAY_WORD.exec(text)?.[1] ?? '';
  const rest = text.replace(DAY_WORD, '').trim();
  const isEvening = day === 'tonight';
  const time = rest ? readTimeOfDay(rest, isEvening) : usualTimeOfDay(direction, isEvening);
  if (!time) return undefined;

  const daysFromToday = DAYS_FROM_TODAY.get(day);
  if (daysFromToday !== undefined) return dateAfterDays(now, daysFromToday, time).getTime();
  for (let days = 0; ; days += direction) {
    const date = dateAfterDays(now, days, time);
    const isRightDay = !day || WEEKDAYS[date.getDay()] === day;
    if (isRightDay && liesInDirection(date, now, direction)) return date.getTime();
  }
}

/** What chrono is given as the present. It is in a leap year, so that 29 February is a date. */
const REFERENCE = [2000, 6, 1, 12] as const;

/** Undefined unless all of the text is one date or time. chrono by itself picks one out of any sentence. */
function parseWithChrono(text: string): Chrono.ParsedResult['start'] | undefined {
  // It takes as long to load as a whole command, so callers first check that the text may be for it.
  const chrono = loadPackage<typeof Chrono>('chrono-node/en');
  const [result] = chrono.strict.parse(text, new Date(...REFERENCE));
  return result?.text === text && !result.end ? result.start : undefined;
}

const SPELT_COUNT = 'half(?: an?)?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve';
const SPELT_LENGTH = new RegExp(`^(?:${SPELT_COUNT}) (?:second|minute|hour|day|week)s?$`);

/** `half an hour` or `two days` in milliseconds; NaN for anything else. */
function speltDuration(text: string): number {
  const end = SPELT_LENGTH.test(text) ? parseWithChrono(`in ${text}`) : undefined;
  if (!end) return Number.NaN;
  // chrono adds to the local calendar. Reading both ends as UTC leaves daylight saving out of the length.
  const part = (name: Chrono.Component): number => end.get(name) ?? 0;
  const endTime = Date.UTC(part('year'), part('month') - 1, part('day'), part('hour'), part('minute'), part('second'));
  return endTime - Date.UTC(...REFERENCE);
}

const MONTH_NAME = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|ember|ober)?\b/;

/** Beside a date, a bare number is a day or a year, so an hour needs `at`, its minutes, `am` or `pm`. */
const TIME_BESIDE_DATE = new RegExp(
  `\\b(?:(?:at )?(?:${[...NAMED_HOURS.keys()].join('|')}|\\d\\d?(?::\\d\\d)? ?[ap]m|\\d\\d?:\\d\\d)|at \\d\\d?)\\b`,
);

/** The longest wait for a date to come round again, which is for 29 February. */
const MOST_YEARS_APART = 8;

function nearestYearlyDate(
  dateIn: (year: number) => Date,
  month: number,
  now: number,
  direction: Direction,
): Date | undefined {
  const thisYear = new Date(now).getFullYear();
  for (let years = 0; years <= MOST_YEARS_APART; years++) {
    const date = dateIn(thisYear + years * direction);
    if (date.getMonth() === month && liesInDirection(date, now, direction)) return date;
  }
  return undefined;
}

/** `march 3` or `the 3rd of march 2031 at 5pm`. Without a year, it is the nearest such moment in `direction`. */
function readCalendarDate(text: string, now: number, direction: Direction): number | undefined {
  if (!MONTH_NAME.test(text)) return undefined;
  const timeWords = TIME_BESIDE_DATE.exec(text)?.[0];
  const time = timeWords ? readTimeOfDay(timeWords) : usualTimeOfDay(direction);
  const rest = trimEndMatching(text.replace(TIME_BESIDE_DATE, ''), /[ ,]/);
  const dateWords = rest.replace(/^[ ,]*(?:on )?(?:the )?/, '');
  const parsed = time && parseWithChrono(dateWords);
  if (!time || !parsed?.isCertain('day') || parsed.isCertain('hour')) return undefined;

  const part = (name: Chrono.Component): number => parsed.get(name) ?? 0;
  const month = part('month') - 1;
  const dateIn = (year: number): Date => new Date(year, month, part('day'), time.hour, time.minute);
  const hasYear = parsed.isCertain('year');
  // chrono takes the 17 of "3 march 17" for a year, and it may be an hour.
  if (hasYear && !dateWords.includes(String(part('year')))) return undefined;
  const date = hasYear ? dateIn(part('year')) : nearestYearlyDate(dateIn, month, now, direction);
  if (parsed.isCertain('weekday') && date?.getDay() !== part('weekday')) return undefined;
  return date?.getTime();
}

/** The forms that do not load chrono. */
function readCommonForm(text: string, now: number, direction: Direction): number | undefined {
  if (text === 'now') return now;
  return readIsoTime(text) ?? readRelativeTime(text, now, direction, duration) ?? readDayAndTime(text, now, direction);
}

/** No date or spelt length is longer, so a long text is never given to chrono. */
const LONGEST_SPELT_FORM = 80;

function readSpeltForm(text: string, now: number, direction: Direction): number | undefined {
  if (text.length > LONGEST_SPELT_FORM) return undefined;
  return readRelativeTime(text, now, direction, speltDuration) ?? readCalendarDate(text, now, direction);
}

const normalize = (typed: string): string => typed.trim().toLowerCase().replace(/\s+/g, ' ');

const isInRange = (moment: number | undefined): moment is number =>
  moment !== undefined && moment >= 0 && moment < END_OF_RANGE;

/** Times without a zone are local. Throws a usage error unless all of `typed` is a time. */
export function parseWhen(typed: string, { now }: Present, direction: Direction = 1): string {
  const text = normalize(typed);
  const moment = readCommonForm(text, now, direction) ?? readSpeltForm(text, now, direction);
  if (isInRange(moment)) return instant(moment);
  const hint =
    'Write a date such as March 3 or 2027-03-01T09:00, a length such as +2h, or a time of day such as 09:00.';
  throw usageError('bad_time', `${JSON.stringify(typed.slice(0, 80))} is not a time.`, hint);
}

/**
 * Dates and spelt lengths are also ordinary words, as in "remind me tomorrow to cancel the trip on March 3". They are
 * the sentence's time only if what is to be done comes straight after them.
 */
function isTimeOfSentence(text: string, sentence: string): boolean {
  return [' to ', ' that ', ' about ', ' of ', ', ', ': '].some((leadIn) => sentence.includes(text + leadIn));
}

/** For `words` that are cut from either end of a sentence, such as a reminder. Null if they are not its time. */
export function parseWhenInSentence(words: string, sentence: string, { now }: Present): string | null {
  const text = normalize(words);
  let moment = readCommonForm(text, now, 1);
  if (moment === undefined && isTimeOfSentence(text, normalize(sentence))) moment = readSpeltForm(text, now, 1);
  return isInRange(moment) ? instant(moment) : null;
}
