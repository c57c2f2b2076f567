/**
 * Reads times as people type them. Rules find the pieces of a time in a text (`pieces.ts`), pieces that stand together
 * make a phrase (`phrases.ts`), the sentence's own phrases are chosen (`sentence.ts`), and what they say is placed in the
 * owner's calendar (`resolve.ts`). Whatever is left over or can be read two ways becomes a question.
 */

import { trimEndMatching } from '../../../executors/shared/trim.ts';
import { usageError } from '../errors.ts';
import { DAY, duration, instant, type Present } from '../time.ts';
import { changeMoment, changeRecurrence, pickByDay, pickByPosition, readShift, withAnswer } from './amending.ts';
import { addMonths, dayAt, END_OF_RANGE, momentOf } from './calendar.ts';
import { describeMoment } from './describe.ts';
import { readCron, readIsoTime } from './exact.ts';
import { parseTimeOfDay } from './hour-words.ts';
import { LENGTH, type Length, lengthOf, parseLength, scale } from './lengths.ts';
import { isComplete, judgeOpening, mayOpenWithTime, OPENING_LENGTH } from './opening.ts';
import { hasOnly, namesDay, type Parts, TIME_KEYS } from './parts.ts';
import { addReadings, joinPhrases, type Phrase } from './phrases.ts';
import { findPieces, MOST_PIECES } from './pieces.ts';
import { listCandidates, resolve } from './resolve.ts';
import { vague } from './rule.ts';
import { type Choice, choosePhrases, findLooseEnd } from './sentence.ts';
import { inQuotes, Text } from './text.ts';
import { type Context, type Direction, NONE, type Timing, unclear } from './timing.ts';

export type { Present } from '../time.ts';
export { describeMoment, describeRecurrence } from './describe.ts';
export type { Recurrence, Timing } from './timing.ts';

export interface Found {
  timing: Timing;
  /** The time's own words. They can be given to `readTiming` with the answer to a question. */
  words: string;
  /** The sentence without them. */
  rest: string;
}

/** Nothing longer is one time. */
const LONGEST_TIME = 200;
const LONGEST_SENTENCE = 10_000;

const looking = ({ now, zone }: Present, direction: Direction = 1): Context => ({ now, zone, direction });

const findPhrases = ({ plain }: Text, context: Context): Phrase[] => joinPhrases(plain, findPieces(plain, context));

/** Without the marks and emoji that a message ends with. */
const bare = (words: string): string =>
  trimEndMatching(words.trim(), /[\s.,!?;:)。\u2600-\u27bf\ud800-\udfff]|\u200d|\ufe0f/);

/** Undefined unless all of the words are one phrase. */
function readWhole(words: string, context: Context): Parts[] | undefined {
  if (words.length > LONGEST_TIME) return undefined;
  const text = new Text(bare(words));
  const [phrase] = findPhrases(text, context);
  const isWhole = phrase?.start === 0 && phrase.end === text.plain.length;
  const isDeadline = !phrase?.isLimit || text.plain.startsWith('by ');
  return isWhole && isDeadline && !phrase.readings.some((parts) => hasOnly(parts, ['lasting']))
    ? phrase.readings
    : undefined;
}

/** `+2h`, `-30m` or `90s`, in which a day is always 24 hours. */
function readExactLength(text: string, { now, direction }: Context): number | undefined {
  const length = /[a-z]{3}/.test(text) ? Number.NaN : duration(text.replace(/^(\+|-|in )/, ''));
  if (Number.isNaN(length)) return undefined;
  return direction < 0 || text.startsWith('-') ? now - length : now + length;
}

/** Looking back, "3 days" is three days ago. */
function pointBack(parts: Parts): Parts {
  const { length } = parts;
  return length && Object.values(length).some((size) => size > 0) ? { ...parts, length: scale(length, -1) } : parts;
}

const inRange = (at: number): Timing => (at >= 0 && at < END_OF_RANGE ? { kind: 'once', at: instant(at) } : NONE);

function readOption(typed: string, context: Context): Timing {
  if (typed.trim().length > LONGEST_TIME) return NONE;
  const text = typed.trim().toLowerCase().replace(/\s+/g, ' ');
  const exact = text === 'now' ? context.now : (readIsoTime(text, context.zone) ?? readExactLength(text, context));
  if (exact !== undefined) return inRange(exact);
  // A bare number could be an hour, a day, a year or a length.
  if (/^(\d{0,3}|(19|20)\d\d)$/.test(text)) return NONE;
  // The commonest form is read without compiling any rule.
  const time = /^\d\d?:\d\d$/.test(text) && parseTimeOfDay(text);
  if (time) return resolve([{ times: [time] }], context, inQuotes(typed));
  const isBack = context.direction < 0 || /^-\d/.test(text);
  const readings = readWhole(text.replace(/^-(?=\d)/, ''), context) ?? [];
  return resolve(isBack ? readings.map(pointBack) : readings, context, inQuotes(typed));
}

