/** Notes which closed loops may have something to teach. agents/learning/ finds out what, after the transaction. */

import type { Loop } from '../../schemas/index.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { verifiedAttemptOf } from './records.ts';

/** The list only grows while learning keeps failing, and that is an incident. */
const MOST_WAITING = 500;

/** The checks of a done loop that the verifier ran and saw pass. Those that a model wrote are left out. */
export function passedChecksOf(state: Snapshot, loop: Loop): string[] {
  const verified = loop.status === 'done' ? verifiedAttemptOf(state, loop) : undefined;
  if (!verified) return [];
  const passed = verified.verdict.checks.filter(({ outcome }) => outcome === 'pass').map(({ name }) => name);
  return verified.action.checks.filter((check) => passed.includes(check) && !loop.suggested_checks?.includes(check));
}

export const loopsToLearnFrom = (state: Snapshot): string[] => state.control().to_learn ?? [];

function setLoopsToLearnFrom(tx: Transaction, ids: string[]): void {
  tx.put(statePaths.control, { ...tx.control(), to_learn: ids.length ? ids.slice(-MOST_WAITING) : undefined });
}

/** Part of the transaction that closes the loop, so that a kill cannot lose what it has to teach. */
export function markForLearning(tx: Transaction, loop: Loop): void {
  const isFollowUp = loop.follows !== null && !loop.parent;
  const hasOwnersWords = isFollowUp || loop.notes.length > 0 || loop.answers.length > 0;
  if (!hasOwnersWords && !passedChecksOf(tx, loop).length) return;
  setLoopsToLearnFrom(tx, [...new Set([...loopsToLearnFrom(tx), loop.id])]);
}

export function markAsLearnedFrom(tx: Transaction, id: string): void {
  const others = loopsToLearnFrom(tx).filter((other) => other !== id);
  setLoopsToLearnFrom(tx, others);
}
