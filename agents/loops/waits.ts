/** Waits that end without anyone's doing, and loops that have waited too long. */
import { join } from 'node:path';
import type { Loop } from '../../schemas/index.ts';
import { describeAgain } from '../effects.ts';
import { digestOf } from '../hashing.ts';
import type { Runtime } from '../runtime.ts';
import { readHint, writeHint } from '../store/disk.ts';
import { places } from '../store/layout.ts';
import type { Summary } from '../store/summary.ts';
import type { Transaction } from '../store/transaction.ts';
import { duration, MINUTE } from '../time.ts';
import { count } from '../words.ts';
import { expireApproval } from './approving.ts';
import { release, save } from './lifecycle.ts';
import { notify } from './notices.ts';
import { block } from './outcomes.ts';
import { prepare } from './task.ts';

const PER_TRANSACTION = 200;
const SETUP_RECHECK_MS = 10 * MINUTE;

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
          rows.flatMap(({ id }) => tx.read(places.open(id)) ?? []),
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
      for (const loop of loops) (loop.waiting_for === 'approval' ? expireApproval : release)(tx, loop);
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
      tx.say('stale', save(tx, { ...loop, stale: true }).id, `is stale: it has not moved for ${stale_after}`);
    const lines = loops.slice(0, 5).map(({ id, title, why }) => `${id} ${title}: ${why}`);
    notify(tx, {
      kind: 'alert',
      text: [`Stale: ${count(loops.length, 'loop has', 'loops have')} not moved for ${stale_after}.`, ...lines].join(
        '\n',
      ),
    });
  });
}

/** Asks again whenever the configuration changes, and every ten minutes. The same answer writes nothing. */
export async function recheckSetup(runtime: Runtime): Promise<void> {
  const { store, config, env } = runtime;
  const waiting = [...store.summaries()].filter((loop) => loop.waiting === 'setup' || loop.waiting === 'budget');
  const file = join(store.work, 'setup.json');
  const digest = digestOf([
    config.digest,
    runtime.envFile,
    Object.entries(env).filter(([name]) => /^(TELEGRAM|LOOP)_|_(KEY|TOKEN)$/.test(name)),
  ]);
  const last = readHint<{ digest: string; at: number }>(file);
  if (last.digest === digest && (!waiting.length || Math.abs(Date.now() - (last.at ?? 0)) < SETUP_RECHECK_MS)) return;

  for (const { id, moved } of waiting) {
    const loop = store.read(places.open(id));
    if (!loop || (last.digest === digest && Math.abs(Date.now() - moved) < SETUP_RECHECK_MS)) continue;
    if (loop.waiting_for === 'budget' && last.digest === digest) continue;
    const answer = await (loop.delivery ? describeAgain : prepare)(runtime, loop);
    if (answer.kind === 'blocked' && answer.message === loop.why) continue;
    await store.transact((tx) => {
      if (tx.read(places.open(id))?.rev !== loop.rev) return;
      if (answer.kind === 'blocked') block(tx, loop, answer);
      else release(tx, loop);
    });
  }
  const earliest = Math.min(
    Date.now(),
    ...waiting
      .map(({ moved }) => moved)
      .filter((moved) => Date.now() - moved < SETUP_RECHECK_MS)
      .slice(0, 1000),
  );
  writeHint(file, { digest, at: earliest });
}
