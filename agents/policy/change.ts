import { PatternTooSlow, removeMatchesFromEach } from '../../executors/shared/patterns.ts';
import type { Data, Watch } from '../../schemas/index.ts';
import { canonical } from '../base/hashing.ts';
import { clip } from '../base/text.ts';

const SHOWN = 1500;
/** Two texts that are together shorter than this are shown whole. */
const SHORT = 600;

/** Undefined if the output has no such field. */
export function watched(output: Data, { field }: Watch): string | undefined {
  const value = (field?.split('.') ?? []).reduce((inner: unknown, key) => (inner as Data | undefined)?.[key], output);
  return typeof value === 'string' || value === undefined
    ? value
    : JSON.stringify(JSON.parse(canonical(value)), null, 1);
}

interface Essences {
  /** Each text without what is ignored, and with its spacing made regular. */
  texts: string[];
  /** The patterns that could not be applied, and were skipped. */
  skipped: PatternTooSlow[];
}

function essencesOf(texts: string[], ignore: string[]): Essences {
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

/** The lines of each text that the other does not have. */
function differingLines(before: string, after: string, ignore: string[]): { before: string; after: string } {
  const beforeLines = before.split('\n');
  const afterLines = after.split('\n');
  const { texts } = essencesOf([...beforeLines, ...afterLines], ignore);
  const beforeEssences = texts.slice(0, beforeLines.length);
  const afterEssences = texts.slice(beforeLines.length);
  const ownLines = (lines: string[], essences: string[], others: Set<string>): string =>
    lines.filter((_, index) => !others.has(essences[index] ?? '')).join('\n');
  return {
    before: ownLines(beforeLines, beforeEssences, new Set(afterEssences)),
    after: ownLines(afterLines, afterEssences, new Set(beforeEssences)),
  };
}

/**
 * Before and after, or undefined if nothing that counts has changed. Of long texts, only the lines that differ.
 * An `ignore` pattern that takes too long ignores nothing, and is named.
 */
export function describeChange(before: string, after: string, { ignore }: Watch): string | undefined {
  if (before === after) return undefined;
  const { texts, skipped } = essencesOf([before, after], ignore);
  if (texts[0] === texts[1]) return undefined;
  const usable = ignore.filter((pattern) => !skipped.some((error) => error.pattern === pattern));
  const shown = before.length + after.length < SHORT ? { before, after } : differingLines(before, after, usable);
  return [
    ...skipped.map(({ message }) => `on_change.ignore was not fully applied. ${message}`),
    `Before:\n${clip(shown.before || '(nothing)', SHOWN)}`,
    `After:\n${clip(shown.after || '(nothing)', SHOWN)}`,
  ].join('\n\n');
}
