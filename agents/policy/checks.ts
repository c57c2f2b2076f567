/** What a list of checks comes to. */

import type { Check } from '../../schemas/index.ts';

/** What the checks found that only the owner can pass. */
export const findingsIn = (checks: Check[]): string[] =>
  checks.filter(({ outcome }) => outcome === 'review').map(({ detail }) => detail);

/** Whether a check has failed in a way that no further attempt could mend. */
export const hasFinalFailure = (checks: Check[]): boolean =>
  checks.some(({ outcome, final }) => outcome === 'fail' && final);

export const firstFailure = (checks: Check[]): Check | undefined => checks.find(({ outcome }) => outcome === 'fail');

export function worstOf(checks: Check[]): Check['outcome'] {
  if (firstFailure(checks)) return 'fail';
  return findingsIn(checks).length ? 'review' : 'pass';
}