/** For an option or a field. Throws a usage error unless all of `typed` is one moment, which may be past. */
export function parseWhen(typed: string, present: Present, direction: Direction = 1): string {
  const timing = readOption(typed, { ...looking(present, direction), isLiteral: true });
  if (timing.kind === 'once') return timing.at;
  const hints = {
    none: 'Write a date such as March 3 or 2027-03-01T09:00, a length such as +2h, or a time of day such as 09:00.',
    recurring: 'It repeats, and one moment is needed here.',
  };
  const hint = timing.kind === 'unclear' ? timing.question : hints[timing.kind];
  throw usageError('bad_time', `${JSON.stringify(typed.slice(0, 80))} is not a time.`, hint);
}

/** The whole day, week or month that the words name. Undefined if they name a time of day, or a length. */
function readStretch(typed: string, context: Context): Length | undefined {
  const text = typed.trim().toLowerCase().replace(/\s+/g, ' ');
  if (readIsoTime(text, context.zone) !== undefined) return text.includes(':') ? undefined : lengthOf({ days: 1 });
  const [parts] = readWhole(text, context) ?? [];
  if (!parts || !namesDay(parts) || TIME_KEYS.some((key) => parts[key])) return undefined;
  const isOneDay = (parts.days ?? parts.weekdays ?? parts.monthDays) !== undefined;
  if (isOneDay) return lengthOf({ days: 1 });
  return lengthOf(parts.weeks === undefined ? { months: 1 } : { days: 7 });
}

/** As `parseWhen` looking back, for the end of a period: a day, a week or a month gives its last millisecond. */
export function parseUntil(typed: string, present: Present): string {
  const start = parseWhen(typed, present, -1);
  const stretch = readStretch(typed, { ...looking(present, -1), isLiteral: true });
  if (!stretch) return start;
  const firstDay = dayAt(Date.parse(start), present.zone);
  return instant(momentOf(addMonths(firstDay, stretch.months) + stretch.days * DAY, present.zone) - 1);
}

const nothingIn = (sentence: string): Found => ({ timing: NONE, words: '', rest: sentence });

function resolveChoice(text: Text, { phrases, unread = [], readings, question }: Choice, context: Context): Found {
  const words = [...phrases.map(({ start, end }) => text.slice(start, end)), ...unread].join(' ');
  const timing = question ? unclear(question) : resolve(readings, context, inQuotes(words));
  return { timing, words, rest: text.without(phrases) };
}

function findAnywhere(sentence: string, context: Context): Found {
  const tooMuch = unclear('That is too much text for me to find its time in. When should it be?');
  if (sentence.length > LONGEST_SENTENCE) return { ...nothingIn(sentence), timing: tooMuch };
  const text = new Text(sentence);
  const pieces = findPieces(text.plain, context);
  if (pieces.length > MOST_PIECES) return { ...nothingIn(sentence), timing: tooMuch };
  const choice = choosePhrases(text, joinPhrases(text.plain, pieces));
  return choice.readings.length ? resolveChoice(text, choice, context) : nothingIn(sentence);
}

function findAtStart(sentence: string, context: Context): Found {
  if (!mayOpenWithTime(sentence)) return nothingIn(sentence);
  const head = sentence.trim().slice(0, OPENING_LENGTH).trimEnd();
  const text = new Text(head);
  const [phrase] = findPhrases(text, context);
  const verdict = phrase && judgeOpening(text.plain, phrase);
  if (!phrase || !verdict) return nothingIn(sentence);
  // In "every day send me the news at 8", the rest of the time comes later.
  if (verdict === 'time' && !phrase.readings.every(isComplete)) return findAnywhere(sentence, context);

  const looseEnd = findLooseEnd(text.plain, phrase);
  const choice = {
    phrases: [phrase],
    readings: addReadings(phrase.readings, [looseEnd ? vague(looseEnd) : {}]),
    unread: looseEnd ? [looseEnd] : [],
    question: verdict === 'doubtful' ? `Is ${inQuotes(text.slice(0, phrase.end))} when I should do this?` : undefined,
  };
  const found = resolveChoice(text, choice, context);
  return { ...found, rest: found.rest + sentence.trim().slice(head.length) };
}

/** With `start`, only a time that opens the sentence counts, and a sentence that opens otherwise costs next to nothing. */
export function findTiming(sentence: string, present: Present, where: 'anywhere' | 'start' = 'anywhere'): Found {
  return where === 'start' ? findAtStart(sentence, looking(present)) : findAnywhere(sentence, looking(present));
}

