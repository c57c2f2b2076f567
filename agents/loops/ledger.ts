/** The monthly counts of loops, kept so that no view has to read the closed loops themselves. */

import type { Counts, Grade, Ledger } from '../../schemas/index.ts';
import type { ClosedStatus } from '../policy/transitions.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';

export function ledgerAt(state: Snapshot, at: string): Ledger {
  const month = at.slice(0, 7);
  return state.read(statePaths.ledger(month)) ?? { month, created: 0, done: 0, failed: 0, cancelled: 0 };
}

/** Adds `change` to one count, in the month of `at`. */
export function adjustCount(tx: Transaction, count: 'created' | ClosedStatus, change: 1 | -1, at: string): void {
  const ledger = ledgerAt(tx, at);
  tx.put(statePaths.ledger(ledger.month), { ...ledger, [count]: Math.max(0, ledger[count] + change) });
}

/** A loop that is done is never reopened, so this count only grows. */
export function countGrade(tx: Transaction, grade: Grade, at: string): void {
  const ledger = ledgerAt(tx, at);
  const grades = { ...ledger.grades, [grade]: (ledger.grades?.[grade] ?? 0) + 1 };
  tx.put(statePaths.ledger(ledger.month), { ...ledger, grades });
}

export function countLoops(state: Snapshot): Counts {
  const counts = { proposed: 0, open: 0, running: 0, waiting: 0, uncertain: 0, done: 0, failed: 0, cancelled: 0 };
  for (const { status } of state.summaries()) {
    if (status !== 'queued') counts[status] += 1;
  }
  for (const ledger of state.all(statePrefixes.ledgers)) {
    counts.done += ledger.done;
    counts.failed += ledger.failed;
    counts.cancelled += ledger.cancelled;
  }
  return counts;
}
