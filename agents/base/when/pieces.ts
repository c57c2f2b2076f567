/** Finds each few words that say something about a time. */

import { rulesForDays } from './day-words.ts';
import { findForeignPieces } from './foreign.ts';
import { rulesForHours } from './hour-words.ts';
import { rulesForRepeats, rulesForVagueness } from './repeat-words.ts';
import type { Piece, Rule } from './rule.ts';
import type { Context } from './timing.ts';

/** A time does not begin or end inside a word, a number, a price or a file's name. */
const STARTS = /(?<![\wÀ-ɏ#$£€'+]|\w[-.]|\d[:,/]|(?<!day|mon|tue|wed|thu|fri|sat|sun)\/)[\w@~+]/g;
const END = '(?![\\wÀ-ɏ%]|[.:,]\\d|-\\w|\\.[a-z]{2,4}\\b|/(?!mon|tue|wed|thu|fri|sat|sun)\\w)';

/** No sentence has more. It bounds the work that chrono is given. */
export const MOST_PIECES = 40;

let compiled: (Rule & { expression: RegExp })[] | undefined;

function englishRules(): NonNullable<typeof compiled> {
  compiled ??= [...rulesForDays(), ...rulesForHours(), ...rulesForRepeats(), ...rulesForVagueness()].map((rule) => ({
    ...rule,
    expression: new RegExp(`(?:${rule.pattern})${END}`, 'y'),
  }));
  return compiled;
}

/** The longest match wins, and of those the earliest rule. */
function pieceAt(text: string, start: number): Piece | undefined {
  const matches = englishRules().flatMap((rule) => {
    rule.expression.lastIndex = start;
    const match = rule.expression.exec(text);
    return match ? [{ rule, match }] : [];
  });
  matches.sort(
    (one, other) => other.match[0].length - one.match[0].length || Number(!other.rule.needs) - Number(!one.rule.needs),
  );
  for (const { rule, match } of matches) {
    const [words, ...groups] = match;
    const reading = rule.read(words, ...groups);
    if (reading)
      return { start, end: start + words.length, readings: [reading].flat(), needs: rule.needs, role: rule.role };
  }
  return undefined;
}

function findEnglishPieces(text: string): Piece[] {
  const pieces: Piece[] = [];
  let sure = 0;
  for (const { index } of text.matchAll(STARTS)) {
    const piece = index >= (pieces.at(-1)?.end ?? 0) ? pieceAt(text, index) : undefined;
    if (!piece) continue;
    pieces.push(piece);
    if (!piece.needs && !piece.role) sure++;
    if (sure > MOST_PIECES) break;
  }
  return pieces;
}

/** In order of their starts. */
export function findPieces(text: string, context: Context): Piece[] {
  const english = findEnglishPieces(text);
  const foreign = findForeignPieces(text, context).slice(0, MOST_PIECES + 1);
  if (!foreign.length) return english;
  const isApart = (piece: Piece): boolean =>
    foreign.every(({ start, end }) => piece.end <= start || end <= piece.start);
  const sure = english.filter((piece) => !piece.needs && !piece.role && isApart(piece));
  return [...foreign, ...sure].sort((one, other) => one.start - other.start);
}
