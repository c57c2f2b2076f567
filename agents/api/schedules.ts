import { takeInEvents } from '../condense.ts';
import { requireConfigured } from '../config/references.ts';
import { commitHistory } from '../persist.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { requestScheduleNow } from '../sources/schedules/index.ts';
import { setSchedulePaused } from '../sources/schedules/places.ts';

/** Makes the schedule's loop now, whatever its timing and its gate say. */
export async function runScheduleNow(runtime: Runtime, name: string): Promise<void> {
  await takeInEvents(runtime, [{ accept: (tx) => requestScheduleNow(runtime, tx, name) }]);
  await commitHistory(runtime);
}

export async function pauseSchedule(runtime: Runtime, name: string, paused: boolean): Promise<void> {
  const config = requireConfigured('schedule', name, runtime.settings.config.loops.schedules);
  await runtime.store.transact((tx) => setSchedulePaused(tx, name, config, paused));
  await commitHistory(runtime);
}
