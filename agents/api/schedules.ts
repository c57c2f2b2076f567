import type { Loop, ScheduleConfig, ScheduleView } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { requireConfigured } from '../config/references.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { nextInstant, scheduleState, startLoop, stillOpen } from '../sources/schedules.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';

const configOf = ({ config }: Runtime, name: string): ScheduleConfig =>
  requireConfigured('schedule', name, config.loops.schedules);

export function listSchedules({ store, config }: Runtime): ScheduleView {
  return Object.entries(config.loops.schedules).map(([name, schedule]) => {
    const { skipped, failures: _, ...state } = scheduleState(store, name, schedule, Date.now());
    return { ...state, outcome: skipped ?? (state.loop && store.loop(state.loop)?.status) ?? null };
  });
}

/** Now, whatever its timing and its gate say. */
export function runScheduleNow(runtime: Runtime, tx: Transaction, name: string): Loop {
  const config = configOf(runtime, name);
  const schedule = scheduleState(tx, name, config, tx.now);
  const open = stillOpen(tx, schedule);
  if (open)
    throw new LoopError(
      'still_open',
      `The last loop of ${name}, ${open.id}, is still open.`,
      `\`loop show ${open.id}\` says why.`,
    );
  return startLoop(runtime, tx, schedule, config, tx.at);
}

/** Instants that pass while it is paused are not made up for. */
export function pauseSchedule(runtime: Runtime, tx: Transaction, name: string, paused: boolean): void {
  const config = configOf(runtime, name);
  const schedule = scheduleState(tx, name, config, tx.now);
  if (schedule.paused === paused) return;
  tx.put(statePaths.schedule(name), { ...schedule, paused, next: paused ? null : nextInstant(config, tx.now) });
  tx.log('scheduled', null, `Schedule ${name} was ${paused ? 'paused' : 'resumed'}`);
}
