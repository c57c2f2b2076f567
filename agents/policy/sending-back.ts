/** Whether work that needs a review should first go back to its author. */

import type { Check, Failure } from '../../schemas/index.ts';

/** `earlier` holds the checks of each of the loop's earlier verdicts. */
export function reviewsToSendBack(checks: Check[], earlier: Check[][], hasAttemptsLeft: boolean): Check[] {
  if (!hasAttemptsLeft) return [];
  const timesFound = (name: string): number =>
    earlier.filter((found) => found.some((check) => check.name === name && check.outcome === 'review')).length;
  const mendable = checks.filter(({ outcome, send_back }) => outcome === 'review' && send_back);
  const hasTurnLeft = mendable.some(({ name, send_back = 0 }) => timesFound(name) < send_back);
  return hasTurnLeft ? mendable : [];
}

/** What the next attempt's brief says of them. */
export function failureOfReviews(reviews: Check[]): Failure {
  const findings = reviews.map(({ detail, excerpt }) => (excerpt ? `${detail}\n${excerpt}` : detail));
  return { code: 'sent_back', message: findings.join('\n\n') };
}
