import type * as Chrono from 'chrono-node/en';
import { loadPackage } from '../../../executors/shared/lazy.ts';

export type ChronoResult = Chrono.ParsedResult;

/** It takes as long to load as a whole command, so callers first check that the text is for it. */
export const loadChrono = (language = 'en'): typeof Chrono => loadPackage(`chrono-node/${language}`);

/**
 * chrono computes in the machine's zone, so only the fields that it reads are used, and never its instants. This present
 * is in a leap year, so that 29 February is a date, and far from any clock change.
 */
export const REFERENCE = [2000, 6, 1, 12] as const;

/** Undefined unless all of the text is one date or time. chrono by itself picks one out of any sentence. */
export function parseWhole(text: string, parser: Chrono.Chrono): ChronoResult['start'] | undefined {
  const [result] = parser.parse(text, new Date(...REFERENCE));
  return result?.text === text && !result.end ? result.start : undefined;
}
