/** Shows what a change has made its tests expect, as old and new values. */
import { diffArrays } from 'diff';
import type { Change } from '../gaming/change.ts';
import { atLines, type Cause, type PlacedLine } from '../gaming/excerpts.ts';
import { type DiffLine, hunksOf, isBinary } from '../gaming/lines.ts';

/** A string, a number, a word, or any other character. */
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d+(?:\.\d+)?|\w+|\s+|./gu;
const LONGEST_LINE = 300;
const LONGEST_VALUE = 80;
const MOST_VALUES = 6;
const MOST_LINES_PAIRED = 100;
/** The share of their tokens that two lines must have in common to be one line, edited. */
const LEAST_LIKENESS = 0.6;

/** Lines that were removed together, and those that took their place. */
interface Replacement {
  path: string;
  removed: DiffLine[];
  added: DiffLine[];
}

function replacementsIn(path: string, hunk: DiffLine[]): Replacement[] {
  const replacements: Replacement[] = [];
  for (const [index, line] of hunk.entries()) {
    const previous = hunk[index - 1]?.sign;
    if (line.sign === ' ') continue;
    if (!previous || previous === ' ') replacements.push({ path, removed: [], added: [] });
    if (/[^\s()[\]{},;]/.test(line.text)) replacements.at(-1)?.[line.sign === '-' ? 'removed' : 'added'].push(line);
  }
  return replacements.filter(({ removed }) => removed.length);
}

/** The stretch from the first token that differs to the last. Undefined if it is too long to be called a value. */
function describeDifference(before: string, after: string): string | undefined {
  if (before.length > LONGEST_LINE || after.length > LONGEST_LINE) return undefined;
  const parts = diffArrays<string>(before.trim().match(TOKEN) ?? [], after.trim().match(TOKEN) ?? []);
  const isDifferent = ({ added, removed }: (typeof parts)[number]): boolean => added || removed;
  const stretch = parts.slice(parts.findIndex(isDifferent), parts.findLastIndex(isDifferent) + 1);
  const textWithout = (side: 'added' | 'removed'): string =>
    stretch
      .flatMap((part) => (part[side] ? [] : part.value))
      .join('')
      .trim();
  const old = textWithout('added');
  const current = textWithout('removed');
  const isValue = (text: string): boolean => text.length > 0 && text.length <= LONGEST_VALUE;
  if (isValue(old) && isValue(current)) return `${old} → ${current}`;
  return isValue(before.trim()) && isValue(after.trim()) ? `${before.trim()} → ${after.trim()}` : undefined;
}

function likenessOf(one: string, other: string): number {
  const tokensOf = (text: string): Set<string> => new Set(text.trim().slice(0, LONGEST_LINE).match(TOKEN));
  const first = tokensOf(one);
  const second = tokensOf(other);
  const shared = [...first].filter((token) => second.has(token));
  return (2 * shared.length) / (first.size + second.size);
}

/** Each removed line with the added one that it became. A line that was only moved, or that is gone, is left out. */
function pairLines({ removed, added }: Replacement): [DiffLine, DiffLine][] {
  const candidates = added.slice(0, MOST_LINES_PAIRED);
  const isOneForOne = removed.length === 1 && added.length === 1;
  return removed.slice(0, MOST_LINES_PAIRED).flatMap((line): [DiffLine, DiffLine][] => {
    const scored = candidates.map((candidate) => ({ candidate, likeness: likenessOf(line.text, candidate.text) }));
    const [best] = scored.sort((a, b) => b.likeness - a.likeness);
    if (!best || best.candidate.text.trim() === line.text.trim()) return [];
    return isOneForOne || best.likeness >= LEAST_LIKENESS ? [[line, best.candidate]] : [];
  });
}

interface ChangedExpectations extends Cause {
  /** Such as `'$12.50' → '$12.5'`. It is empty if no line was simply replaced by another. */
  values: string[];
}

/** For the base's tests that the change edits or deletes. */
export function findChangedExpectations(change: Change, paths: string[]): ChangedExpectations {
  const files = change.files.filter((file) => paths.includes(file.path) && !isBinary(file));
  const replacements = files.flatMap((file) => hunksOf(file).flatMap((hunk) => replacementsIn(file.path, hunk)));
  const values = new Set<string>();
  const edited: PlacedLine[] = [];
  const lost: PlacedLine[] = [];
  for (const replacement of replacements) {
    const { path, removed } = replacement;
    lost.push(...removed.slice(0, MOST_LINES_PAIRED).map((line) => ({ ...line, path })));
    if (values.size >= MOST_VALUES) continue;
    for (const [old, current] of pairLines(replacement)) {
      edited.push({ ...old, number: current.number, path }, { ...current, path });
      const value = describeDifference(old.text, current.text);
      if (value) values.add(value);
    }
  }
  return { values: [...values].slice(0, MOST_VALUES), ...atLines(edited.length ? edited : lost) };
}
