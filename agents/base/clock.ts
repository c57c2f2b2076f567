import { lastWakeTime } from './processes.ts';

/** The time, as something that is passed in, so that a test can set it. Both readings are in milliseconds. */
export interface Clock {
  /** The date. It jumps when the machine's clock is set. */
  now(): number;
  /** For lengths of time. It never jumps, and the processes of one boot share it. On Linux it stops during sleep. */
  monotonic(): number;
  /** Only where `monotonic` runs on during sleep: how long ago the machine last woke. It may start a program. */
  sinceWaking?(): number;
}

/** On macOS, Node's monotonic clock and its timers run on while the machine sleeps. */
export const COUNTS_SLEEP = process.platform === 'darwin';

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonic: () => Number(process.hrtime.bigint() / 1_000_000n),
  sinceWaking: COUNTS_SLEEP ? () => Date.now() - lastWakeTime() : undefined,
};

/** How far a file's time is from the present, either way. The kernel stamps files by the machine's own clock. */
export const fileAge = (fileTimeMs: number): number => Math.abs(systemClock.now() - fileTimeMs);