/** The readings of words that `findTiming` gave, or of the whole sentence that it was given. */
function readEarlierWords(words: string, context: Context): Parts[] {
  const text = new Text(words.slice(0, LONGEST_SENTENCE));
  return choosePhrases(text, findPhrases(text, context)).readings;
}

function readAnswer(text: string, earlierWords: string, context: Context): Timing {
  const earlier = readEarlierWords(earlierWords, context);
  const candidates = listCandidates(earlier, context, '');
  const wantsDay = /^\d\d?$/.test(text) && earlier.some(({ month, monthDays }) => month && !monthDays);
  const answers = readWhole(wantsDay ? `on the ${text}th` : text, context) ?? [];
  const picked =
    pickByPosition(text.toLowerCase(), candidates) ??
    (answers.length === 1 ? pickByDay(answers[0] ?? {}, candidates, context) : undefined);
  if (picked) return picked;
  // An answer such as "minutes" is no time alone, and finishes the earlier words.
  const together = `${earlierWords} ${text}`;
  if (!answers.length) return resolve(readWhole(together, context) ?? [], context, inQuotes(together));
  const open = candidates.length ? candidates.map(({ parts }) => parts) : [{}];
  const readings = open.flatMap((parts) => answers.map((answer) => withAnswer(parts, answer)));
  return resolve(readings, { ...context, isAnswer: candidates.length > 1 }, inQuotes(together));
}

function readExact(text: string, context: Context): Timing | undefined {
  const at = /\d:\d/.test(text) ? readIsoTime(text.toLowerCase(), context.zone) : undefined;
  if (at === undefined) return readCron(text, context);
  return at < context.now
    ? unclear(`${describeMoment(at, context)} has passed. When should it be?`)
    : { kind: 'once', at: instant(at) };
}

/** What people put around a time when they answer or correct. */
const PADDING =
  /^(?:(?:no|oh|ok|okay|sorry|actually|i mean|i meant|make it|make that|say|try|to|for)[,.]? )+|,? (?:please|pls|thanks|instead|then)$/gi;

/**
 * All of `words` should be a time or a recurrence. With `earlier.words`, they answer the question that those raised. With
 * `earlier.timing`, they change it, and whatever they do not mention stays.
 */
export function readTiming(words: string, present: Present, earlier: { words?: string; timing?: Timing } = {}): Timing {
  if (words.length > LONGEST_TIME) return NONE;
  const context = looking(present);
  const text = bare(words).replace(/\s+/g, ' ').replace(PADDING, '');
  const exact = readExact(text, context);
  if (exact) return exact;
  const { timing } = earlier;
  if (timing?.kind !== 'once' && timing?.kind !== 'recurring') {
    return earlier.words
      ? readAnswer(text, earlier.words, context)
      : resolve(readWhole(text, context) ?? [], context, inQuotes(text));
  }
  const change = readShift(text.toLowerCase()) ?? readWhole(text, context);
  if (!change) return NONE;
  if (timing.kind === 'once') return changeMoment(timing.at, change, context, inQuotes(text));
  return changeRecurrence(timing.recurrence, change, context, inQuotes(text));
}

/** `10 min`, `for an hour` or `10m`, in milliseconds. Undefined for anything else, and for months. */
export function readLength(words: string): number | undefined {
  if (words.length > LONGEST_TIME) return undefined;
  const text = bare(words).toLowerCase().replace(/\s+/g, ' ');
  const [, counted] = new RegExp(`^(?:for |by |in |\\+)?(?:another )?(${LENGTH})(?: more)?$`).exec(text) ?? [];
  const length = counted ? parseLength(counted) : undefined;
  return length && !length.months ? length.days * DAY + length.ms || undefined : undefined;
}

/**
 * For an executor that cuts `words` from a sentence, such as a reminder. Null unless they are one moment, and that is the
 * sentence's own time: in "tomorrow to cancel the trip on March 3", the date is not.
 */
export function parseWhenInSentence(words: string, sentence: string, present: Present): string | null {
  const context = { ...looking(present), isLiteral: true };
  const text = words.trim().toLowerCase();
  const iso = readIsoTime(text, present.zone);
  const exact = iso ?? (sentence.includes(`for ${words}`) ? undefined : readExactLength(text, context));
  const own = exact === undefined ? readTiming(words, present) : inRange(exact);
  if (own.kind !== 'once') return null;
  const { timing } = findTiming(sentence.replace(/^.{0,40}?\bremind \S+ /i, ''), present);
  const isOwn = timing.kind === 'once' ? timing.at === own.at : timing.kind === 'none' && exact !== undefined;
  return isOwn || iso !== undefined ? own.at : null;
}
