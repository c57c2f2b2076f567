import { removeMatches } from '../../executors/checks/patterns.ts';
import type { Data, Watch } from '../../schemas/index.ts';
import { canonical } from '../hashing.ts';
import { clip } from '../words.ts';

const SHOWN = 1500;

/** Undefined if the output has no such field. */
export function watched(output: Data, { field }: Watch): string | undefined {
  const value = (field?.split('.') ?? []).reduce((inner: unknown, key) => (inner as Data | undefined)?.[key], output);
  return typeof value === 'string' || value === undefined
    ? value
    : JSON.stringify(JSON.parse(canonical(value)), null, 1);
}

/** Before and after, or undefined if nothing that counts has changed. Of long texts, only the lines that differ. */
export function describeChange(before: string, after: string, { ignore }: Watch): string | undefined {
  const essence = (text: string): string =>
    ignore
      .reduce((rest, pattern) => removeMatches(pattern, 'gm', rest), text)
      .replace(/\s+/g, ' ')
      .trim();
  if (essence(before) === essence(after)) return undefined;
  const own = (text: string, other: string): string => {
    const shared = new Set(other.split('\n').map(essence));
    const isShort = text.length + other.length < 600;
    return clip(
      (isShort
        ? text
        : text
            .split('\n')
            .filter((line) => !shared.has(essence(line)))
            .join('\n')) || '(nothing)',
      SHOWN,
    );
  };
  return `Before:\n${own(before, after)}\n\nAfter:\n${own(after, before)}`;
}
