/** Stage one: finds interrupted work, takes in hand edits, and gathers each source's events. */

import type { Loop } from '../schemas/index.ts';
import { leaseState } from './base/leases.ts';
import { MINUTE, SECOND } from './base/time.ts';
import { listenToTelegram } from './chat/listening.ts';
import { requeue } from './loops/lifecycle.ts';
import { closeIncidents, openIncident } from './loops/notices.ts';
import { recoverAttempt } from './loops/outcomes.ts';
import { runningAmong } from './policy/ranking.ts';
import { observeWorkers } from './remote/handover.ts';
import { observeFiles, observeRecords } from './requests/reconcile-files.ts';
import { INTERRUPTED } from './runtime/caller.ts';
import { guardSource } from './runtime/faults.ts';
import type { Runtime } from './runtime/runtime.ts';
import { type Incoming, readInbox } from './sources/inbox.ts';
import { observeProbes } from './sources/probes/index.ts';
import { observeSchedules } from './sources/schedules.ts';
import { statePaths } from './store/layout.ts';
import type { Transaction } from './store/transaction.ts';
import { observeClock } from './upkeep/clock-correction.ts';
import { observeConfig } from './upkeep/config-incidents.ts';

/** Returns true if the loop is overdue and must be left to its holder all the same. */
function recover(runtime: Runtime, tx: Transaction, loop: Loop): boolean {
  const state = loop.lease ? leaseState(loop.lease) : 'dead';
  if (state === 'held') return false;
  if (state === 'overdue' && loop.delivery?.intent) {
    const message = `The effect of ${loop.id} was started, and process ${loop.lease?.holder.pid} has not finished it in time.`;
    openIncident(tx, {
      code: 'overdue',
      subject: loop.id,
      message,
      hint: 'Let that process go on, or end it. Nothing is repeated meanwhile.',
    });
    return true;
  }
  if (loop.delivery || loop.children.length) requeue(tx, loop, 'It was interrupted, and goes on from where it was.');
  else {
    const failure =
      state === 'dead'
        ? INTERRUPTED
        : { ...INTERRUPTED, message: 'The process that was running it missed its deadline.' };
    recoverAttempt(tx, loop, failure, runtime.config.policies);
  }
  return false;
}

function recoverAll(runtime: Runtime, tx: Transaction): void {
  const running = runningAmong(runtime.store.summaries()).flatMap(({ id }) => tx.read(statePaths.open(id)) ?? []);
  const overdue = running.filter((loop) => recover(runtime, tx, loop)).map(({ id }) => id);
  closeIncidents(tx, ({ code, subject }) => code === 'overdue' && !overdue.includes(subject));
}

export async function observe(runtime: Runtime): Promise<Incoming[]> {
  const guard = <Value>(
    source: string,
    work: (runtime: Runtime) => Value | Promise<Value>,
  ): Promise<Value | undefined> => guardSource(runtime, source, () => work(runtime));
  runtime.store.finish();
  if (runtime.isDue('observe', SECOND)) {
    await runtime.noticeCopy();
    runtime.reloadIfOlderThan(SECOND);
    await observeConfig(runtime);
    await guard('the files in state/', observeFiles);
    if (runtime.isDue('records', MINUTE)) await guard('the records', observeRecords);
    await guard('the clock', observeClock);
  }
  await guard('interrupted work', () => runtime.store.transact((tx) => recoverAll(runtime, tx)));
  if (!runtime.options.rehearsal) {
    await listenToTelegram(runtime);
    await guard('the schedules', observeSchedules);
    await guard('the probes', observeProbes);
    await guard('the workers', observeWorkers);
  }
  return (await guard('the inbox', readInbox)) ?? [];
}
