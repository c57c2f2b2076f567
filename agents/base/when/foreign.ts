/** Finds the times in a text that is not English, with chrono's parser for its language. */

import type { Chrono } from 'chrono-node/en';
import { DAY, HOUR, MINUTE } from '../time.ts';
import { dayAt, fieldsOf } from './calendar.ts';
import { type ChronoResult, loadChrono, REFERENCE } from './chrono.ts';
import { parseTimeOfDay, zoneNamed } from './hour-words.ts';
import { LANGUAGES, type Language } from './languages.ts';
import { type Length, lengthOf, scale } from './lengths.ts';
import type { DayPart, Parts } from './parts.ts';
import { type Piece, vague } from './rule.ts';
import type { Context } from './timing.ts';

/** A longer text is not given to chrono, and the words of time in it get a question. */
const LONGEST_TEXT = 500;

/** Latin, Cyrillic and Arabic. */
const LETTER = '[\\wÀ-ɏḀ-ỿЀ-ӿؠ-ٟ]';

function findAll(text: string, list: string, { isUnspaced }: Language): RegExpExecArray[] {
  const source = list.replace(/\*/g, `${LETTER}*`).replaceAll('\\S+', '\\S{1,20}');
  const pattern = isUnspaced ? source : `(?<!${LETTER})(?:${source})(?!${LETTER})`;
  return [...text.matchAll(new RegExp(pattern.replaceAll('\\d+', '\\d{1,4}'), 'g'))];
}

const pieceAt = (match: RegExpExecArray, parts: Parts): Piece => ({
  start: match.index,
  end: match.index + match[0].length,
  readings: [parts],
});

const overlaps = (one: Piece, other: Piece): boolean => one.start < other.end && other.start < one.end;

const speaksOfTime = (text: string, language: Language): boolean =>
  findAll(text, `${language.cues}|${language.repeats}`, language).length > 0;

