import type { Clock } from './clock.ts';
import { Throttle } from './throttle.ts';

type Work = () => Promise<unknown>;

/** Work that goes on beside the cycles, so that a slow git, channel or gate never holds them up. */
export class Chores {
  /** Errors that `guard` passed on. The driver stops at the first. */
  readonly failures: unknown[] = [];
  private readonly running = new Map<string, Promise<void>>();
  private readonly scheduled = new Map<string, { restMs: number; work: Work }>();
  private readonly throttle: Throttle;

  /** `guard` runs each chore, and deals with what it throws. */
  constructor(
    clock: Clock,
    private readonly guard: (name: string, work: Work) => Promise<unknown>,
  ) {
    this.throttle = new Throttle(clock);
  }

  /** Does nothing if a chore of this name is running, or ended less than `restMs` ago. */
  start(name: string, restMs: number, work: Work): void {
    if (this.running.has(name) || this.throttle.wasDoneWithin(name, restMs)) return;
    this.scheduled.delete(name);
    this.running.set(name, this.run(name, work));
  }

  /** Keeps a chore until `startScheduled` is able to start it. Unlike with `start`, it is not dropped meanwhile. */
  schedule(name: string, restMs: number, work: Work): void {
    this.scheduled.set(name, { restMs, work });
  }

  startScheduled(): void {
    for (const [name, { restMs, work }] of this.scheduled) this.start(name, restMs, work);
  }

  /** Counts the chore as just ended, so that its rest begins now. */
  markDone(name: string): void {
    this.throttle.markDone(name);
  }

  /** The chores that are running, or the one of this name. Their promises never reject. */
  pending(name?: string): Promise<void>[] {
    const chores = [...this.running].filter(([each]) => name === undefined || each === name);
    return chores.map(([, chore]) => chore);
  }

  private async run(name: string, work: Work): Promise<void> {
    try {
      await this.guard(name, work);
    } catch (error) {
      this.failures.push(error);
    }
    this.running.delete(name);
    this.markDone(name);
  }
}

/** Waits until one of the promises settles, but no longer than `ms`. */
export async function waitForFirst(promises: Promise<unknown>[], ms: number): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await Promise.race([...promises, timeUp]);
  clearTimeout(timer);
}
