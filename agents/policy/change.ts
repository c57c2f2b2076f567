import type * as Diff from 'diff';
import { loadPackage } from '../../executors/shared/lazy.ts';
import { PatternTooSlow, removeMatchesFromEach } from '../../executors/shared/patterns.ts';
import type { Data, Watch } from '../../schemas/index.ts';
import { canonical } from '../base/hashing.ts';
import { clip } from '../base/text.ts';
import { valueAt } from '../base/values.ts';

const MAX_SHOWN_CHARACTERS = 1500;
/** Two texts that are together shorter than this are shown whole. */
const SHOWN_WHOLE_BELOW = 600;
/** A diff's time grows with the square of this, and it is made inside a transaction. */
const MAX_DIFFERING_LINES = 500;

function readField(output: Data, field: string): unknown {
  const keys = field.split('.');
  const holder = valueAt(output, keys.slice(0, -1));
  // `summary.length` watches how long a text is, as `citations.length` does for a list.
  if (typeof holder === 'string' && keys.at(-1) === 'length') return holder.length;
  return valueAt(output, keys);
}

/** The watched part of the output, as text. Undefined if the output has no such field. */
export function watched(output: Data, { field }: Watch): string | undefined {
  const value = field === undefined ? output : readField(output, field);
  if (value === undefined || typeof value === 'string') return value;
  const withSortedKeys = JSON.parse(canonical(value));
  return JSON.stringify(withSortedKeys, null, 1);
}

export const hasCondition = ({ below, above, equals }: Watch): boolean => (below ?? above ?? equals) !== undefined;

interface Normalized {
  /** Each text without what is ignored, and with its spacing made regular. */
  texts: string[];
  /** The patterns that could not be applied, and were skipped. */
  skipped: PatternTooSlow[];
}

function normalizeTexts(texts: string[], ignore: string[]): Normalized {
  const skipped: PatternTooSlow[] = [];
  let remaining = texts;
  for (const pattern of ignore) {
    try {
      remaining = removeMatchesFromEach(pattern, 'gm', remaining);
    } catch (error) {
      if (!(error instanceof PatternTooSlow)) throw error;
      skipped.push(error);
    }
  }
  return { texts: remaining.map((text) => text.replace(/\s+/g, ' ').trim()), skipped };
}

/** The text as it is compared. */
export const normalizeText = (text: string, { ignore }: Watch): string => normalizeTexts([text], ignore).texts[0] ?? '';

/** The lines that were removed, and those that were added. If there are too many to work out, the whole texts. */
function differingLines(before: string, after: string, ignore: string[]): { before: string; after: string } {
  const beforeLines = before.split('\n');
  const afterLines = after.split('\n');
  const { texts } = normalizeTexts([...beforeLines, ...afterLines], ignore);
  const normalizedBefore = texts.slice(0, beforeLines.length);
  const normalizedAfter = texts.slice(beforeLines.length);
  const { diffArrays } = loadPackage<typeof Diff>('diff');
  const runs = diffArrays(normalizedBefore, normalizedAfter, { maxEditLength: MAX_DIFFERING_LINES });
  if (!runs) return { before, after };

  // The runs hold normalized lines, so the lines to show are taken from the texts as they were written.
  const removed: string[] = [];
  const added: string[] = [];
  let beforeIndex = 0;
  let afterIndex = 0;
  for (const run of runs) {
    if (run.removed) removed.push(...beforeLines.slice(beforeIndex, beforeIndex + run.count));
    if (run.added) added.push(...afterLines.slice(afterIndex, afterIndex + run.count));
    if (!run.added) beforeIndex += run.count;
    if (!run.removed) afterIndex += run.count;
  }
  return { before: removed.join('\n'), after: added.join('\n') };
}

/**
 * Before and after, or undefined if nothing that counts has changed. Of long texts, only the lines that differ.
 * An `ignore` pattern that takes too long ignores nothing, and is named.
 */
export function describeChange(before: string, after: string, { ignore }: Watch): string | undefined {
  if (before === after) return undefined;
  const { texts, skipped } = normalizeTexts([before, after], ignore);
  if (texts[0] === texts[1]) return undefined;
  const usable = ignore.filter((pattern) => !skipped.some((error) => error.pattern === pattern));
  const isShort = before.length + after.length < SHOWN_WHOLE_BELOW;
  const shown = isShort ? { before, after } : differingLines(before, after, usable);
  return [
    ...skipped.map(({ message }) => `on_change.ignore was not fully applied. ${message}`),
    `Before:\n${clip(shown.before || '(nothing)', MAX_SHOWN_CHARACTERS)}`,
    `After:\n${clip(shown.after || '(nothing)', MAX_SHOWN_CHARACTERS)}`,
  ].join('\n\n');
}
