import type { Lease, Loop } from '../../schemas/index.ts';
import { holdsLease } from '../policy/phase.ts';
import { hasDrifted } from '../store/drift.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { reconcileFiles } from './reconcile-files.ts';
import type { FileIntake } from './refusals.ts';

/** The usual way to write one loop. Any edit that its file holds is taken in first, so that `decide` sees it. */
export async function changeLoop<Value>(
  intake: FileIntake,
  id: string,
  decide: (tx: Transaction) => Value,
): Promise<Value> {
  const path = statePaths.open(id);
  if (hasDrifted(intake.store.refresh(), path)) await reconcileFiles(intake, [path]);
  return intake.store.transact(decide);
}

/**
 * For a step that has claimed its loop. It changes nothing, and gives undefined, if the loop has moved on without the
 * step: cancelled, reworded, or taken from a holder that was late.
 */
export function changeClaimedLoop<Value>(
  intake: FileIntake,
  { loop: { id }, lease }: { loop: Loop; lease: Lease },
  decide: (tx: Transaction, loop: Loop) => Value,
): Promise<Value | undefined> {
  return changeLoop(intake, id, (tx) => {
    const loop = tx.read(statePaths.open(id));
    return holdsLease(loop, lease) ? decide(tx, loop) : undefined;
  });
}
