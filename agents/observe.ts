/** Stage one: finds interrupted work, takes in hand edits, and gathers each source's events. */

import type { Loop } from '../schemas/index.ts';
import { release } from './loops/lifecycle.ts';
import { clear, raise } from './loops/notices.ts';
import { retryOrFail } from './loops/outcomes.ts';
import { runningAmong } from './policy/ranking.ts';
import { leaseState } from './processes.ts';
import { observeWorkers } from './remote/handover.ts';
import type { Runtime } from './runtime.ts';
import { observeFiles } from './sources/files.ts';
import { type Incoming, readInbox } from './sources/inbox.ts';
import { observeProbes } from './sources/probes/index.ts';
import { observeSchedules } from './sources/schedules.ts';
import { listenToTelegram } from './sources/telegram/index.ts';
import { places } from './store/layout.ts';
import type { Transaction } from './store/transaction.ts';
import { INTERRUPTED } from './supervision.ts';
import { SECOND } from './time.ts';

/** Returns true if the loop is overdue and must be left to its holder all the same. */
function recover(runtime: Runtime, tx: Transaction, loop: Loop): boolean {
  const state = loop.lease ? leaseState(loop.lease) : 'dead';
  if (state === 'held') return false;
  if (state === 'overdue' && loop.delivery?.intent) {
    const message = `The effect of ${loop.id} was started, and process ${loop.lease?.holder.pid} has not finished it in time.`;
    raise(tx, {
      code: 'overdue',
      subject: loop.id,
      message,
      hint: 'Let that process go on, or end it. Nothing is repeated meanwhile.',
    });
    return true;
  }
  if (loop.delivery || loop.children.length) release(tx, loop, 'It was interrupted, and goes on from where it was.');
  else {
    const failure =
      state === 'dead'
        ? INTERRUPTED
        : { ...INTERRUPTED, message: 'The process that was running it missed its deadline.' };
    retryOrFail(tx, loop, failure, runtime.config.policies);
  }
  return false;
}

function recoverAll(runtime: Runtime, tx: Transaction): void {
  const running = runningAmong(runtime.store.summaries()).flatMap(({ id }) => tx.read(places.open(id)) ?? []);
  const overdue = running.filter((loop) => recover(runtime, tx, loop)).map(({ id }) => id);
  clear(tx, ({ code, subject }) => code === 'overdue' && !overdue.includes(subject));
}

/** Nothing new starts under a configuration that cannot be read, and the owner is told once. */
async function checkConfig(runtime: Runtime): Promise<void> {
  const error = runtime.configError;
  await runtime.store.transact((tx) => {
    clear(tx, ({ code, subject }) => code === 'bad_config' && subject !== error?.message);
    const chats = error
      ? null
      : Object.values(runtime.config.policies.recipients).map(({ chat_id }) => String(chat_id));
    clear(
      tx,
      ({ code, subject }) => code === 'probe' && !error && !Object.hasOwn(runtime.config.loops.probes, subject),
    );
    clear(tx, ({ code, subject }) => code === 'chat_migrated' && chats?.includes(subject) === false);
    if (error)
      raise(tx, {
        code: 'bad_config',
        subject: error.message,
        message: `Nothing runs until this is fixed: ${error.message}`,
        hint: error.hint,
      });
  });
  if (error) throw error;
}

export async function observe(runtime: Runtime): Promise<Incoming[]> {
  runtime.store.finish();
  if (runtime.isDue('observe', SECOND)) {
    runtime.reloadIfOlderThan(SECOND);
    await checkConfig(runtime);
    await observeFiles(runtime);
  }
  await runtime.store.transact((tx) => recoverAll(runtime, tx));
  if (!runtime.options.rehearsal) {
    await listenToTelegram(runtime);
    await observeSchedules(runtime);
    observeProbes(runtime);
    observeWorkers(runtime);
  }
  return readInbox(runtime);
}
