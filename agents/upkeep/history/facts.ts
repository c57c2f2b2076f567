/** The facts in the journal that are worth a commit. */

import type { Entry } from '../../../schemas/index.ts';
import type { DatedFact } from '../../store/history.ts';

/** The steps between two things that happen to the owner's work, and the home's own chores. */
const ROUTINE_TYPES = new Set([
  'open',
  'running',
  'call',
  'progress',
  'worker',
  'untrusted',
  'fallback',
  'intent',
  'receipt',
  'watching',
  'notified',
  'replied',
  'ignored',
  'reported',
  'probed',
  'skipped',
  'missed',
  'adopting',
]);

/** Oldest first. */
export function notableFactsIn(entries: Entry[]): DatedFact[] {
  return entries.flatMap(({ seq, at, facts }) => {
    return facts.filter(({ type }) => !ROUTINE_TYPES.has(type)).map((fact) => ({ ...fact, seq, at }));
  });
}
