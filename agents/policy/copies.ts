import type { Control } from '../../schemas/index.ts';

/**
 * Whether the home that this one was copied from may have done a piece of work too: it knew of the work, and the work
 * was free to start, before the copy came into use. Undefined in place of false, as a loop stores it.
 */
export function mayHaveRunElsewhere(
  { copied_at }: Pick<Control, 'copied_at'>,
  knownAt: string,
  startsAt: string | null,
): true | undefined {
  if (!copied_at || knownAt > copied_at) return undefined;
  return !startsAt || startsAt <= copied_at || undefined;
}

export const COPIED = 'this home is a copy, and the original may have done it since the copy was made.';
