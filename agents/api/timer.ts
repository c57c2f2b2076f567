/** For the timer: noting that it ran, saying whether it still does, and telling the owner if its cycle failed. */

import { duration, SECOND } from '../base/time.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { forgetTicks, lastTick, recordTick, timerTrouble } from '../upkeep/timer.ts';

export { loadTimerEnv, removeTimerEnv, saveTimerEnv } from '../runtime/timer-env.ts';
export { reportFailedCycle, reportSoundCycle } from '../upkeep/breakdown.ts';

const RECORD_EVERY_MS = 30 * SECOND;

/** `interval` is the timer's, such as "5m". It may be called on every cycle, and writes at most twice a minute. */
export function recordTimerRun({ store, throttle }: Runtime, interval: string): void {
  if (throttle.isDue('tick', RECORD_EVERY_MS)) recordTick(store, duration(interval));
}

export const forgetTimerRuns = ({ store }: Runtime): void => forgetTicks(store);

/** `trouble` is a message for the owner, if the timer is overdue. */
export function timerHealth({ store }: Runtime): { lastRun: string | null; trouble: string | undefined } {
  return { lastRun: lastTick(store).at ?? null, trouble: timerTrouble(store) };
}
