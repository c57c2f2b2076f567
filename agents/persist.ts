/** Stage six: records the outcome with its notices, and commits state/ to git. */

import type { Loop, StepReport } from '../schemas/index.ts';
import { hasTelegram, ownerIds } from './capabilities/telegram.ts';
import { OUTBOX, pruneOutbox } from './loops/notices.ts';
import { drawPicture } from './loops/picture.ts';
import { settle } from './loops/settling.ts';
import type { Runtime } from './runtime.ts';
import { changeLoop, mend } from './sources/files.ts';
import { telegramTrouble } from './sources/telegram/health.ts';
import { hasDrifted } from './store/drift.ts';
import { recordHistory } from './store/history.ts';
import { packOldRecords } from './store/packing.ts';
import { uptime } from './time.ts';
import type { Checked } from './verify.ts';

export async function persist(runtime: Runtime, checked: Checked): Promise<StepReport> {
  const { kind, loop: before } = checked.step;
  await changeLoop(runtime, before.id, (tx) => settle(runtime, tx, checked));
  runtime.doing.delete(before.id);
  const { id, title, status, waiting_for, why, hint } = runtime.store.loop(before.id) as Loop;
  return {
    step: kind === 'unprepared' || kind === 'handed over' ? 'attempt' : kind,
    id,
    title,
    status,
    waiting_for,
    why,
    hint,
  };
}

const hasChannel = ({ env }: Runtime): boolean => hasTelegram(env) && ownerIds(env).length > 0;

/** Starts sending the outbox, unless Telegram is known to be down: a send into an outage would use up its one repeat. */
export function sendNotices(runtime: Runtime, restMs = 0): void {
  const { store, chores } = runtime;
  if (!hasChannel(runtime) || !store.paths(OUTBOX).length || uptime() < runtime.outboxRestsUntil) return;
  // With a broken configuration nothing polls, so what the last poll found may be out of date.
  if (telegramTrouble(runtime) && !runtime.configError) return;
  chores.start('outbox', restMs, async () => (await import('./sources/telegram/outbox.ts')).flushOutbox(runtime));
}

/** The part of persisting that cycles within a second of each other share. With nothing new, it does nothing. */
export async function publish(runtime: Runtime): Promise<void> {
  const { store } = runtime;
  await store.transact((tx) => pruneOutbox(tx, hasChannel(runtime)));
  await packOldRecords(store);
  await drawPicture(store);
  await recordHistory(store, {
    // Whether the owner wants commits is not known while the configuration is unreadable.
    commit: !runtime.configError && runtime.config.policies.history === 'auto',
    async vet(paths) {
      const suspects = paths.filter((path) => path.startsWith('records/') && hasDrifted(store, path));
      return suspects.length > 0 && mend(runtime, suspects);
    },
  });
}
