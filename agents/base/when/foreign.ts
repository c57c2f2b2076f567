/** Finds the times in a text that is not English, with chrono's parser for its language. */

import { DAY, HOUR, MINUTE } from '../time.ts';
import { dayAt, fieldsOf } from './calendar.ts';
import { type ChronoResult, loadChrono, REFERENCE } from './chrono.ts';
import { parseTimeOfDay } from './hour-words.ts';
import { LANGUAGES, type Language } from './languages.ts';
import { lengthOf, scale } from './lengths.ts';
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

export const hasForeignTime = (text: string): boolean => LANGUAGES.some((language) => speaksOfTime(text, language));

/** What the table of languages adds to chrono. */
function readOwnPhrases(text: string, language: Language): Piece[] {
  return Object.entries(language.phrases ?? {}).flatMap(([list, parts]) =>
    findAll(text, list, language).map((match) => pieceAt(match, parts)),
  );
}

function readOwnHours(text: string, language: Language): Piece[] {
  if (!language.at) return [];
  return findAll(text, `${language.at} ?(\\d\\d?(?:[:.h]\\d\\d)?)(?:h| horas)?`, language).map((match) => {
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

function readWithChrono(text: string, { code }: Language, { now, zone }: Context): Piece[] {
  const { casual } = loadChrono(code);
  const today = dayAt(now, zone);
  const { year, month, day } = fieldsOf(today);
  return casual.parse(text, new Date(year, month - 1, day, 12)).map((result) => {
    const [fromReference] = casual.parse(result.text, new Date(...REFERENCE));
    const isFromNow = fromReference?.start.get('second') === REFERENCE[5] && fromReference.start.isCertain('hour');
    const length = isFromNow ? lengthOf({ ms: wallTimeOf(fromReference) - Date.UTC(...REFERENCE) }) : undefined;
    const parts = length ? { length } : { ...dayOf(result, today), ...timeOf(result) };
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
  const languages = LANGUAGES.filter((language) => speaksOfTime(text, language));
  const attempts = languages.map((language) => readLanguage(text, language, context));
  const sizeOf = (pieces: Piece[]): number => pieces.reduce((sum, { start, end }) => sum + end - start, 0);
  const [best] = attempts.toSorted((one, other) => sizeOf(other.read) - sizeOf(one.read));
  if (!best) return [];
  // Languages share words such as "morgen", so a recurrence in any of them counts.
  const repeats = attempts.flatMap(({ leftovers }) => leftovers.filter(({ readings }) => readings[0]?.repeats));
  return [...best.read, ...best.leftovers, ...repeats];
}
