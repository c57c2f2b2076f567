/** Finds each few words that say something about a time. */

import { rulesForDays } from './day-words.ts';
import { findForeignPieces } from './foreign.ts';
import { rulesForHours } from './hour-words.ts';
import { LENGTH, mayHaveLength } from './lengths.ts';
import { rulesForRepeats, rulesForVagueness } from './repeat-words.ts';
import type { Piece, Rule } from './rule.ts';
import type { Context } from './timing.ts';

/** A time does not begin or end inside a word, a number, a price or a file's name. */
const STARTS = /(?<![\wÀ-ɏ#$£€'+]|\w[-.]|\d[:,/]|(?<!day|mon|tue|wed|thu|fri|sat|sun)\/)[\w@~+]/g;
const END = '(?![\\wÀ-ɏ%]|[.:,]\\d|-\\w|\\.[a-z]{2,4}\\b|/(?!mon|tue|wed|thu|fri|sat|sun)\\w)';

/** No sentence has more. It bounds the work that chrono is given. */
export const MOST_PIECES = 100;

type CompiledRule = Rule & { expression: RegExp };

let compiled: CompiledRule[] | undefined;

function rulesFor(text: string): CompiledRule[] {
  compiled ??= [...rulesForDays(), ...rulesForHours(), ...rulesForRepeats(), ...rulesForVagueness()].map((rule) => ({
    ...rule,
    expression: new RegExp(`(?:${rule.pattern})${END}`, 'y'),
  }));
  return mayHaveLength(text) ? compiled : compiled.filter(({ pattern }) => !pattern.includes(LENGTH));
}

/** The longest match wins, and of those the earliest rule. */
function pieceAt(text: string, start: number, rules: CompiledRule[]): Piece | undefined {
  const matches = rules.flatMap((rule) => {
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
  const rules = rulesFor(text);
  const pieces: Piece[] = [];
  for (const { index } of text.matchAll(STARTS)) {
    const piece = index >= (pieces.at(-1)?.end ?? 0) ? pieceAt(text, index, rules) : undefined;
    if (!piece) continue;
    pieces.push(piece);
    if (pieces.length > MOST_PIECES) break;
  }
  return pieces;
}

/** In order of their starts. */
export function findPieces(text: string, context: Context): Piece[] {
  const english = findEnglishPieces(text);
  const unread = english.map(({ end }, index) => text.slice(end, english[index + 1]?.start));
  if (english[0]?.start === 0 && !unread.join('').trim()) return english;
  const foreign = findForeignPieces(text, context).slice(0, MOST_PIECES + 1);
  if (!foreign.length) return english;
  const isApart = (piece: Piece): boolean =>
    foreign.every(({ start, end }) => piece.end <= start || end <= piece.start);
  const sure = english.filter((piece) => !piece.needs && !piece.role && isApart(piece));
  return [...foreign, ...sure].sort((one, other) => one.start - other.start);
}
