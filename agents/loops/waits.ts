/** Waits that end without anyone's doing, and loops that have waited too long. */
import type { Loop } from '../../schemas/index.ts';
import { plural } from '../base/text.ts';
import { duration } from '../base/time.ts';
import type { Summary } from '../policy/summary.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { expireApproval } from './approving.ts';
import { requeue, saveLoop } from './lifecycle.ts';
import { notify } from './notices.ts';

const PER_TRANSACTION = 200;

async function forEachThat(
  { store }: Runtime,
  applies: (loop: Summary) => boolean,
  change: (tx: Transaction, loops: Loop[]) => void,
): Promise<void> {
  const ids: string[] = [];
  for (const loop of store.summaries()) if (applies(loop)) ids.push(loop.id);
  while (ids.length) {
    const batch = ids.splice(0, PER_TRANSACTION);
    await store.transact((tx) => {
      const rows = batch.flatMap((id) => store.catalog.loops.get(id) ?? []).filter(applies);
      if (rows.length)
        change(
          tx,
          rows.flatMap(({ id }) => tx.read(statePaths.open(id)) ?? []),
        );
    });
  }
}

export function wakeDue(runtime: Runtime): Promise<void> {
  const now = Date.now();
  return forEachThat(
    runtime,
    ({ wake }) => wake !== undefined && wake <= now,
    (tx, loops) => {
      for (const loop of loops) (loop.waiting_for === 'approval' ? expireApproval : requeue)(tx, loop);
    },
  );
}

export function flagStale(runtime: Runtime): Promise<void> {
  const { stale_after } = runtime.config.loops;
  const cutoff = Date.now() - duration(stale_after);
  const isStale = ({ moved, stale, status, wake, waiting }: Summary): boolean =>
    moved < cutoff &&
    !stale &&
    status !== 'running' &&
    waiting !== 'dependency' &&
    (wake === undefined || waiting === 'approval');
  return forEachThat(runtime, isStale, (tx, loops) => {
    for (const loop of loops)
      tx.log('stale', saveLoop(tx, { ...loop, stale: true }).id, `is stale: it has not moved for ${stale_after}`);
    const lines = loops.slice(0, 5).map(({ id, title, why }) => `${id} ${title}: ${why}`);
    notify(tx, {
      kind: 'alert',
      text: [`Stale: ${plural(loops.length, 'loop has', 'loops have')} not moved for ${stale_after}.`, ...lines].join(
        '\n',
      ),
    });
  });
}
