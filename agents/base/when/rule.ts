import type { Parts } from './parts.ts';

/** A word that says what the time after it is for. `limit` is "by", "before" or "after". */
export type Role = 'from' | 'until' | 'except' | 'limit';

/**
 * What some words must have beside them to be a time, since they are also ordinary words. `company` is a surer piece on
 * either side, and `leader` is one before them. Either is also met if the words open the sentence.
 */
export type Need = 'company' | 'leader';

/** Several parts are readings that cannot be told apart. Undefined means that the words are no time after all. */
export type Reading = Parts | Parts[] | undefined;

/** Words of time, and what they say. */
export interface Rule {
  /** The source of a regular expression, for lower-case text with single spaces. */
  pattern: string;
  /** It gets the whole match, and then each group. */
  read(words: string, ...groups: (string | undefined)[]): Reading;
  needs?: Need;
  role?: Role;
}

export function rule(pattern: string, read: Parts | Rule['read'], needs?: Need): Rule {
  return { pattern, read: typeof read === 'function' ? read : () => read, needs };
}

/** Where a rule matched. */
export interface Piece extends Pick<Rule, 'needs' | 'role'> {
  start: number;
  end: number;
  readings: Parts[];
}

/** What comes after a time that is complete: the end, a mark, or the start of what is to be done. */
export const BOUNDARY =
  '(?=$|[,.:;!?)](?: |$|[.!?])| [-(]| ?[\\u2600-\\u27bf\\ud83c-\\ud83e]| (?:to|that|about|please|pls|thanks)\\b)';

export const vague = (words: string): Parts => ({ vague: words });
