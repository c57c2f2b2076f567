/** Waits that end without anyone's doing, and loops that have waited too long. */

import type { Loop } from '../../schemas/index.ts';
import { inBatches } from '../base/lists.ts';
import { plural } from '../base/text.ts';
import { duration } from '../base/time.ts';
import type { Summary } from '../policy/summary.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { expireApproval } from './approving.ts';
import { requeue, saveLoop } from './lifecycle.ts';
import { notify } from './notices.ts';
import { loopsWithIds } from './records.ts';

const LOOPS_PER_TRANSACTION = 200;
const NAMED_IN_NOTICE = 5;

/** `applies` is asked again inside each transaction, since another process may have moved the loop meanwhile. */
async function changeLoopsWhere(
  store: Store,
  applies: (loop: Summary) => boolean,
  change: (tx: Transaction, loops: Loop[]) => void,
): Promise<void> {
  const stillApplies = ({ id }: Summary): boolean => {
    const current = store.catalog.loops.get(id);
    return current !== undefined && applies(current);
  };
  for (const batch of inBatches([...store.summaries()].filter(applies), LOOPS_PER_TRANSACTION)) {
    await store.transact((tx) => {
      const ids = batch.filter(stillApplies).map(({ id }) => id);
      if (ids.length) change(tx, loopsWithIds(tx, ids));
    });
  }
}

export function endDueWaits(store: Store): Promise<void> {
  const now = store.clock.now();
  const isDue = ({ wake }: Summary): boolean => wake !== undefined && wake <= now;
  return changeLoopsWhere(store, isDue, (tx, loops) => {
    for (const loop of loops) {
      if (loop.waiting_for === 'approval') expireApproval(tx, loop);
      else requeue(tx, loop);
    }
  });
}

/** Tells the owner, once, of loops that have not moved for `staleAfter` and will not move by themselves. */
export function flagStaleLoops(store: Store, staleAfter: string): Promise<void> {
  const cutoff = store.clock.now() - duration(staleAfter);
  const isNewlyStale = ({ moved, stale, status, wake, waiting }: Summary): boolean => {
    const wakesByItself = wake !== undefined && waiting !== 'approval';
    return moved < cutoff && !stale && status !== 'running' && waiting !== 'dependency' && !wakesByItself;
  };
  return changeLoopsWhere(store, isNewlyStale, (tx, loops) => {
    for (const loop of loops) {
      saveLoop(tx, { ...loop, stale: true });
      tx.log('stale', loop.id, `is stale: it has not moved for ${staleAfter}`);
    }
    const heading = `Stale: ${plural(loops.length, 'loop has', 'loops have')} not moved for ${staleAfter}.`;
    const lines = loops.slice(0, NAMED_IN_NOTICE).map(({ id, title, why }) => `${id} ${title}: ${why}`);
    notify(tx, { kind: 'alert', text: [heading, ...lines].join('\n') });
  });
}
