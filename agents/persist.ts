/** Stage six: records the outcome with its notices, and commits state/ to git. */

import { failed, Setback } from '../executors/contract.ts';
import type { Loop, StepReport } from '../schemas/index.ts';
import { uptime } from './base/time.ts';
import { hasTelegram, ownerIds } from './channels/telegram/api.ts';
import { abandonDelivery } from './effects.ts';
import { closeIncidents, notify, openIncident, pruneOutbox } from './loops/notices.ts';
import { settle } from './loops/settling.ts';
import type { PlannedStep } from './plan.ts';
import { changeLoop, reconcileFiles } from './requests/reconcile-files.ts';
import { telegramTrouble } from './runtime/channel-health.ts';
import { describeFault, guardSource } from './runtime/faults.ts';
import type { Runtime } from './runtime/runtime.ts';
import { hasDrifted } from './store/drift.ts';
import { recordHistory } from './store/history.ts';
import { statePrefixes } from './store/layout.ts';
import { packOldFiles } from './store/packing.ts';
import type { Store } from './store/store.ts';
import type { Checked } from './verify.ts';
import { writeOverview } from './views/overview.ts';

export async function persist(runtime: Runtime, checked: Checked): Promise<StepReport> {
  await changeLoop(runtime, checked.step.loop.id, (tx) => settle(runtime, tx, checked));
  return reportOf(runtime, checked.step);
}

/** An exception in executing, verifying or recording a step is the failure of that loop alone. */
export async function persistFault(runtime: Runtime, step: PlannedStep, error: unknown): Promise<StepReport> {
  if (step.kind === 'deliver' || step.kind === 'reconcile') {
    await abandonDelivery(runtime, step.loop, step.lease, describeFault(runtime, error));
    return reportOf(runtime, step);
  }
  const outcome =
    error instanceof Setback
      ? error.outcome
      : failed({ code: 'crashed', ...describeFault(runtime, error), retryable: step.kind !== 'close' });
  return persist(runtime, {
    step: step.kind === 'unprepared' ? { ...step, outcome } : step,
    outcome,
    checks: [],
    proposal: null,
  });
}

function reportOf(runtime: Runtime, { kind, loop: before }: PlannedStep): StepReport {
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
  if (!hasChannel(runtime) || !store.paths(statePrefixes.notices).length || uptime() < runtime.outboxRestsUntil) return;
  // With a broken configuration nothing polls, so what the last poll found may be out of date.
  if (telegramTrouble(runtime) && !runtime.configError) return;
  chores.start('outbox', restMs, async () => (await import('./chat/outbox.ts')).flushOutbox(runtime));
}

async function reportRepair(runtime: Runtime, keptIn: string): Promise<void> {
  const text = `The git history of state/ was damaged, as by a power cut, and has been repaired from the journal. The damaged files are kept in state/${keptIn}.`;
  runtime.warnings.push(text);
  await runtime.store.transact((tx) => {
    tx.log('repaired', null, 'Repaired the git history from the journal');
    notify(tx, { kind: 'alert', text });
  });
}

/** Work does not need the journal's old entries, so damage among them is an incident and stops nothing. */
async function pack(store: Store): Promise<void> {
  const damage = await packOldFiles(store);
  if (!damage) return;
  await store.transact((tx) => {
    closeIncidents(
      tx,
      ({ code, subject }) => code === 'old_entry' && !damage.some(({ message }) => message === subject),
    );
    for (const { message, hint } of damage) openIncident(tx, { code: 'old_entry', subject: message, message, hint });
  });
}

/** The part of persisting that cycles within a second of each other share. With nothing new, it does nothing. */
export async function commitHistory(runtime: Runtime, { thoroughly = false } = {}): Promise<void> {
  const { store } = runtime;
  await store.transact((tx) => pruneOutbox(tx, hasChannel(runtime)));
  await guardSource(runtime, 'packing old files', () => pack(store));
  await writeOverview(store);
  await recordHistory(store, {
    // Whether the owner wants commits is not known while the configuration is unreadable.
    commit: !runtime.configError && runtime.config.policies.history === 'auto',
    async vet(paths) {
      const suspects = paths.filter((path) => path.startsWith('records/') && hasDrifted(store, path));
      return suspects.length > 0 && reconcileFiles(runtime, suspects);
    },
    onRepair: (keptIn) => reportRepair(runtime, keptIn),
    thoroughly,
  });
}
