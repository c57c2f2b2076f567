/** A file's hunks as the rows that are drawn, and the row to which a check or a comment belongs. */

import type { Check } from '../../../../schemas/generated/types.ts';
import type { FileDiff, Hunk, LineComment } from '../../../../schemas/review.ts';

export type Place = NonNullable<Check['places']>[number];

/** Unchanged lines that a patch leaves out. */
export interface HiddenLines {
  /** The file after the change. */
  blob: string;
  oldStart: number;
  newStart: number;
  /** Undefined if they run to the end of the file. */
  count?: number;
  /** A line next to them, by which a file whose lines are numbered otherwise is noticed. */
  neighbour: Row;
}

export interface Row {
  kind: 'add' | 'remove' | 'same' | 'hunk' | 'remark';
  text: string;
  oldLine?: number;
  newLine?: number;
  /** In a line that was edited, where the part that differs starts and ends. */
  edit?: [number, number];
  /** For a `hunk` row, the lines that it stands for, if they can be had. */
  hidden?: HiddenLines;
}

const KINDS: Record<string, Row['kind']> = { '+': 'add', '-': 'remove', '\\': 'remark' };

/** A stretch is marked in whole words, and never from the middle of a surrogate pair. */
const isInWord = (character = ''): boolean => /[\p{L}\p{N}\p{M}\p{Cs}_]/u.test(character);

function markEdit(before: Row, after: Row): void {
  const shortest = Math.min(before.text.length, after.text.length);
  let start = 0;
  while (start < shortest && before.text[start] === after.text[start]) start++;
  while (start > 0 && isInWord(before.text[start - 1])) start--;
  let tail = 0;
  while (tail < shortest - start && before.text.at(-1 - tail) === after.text.at(-1 - tail)) tail++;
  while (tail > 0 && isInWord(before.text.at(-tail))) tail--;
  // Lines with little in common are two lines, and not one that was edited.
  if (start + tail < shortest / 3) return;
  for (const row of [before, after]) row.edit = [start, row.text.length - tail];
}

/** Pairs each run of removed lines with the added lines after it, if there are as many. */
function markEdits(rows: Row[]): void {
  const signs = rows.map(({ kind }) => (kind === 'add' || kind === 'remove' ? kind[0] : ' ')).join('');
  for (const { index, 1: removed = '', 2: added = '' } of signs.matchAll(/(r+)(a*)/g)) {
    if (removed.length !== added.length) continue;
    for (const [offset, before] of rows.slice(index, index + removed.length).entries()) {
      const after = rows[index + removed.length + offset];
      if (after) markEdit(before, after);
    }
  }
}

function rowsOfHunk({ old_start, new_start, lines }: Hunk): Row[] {
  const rows: Row[] = [];
  let oldLine = old_start;
  let newLine = new_start;
  for (const line of lines) {
    const row: Row = { kind: KINDS[line.charAt(0)] ?? 'same', text: line.slice(1) };
    if (row.kind === 'remove' || row.kind === 'same') row.oldLine = oldLine++;
    if (row.kind === 'add' || row.kind === 'same') row.newLine = newLine++;
    rows.push(row);
  }
  markEdits(rows);
  return rows;
}

/** As many as git gives on each side of a change, where the file has them. */
const CONTEXT_LINES = 3;

/** The lines after the row `last`, or from the top, and before the row `next`, or to the end. */
function hiddenBetween({ kind, new_blob }: FileDiff, last?: Row, next?: Row): HiddenLines | undefined {
  const neighbour = next ?? last;
  if (kind !== 'text' || !new_blob || !neighbour?.newLine) return undefined;
  const oldStart = (last?.oldLine ?? 0) + 1;
  const newStart = (last?.newLine ?? 0) + 1;
  return { blob: new_blob, oldStart, newStart, count: next && neighbour.newLine - newStart, neighbour };
}

function rowsOfFile(file: FileDiff): Row[] {
  const rows: Row[] = [];
  for (const hunk of file.hunks ?? []) {
    const own = rowsOfHunk(hunk);
    if (hunk.old_start > 1 || hunk.new_start > 1)
      rows.push({ kind: 'hunk', text: hunk.heading, hidden: hiddenBetween(file, rows.at(-1), own[0]) });
    for (const row of own) rows.push(row);
  }
  const mayGoOn = rows.length > 0 && rows.slice(-CONTEXT_LINES).every(({ kind }) => kind === 'same');
  const hidden = mayGoOn && hiddenBetween(file, rows.at(-1));
  return hidden ? [...rows, { kind: 'hunk', text: '', hidden }] : rows;
}

const knownRows = new WeakMap<FileDiff, Row[]>();

export function rowsOf(file: FileDiff): Row[] {
  const rows = knownRows.get(file) ?? rowsOfFile(file);
  knownRows.set(file, rows);
  return rows;
}

const lineOn = (row: Row, side: Place['side']): number | undefined => (side === 'old' ? row.oldLine : row.newLine);

/** A removed line has only its old number. Any other goes by its new one. */
export function positionOf({ oldLine = 0, newLine }: Row): Pick<LineComment, 'side' | 'line'> {
  return newLine === undefined ? { side: 'old', line: oldLine } : { side: 'new', line: newLine };
}

/**
 * The index of the place's row, or -1. A commit may have been rebased since it was checked, so the row is the nearest
 * that starts with the same text.
 */
export function findRow(file: FileDiff, { line, side, starts = '' }: Place): number {
  let found = -1;
  let least = Infinity;
  if (line === undefined) return found;
  for (const [index, row] of rowsOf(file).entries()) {
    const distance = Math.abs((lineOn(row, side) ?? Infinity) - line);
    if (distance >= least || !row.text.trim().startsWith(starts)) continue;
    found = index;
    least = distance;
  }
  return found;
}

export const isInFile = (file: FileDiff, { path }: Pick<Place, 'path'>): boolean =>
  path === file.path || (path === file.old_path && file.status === 'renamed');
