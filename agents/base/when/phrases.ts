/** Joins the pieces that stand together, such as "every weekday", "at 8" and "until March 3", into one phrase. */

import { combine, hasOnly, namesDay, overlay, type Parts } from './parts.ts';
import { BOUNDARY, type Piece, vague } from './rule.ts';
import type { Span } from './text.ts';

export interface Phrase extends Span {
  /** More than one if the words can be read in several ways. */
  readings: Parts[];
  /** It is only a time to keep before or after, as in "by Friday". */
  isLimit: boolean;
}

const MOST_READINGS = 4;

/** What may stand between the pieces of one phrase. */
const JOINT = /^[ ,.(/]{0,3}(?:(?:and|&|or|on|at|-) )?$/;

const areJoined = (text: string, first: Span | undefined, second: Span | undefined): boolean => {
  if (!first || !second) return false;
  const between = text.slice(first.end, second.start);
  return between.length < 8 && JOINT.test(between) && between !== '. ';
};

/** Whether the piece is a time where it stands. `previous` is the last piece that was. */
function isTime(text: string, piece: Piece, previous: Piece | undefined, [next, afterNext]: Piece[]): boolean {
  const follows = areJoined(text, previous, piece);
  const leads = areJoined(text, piece, next) && (!next?.role || areJoined(text, next, afterNext));
  if (piece.role) return leads && (follows || !next?.needs);
  if (!piece.needs || follows) return true;
  if (piece.start === 0) return leads || new RegExp(`^(?!\\. )${BOUNDARY}`).test(text.slice(piece.end, piece.end + 10));
  return piece.needs === 'company' && leads && next?.needs !== 'leader';
}

/** Each reading so far with each of the next piece. After "or", or where they disagree, both are kept. */
export function addReadings(readings: Parts[], more: Parts[], isChoice = false): Parts[] {
  const results = readings.flatMap((first) =>
    more.flatMap((second) => {
      const both = isChoice ? undefined : combine(first, second);
      return both ? [both] : [first, overlay(first, second)];
    }),
  );
  return results.slice(0, MOST_READINGS);
}

/** "Mondays at 9 and Fridays at 5" is two schedules, and not both hours on both days. */
function pairsDaysWithHours(pieces: Piece[]): boolean {
  const kinds = pieces.map(({ readings: [parts = {}] }) => (namesDay(parts) ? 'd' : parts.times && 'h'));
  return /d+h+d+h|h+d+h+d/.test(kinds.join(''));
}

function readPlainly(text: string, pieces: Piece[]): Parts[] {
  if (pairsDaysWithHours(pieces)) {
    const repeats = pieces.some(({ readings }) => readings[0]?.repeats) || undefined;
    return [{ repeats, isSeveral: true }];
  }
  let readings: Parts[] = [{}];
  for (const [index, piece] of pieces.entries()) {
    const between = text.slice(pieces[index - 1]?.end ?? piece.start, piece.start);
    readings = addReadings(readings, piece.readings, /\bor\b/.test(between));
  }
  return readings;
}

/** Splits before each piece for which `isStart` holds. */
function splitBefore(pieces: Piece[], isStart: (piece: Piece, previous: Piece) => boolean): Piece[][] {
  const groups: Piece[][] = [];
  for (const piece of pieces) {
    const group = groups.at(-1);
    const previous = group?.at(-1);
    if (group && previous && !isStart(piece, previous)) group.push(piece);
    else groups.push([piece]);
  }
  return groups;
}

/** In "daily except Sunday at 8" and "from Monday every day", the last words are not part of the clause. */
function endsClause({ readings: [parts = {}] }: Piece, role: Piece['role']): boolean {
  if (parts.every || parts.lasting) return true;
  if (role === 'except') return Boolean(parts.times ?? parts.dayPart);
  return Boolean(parts.repeats);
}

function readClause(text: string, [first, ...others]: Piece[]): Parts[] {
  if (!first) return [{}];
  const { role } = first;
  if (!role) return readPlainly(text, [first, ...others]);
  const end = others.findIndex((piece) => endsClause(piece, role));
  const own = end < 0 ? others : others.slice(0, end);
  const words = text.slice(first.start, (own.at(-1) ?? first).end);
  const readings = readPlainly(text, own).map((parts) =>
    role === 'limit' || !own.length ? vague(words) : { [role]: parts },
  );
  return addReadings(readings, readPlainly(text, others.slice(own.length)));
}

function readPhrase(text: string, pieces: Piece[]): Phrase {
  const clauses = splitBefore(pieces, ({ role }) => role !== undefined);
  const isLimit = clauses.length === 1 && pieces[0]?.role === 'limit';
  let readings: Parts[] = [{}];
  for (const clause of clauses) readings = addReadings(readings, readClause(text, isLimit ? clause.slice(1) : clause));
  const start = pieces[0]?.start ?? 0;
  const end = Math.max(...pieces.map((piece) => piece.end));
  // "An hour before" has to be before a time, and not before "the flight".
  const isAdrift = readings.some((parts) => hasOnly(parts, ['shift', 'vague']) && parts.shift);
  return { start, end, readings: isAdrift ? [vague(text.slice(start, end))] : readings, isLimit };
}

const isLasting = ({ readings }: Piece): boolean => readings.some(({ lasting }) => lasting);

/** "For an hour" is how long the task takes, unless it follows a recurrence. */
function splitOffLasting(pieces: Piece[]): Piece[][] {
  const repeatsAt = pieces.findIndex(({ readings }) => readings.some(({ repeats }) => repeats));
  const isApart = (piece: Piece): boolean =>
    isLasting(piece) && (repeatsAt < 0 || !outlastsPeriod(piece.readings[0] ?? {}, readPlainly('', pieces)[0] ?? {}));
  return splitBefore(pieces, (piece, previous) => isApart(piece) || isApart(previous));
}

/** "Every day for 20 minutes" does not end after 20 minutes. */
export const outlastsPeriod = ({ lasting }: Parts, { every }: Parts): boolean =>
  Boolean(lasting && (lasting.days || lasting.months || lasting.ms > (every?.ms || Number.POSITIVE_INFINITY)));

export function joinPhrases(text: string, found: Piece[]): Phrase[] {
  const pieces: Piece[] = [];
  for (const [index, piece] of found.entries()) {
    if (isTime(text, piece, pieces.at(-1), found.slice(index + 1, index + 3))) pieces.push(piece);
  }
  const groups = splitBefore(pieces, (piece, previous) => !areJoined(text, previous, piece)).flatMap(splitOffLasting);
  const phrases = groups.map((group) => readPhrase(text, group));
  return phrases.filter(({ readings }) => !readings.every((parts) => hasOnly(parts, [])));
}
