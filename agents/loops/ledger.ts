import type { Counts, Ledger } from '../../schemas/index.ts';
import type { ClosedStatus } from '../policy/transitions.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';

export function ledgerAt(state: Snapshot, at: string): Ledger {
  const month = at.slice(0, 7);
  return state.read(statePaths.ledger(month)) ?? { month, created: 0, done: 0, failed: 0, cancelled: 0 };
}

export function tally(tx: Transaction, what: 'created' | ClosedStatus, change = 1, at = tx.at): void {
  const ledger = ledgerAt(tx, at);
  tx.put(statePaths.ledger(ledger.month), { ...ledger, [what]: Math.max(0, ledger[what] + change) });
}

export function countLoops(state: Snapshot): Counts {
  const counts = { proposed: 0, open: 0, running: 0, waiting: 0, uncertain: 0, done: 0, failed: 0, cancelled: 0 };
  for (const { status } of state.summaries()) counts[status as keyof Counts]++;
  for (const ledger of state.all(statePrefixes.ledgers)) {
    for (const status of ['done', 'failed', 'cancelled'] as const) counts[status] += ledger[status];
  }
  return counts;
}
