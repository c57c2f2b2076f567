import type { ScheduleView, ShowView } from '../../schemas/index.ts';
import { usageError } from '../base/errors.ts';
import { valueAt } from '../base/values.ts';
import { takeInEvents } from '../condense.ts';
import { removeSchedule, requireSchedule, setSchedulePaused } from '../loops/schedules.ts';
import { commitHistory } from '../persist.ts';
import type { Arrival } from '../requests/checking.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { requestScheduleNow } from '../sources/schedules/index.ts';
import { listSchedules } from '../views/schedules.ts';
import { enqueue } from './enqueue.ts';
import { enqueueAndRun } from './running.ts';

const viewOf = (runtime: Runtime, name: string): ScheduleView =>
  listSchedules(runtime).filter((schedule) => schedule.name === name);

const findSchedule = ({ store, settings }: Runtime, typed: string): ReturnType<typeof requireSchedule> =>
  requireSchedule(store.refresh(), settings.config, typed);

/** Makes the schedule's loop now, whatever its timing and its gate say. */
export async function runScheduleNow(runtime: Runtime, typed: string): Promise<ScheduleView> {
  const { name } = findSchedule(runtime, typed);
  await takeInEvents(runtime, [{ accept: (tx) => requestScheduleNow(runtime, tx, name) }]);
  await commitHistory(runtime);
  return viewOf(runtime, name);
}

export async function pauseSchedule(runtime: Runtime, typed: string, paused: boolean): Promise<ScheduleView> {
  const schedule = findSchedule(runtime, typed);
  await runtime.store.transact((tx) => setSchedulePaused(tx, schedule, paused));
  await commitHistory(runtime);
  return viewOf(runtime, schedule.name);
}

/** Gives the schedule as it was. */
export async function deleteSchedule(runtime: Runtime, typed: string): Promise<ScheduleView> {
  const schedule = findSchedule(runtime, typed);
  const view = viewOf(runtime, schedule.name);
  await runtime.store.transact((tx) => removeSchedule(tx, schedule));
  await commitHistory(runtime);
  return view;
}

/** Runs the loop that adds it. `added` is empty if that loop waits for the owner, or has failed. */
export async function addSchedule(
  runtime: Runtime,
  text: string,
  arrival: Arrival,
): Promise<{ loop: ShowView; added: ScheduleView }> {
  const request = { text, executor: runtime.settings.executors.requireDefaultFor('repeating work').name };
  const { input } = await enqueue(runtime, request, arrival, true);
  if (!input.timing && !input.on_change) {
    const hint = 'Start with words such as "every weekday at 8", or "tell me when URL changes".';
    throw usageError('bad_request', 'That says neither how often to run nor what to watch for.', hint);
  }
  const loop = await enqueueAndRun(runtime, request, arrival);
  const name = loop.status === 'done' ? valueAt(loop.output, 'schedule.name') : undefined;
  return { loop, added: viewOf(runtime, String(name)) };
}