/** A plain ASCII word is first looked for in each language's lists, which saves compiling them for most English. */
export function opensWithForeignTime(text: string): boolean {
  const [stem = ''] = /^[a-z]{1,3}(?=[a-z]*(?:[ ,']|$))/.exec(text) ?? [];
  const possible = LANGUAGES.filter(({ cues, repeats, glue }) =>
    [cues, repeats, glue].some((list) => list.includes(stem)),
  );
  return possible.some((language) => speaksOfTime(text, language));
}

/** What the table of languages adds to chrono. */
function readOwnPhrases(text: string, language: Language): Piece[] {
  return Object.entries(language.phrases ?? {}).flatMap(([list, parts]) =>
    findAll(text, list, language).map((match) => pieceAt(match, parts)),
  );
}

function readOwnHours(text: string, language: Language): Piece[] {
  if (!language.at) return [];
  return findAll(text, `${language.at} ?(\\d\\d?(?:[:.h]\\d\\d)?(?: ?[ap]m)?)(?:h| horas)?`, language).map((match) => {
    const time = parseTimeOfDay(match[1] ?? '');
    return pieceAt(match, time ? { times: [time] } : vague(match[0]));
  });
}

function readOwnLengths(text: string, language: Language): Piece[] {
  if (!language.lengths) return [];
  const [pattern, ...units] = language.lengths;
  const sizes = [{ ms: MINUTE }, { ms: HOUR }, { days: 1 }].map(lengthOf);
  return findAll(text, pattern, language).flatMap((match) => {
    const size = sizes[units.findIndex((unit) => match[2]?.startsWith(unit))];
    return size ? pieceAt(match, { length: scale(size, Number(match[1])) }) : [];
  });
}

function wallTimeOf({ start }: ChronoResult): number {
  const [year = 0, month = 0, ...rest] = (['year', 'month', 'day', 'hour', 'minute', 'second'] as const).map((name) =>
    Number(start.get(name)),
  );
  return Date.UTC(year, month - 1, ...rest);
}

function dayPartAt(hour: number): DayPart {
  if (hour < 12) return 'morning';
  if (hour < 17) return 'afternoon';
  return hour < 22 ? 'evening' : 'night';
}

function timeOf(result: ChronoResult): Parts {
  const { start, text } = result;
  const { hour, minute } = fieldsOf(wallTimeOf(result));
  const isNamed =
    [...result.tags()].some((tag) => /\/(noon|midnight)$/.test(tag)) || (hour === 0 && !start.isCertain('hour'));
  if (!start.isCertain('hour') && !isNamed) return hour === 12 ? {} : { dayPart: dayPartAt(hour) };
  const isFixed =
    isNamed || start.isCertain('meridiem') || /\b0\d[:.h]/.test(text) || result.tags().has('casualReference/morning');
  return { times: [{ hour, minute, isPadded: isFixed }] };
}

function dayOf(result: ChronoResult, today: number): Parts {
  const { start } = result;
  const wall = wallTimeOf(result);
  const { month, day, weekday } = fieldsOf(wall);
  const days = Math.floor((wall - today) / DAY);
  if (start.isCertain('year') || (start.isCertain('day') && !start.isCertain('month'))) {
    return start.isCertain('day') ? { days } : vague(result.text);
  }
  const weekdays = start.isCertain('weekday') ? [Number(start.get('weekday'))] : undefined;
  if (start.isCertain('month')) return { month, monthDays: start.isCertain('day') ? [day] : undefined, weekdays };
  if (!weekdays) return {};
  // Further off than the coming one, it had a word such as "next week" with it.
  return days > 6 ? { days } : { weekdays: [weekday] };
}

function zoneOf({ start, text }: ChronoResult): Parts {
  if (!start.isCertain('timezoneOffset')) return {};
  const zone = zoneNamed(/[a-z]*$/.exec(text)?.[0] ?? '');
  return zone ? { zone } : vague(text);
}

/** Hours or minutes from now. Such words are told from a time of day by moving with the present. */
function readLengthFromNow(words: string, parser: Chrono): Length | undefined {
  const [year, month, day, hour] = REFERENCE;
  const [first, second] = [hour, hour + 1].map((each) => parser.parse(words, new Date(year, month, day, each))[0]);
  if (!first?.start.isCertain('hour') || !second || wallTimeOf(second) - wallTimeOf(first) !== HOUR) return undefined;
  return lengthOf({ ms: wallTimeOf(first) - Date.UTC(...REFERENCE) });
}

function readWithChrono(text: string, { code }: Language, { now, zone }: Context): Piece[] {
  const { casual } = loadChrono(code);
  const today = dayAt(now, zone);
  const { year, month, day } = fieldsOf(today);
  return casual.parse(text, new Date(year, month - 1, day, 12)).map((result) => {
    const length = readLengthFromNow(result.text, casual);
    const parts = length ? { length } : { ...dayOf(result, today), ...timeOf(result), ...zoneOf(result) };
    const start = result.index + result.text.search(/\S/);
    return { start, end: start + result.text.trim().length, readings: [result.end ? vague(result.text) : parts] };
  });
}

/** chrono takes short words for weekdays, such as the German "so", even at the start of a longer word. */
function isWholeTime(text: string, { start, end }: Piece, { isUnspaced }: Language): boolean {
  const isShortWord = /^[a-zÀ-ɏ]{1,3}\.?,?$/.test(text.slice(start, end)) && text.slice(start, end) !== 'hoy';
  const endsWithinWord = new RegExp(`^${LETTER}{2}`).test(text.slice(end - 1, end + 1));
  return isUnspaced || !(isShortWord || endsWithinWord);
}

function withGlue(text: string, piece: Piece, { glue, isUnspaced }: Language): Piece {
  if (isUnspaced)
    return { ...piece, end: piece.end + (new RegExp(`^(?:${glue})`).exec(text.slice(piece.end))?.[0].length ?? 0) };
  const before = new RegExp(`(?<!${LETTER})(?:${glue}) $`).exec(text.slice(0, piece.start));
  return { ...piece, start: before?.index ?? piece.start };
}

/** The words of time that were not read. */
function findLeftovers(text: string, read: Piece[], language: Language): Piece[] {
  const find = (list: string, more?: Parts): Piece[] =>
    findAll(text, list, language).map((match) => pieceAt(match, { ...vague(match[0]), ...more }));
  const isUnread = (piece: Piece): boolean => !read.some((other) => overlaps(piece, other));
  const isWithin = (distance: number, piece: Piece): boolean =>
    read.some((other) => overlaps({ ...piece, start: piece.start - distance, end: piece.end + distance }, other));
  const modifiers = [
    ...find(`${language.modifiers}|\\d+`).filter((piece) => isWithin(2, piece)),
    ...find(`(?:${language.modifiers}|${language.glue}) \\d+`).filter((piece) => isWithin(6, piece)),
  ];
  return [...find(language.repeats, { repeats: true }), ...[...find(language.cues), ...modifiers].filter(isUnread)];
}

function readLanguage(text: string, language: Language, context: Context): { read: Piece[]; leftovers: Piece[] } {
  if (text.length > LONGEST_TEXT) return { read: [], leftovers: findLeftovers(text, [], language) };
  const own = [readOwnPhrases, readOwnHours, readOwnLengths].flatMap((read) => read(text, language));
  let rest = text;
  for (const { start, end } of own) rest = rest.slice(0, start) + '|'.repeat(end - start) + rest.slice(end);
  const byChrono = readWithChrono(rest, language, context).filter((piece) => isWholeTime(text, piece, language));
  const read = [...own, ...byChrono].map((piece) => withGlue(text, piece, language));
  return { read, leftovers: findLeftovers(text, read, language) };
}

/** Of the languages that the text has cues of, the one that reads most of it is used. Pieces may overlap. */
export function findForeignPieces(text: string, context: Context): Piece[] {
  const languages = LANGUAGES.filter((language) => language.script?.test(text) || speaksOfTime(text, language));
  const attempts = languages.map((language) => readLanguage(text, language, context));
  const sizeOf = (pieces: Piece[]): number => pieces.reduce((sum, { start, end }) => sum + end - start, 0);
  const [best] = attempts.toSorted((one, other) => sizeOf(other.read) - sizeOf(one.read));
  if (!best) return [];
  // Languages share words such as "morgen", so a recurrence in any of them counts.
  const repeats = attempts.flatMap(({ leftovers }) => leftovers.filter(({ readings }) => readings[0]?.repeats));
  return [...best.read, ...best.leftovers, ...repeats];
}
