import type { Clock } from './clock.ts';

/** Remembers when each named task was last done in this process, so that it is not done too often. */
export class Throttle {
  private readonly lastDone = new Map<string, number>();

  constructor(private readonly clock: Clock) {}

  /** True the first time, and then at most once in each interval. A true answer counts as doing the task. */
  isDue(task: string, intervalMs: number): boolean {
    if (this.wasDoneWithin(task, intervalMs)) return false;
    this.markDone(task);
    return true;
  }

  /** True only the first time that it is asked about this task. */
  isFirstTime(task: string): boolean {
    if (this.lastDone.has(task)) return false;
    this.markDone(task);
    return true;
  }

  wasDoneWithin(task: string, intervalMs: number): boolean {
    const last = this.lastDone.get(task);
    return last !== undefined && this.clock.monotonic() - last < intervalMs;
  }

  markDone(task: string): void {
    this.lastDone.set(task, this.clock.monotonic());
  }

  /** Makes every task due, as it is in a new process. */
  reset(): void {
    this.lastDone.clear();
  }
}
