import { uptime } from './time.ts';

/** Work that goes on beside the cycles, so that git, Telegram or a gate being slow never holds them up. */
export class Chores {
  private readonly running = new Map<string, Promise<void>>();
  private readonly endedAt = new Map<string, number>();
  readonly failures: unknown[] = [];

  /** `guard` deals with what a chore throws. What it throws itself ends up in `failures`. */
  constructor(private readonly guard: (name: string, work: () => Promise<unknown>) => Promise<unknown>) {}

  /** Does nothing if one of this name is running, or ended less than `restMs` ago. */
  start(name: string, restMs: number, work: () => Promise<unknown>): void {
    if (this.running.has(name) || uptime() - (this.endedAt.get(name) ?? -Infinity) < restMs) return;
    const chore = this.guard(name, work).then(
      () => {},
      (error) => void this.failures.push(error),
    );
    this.running.set(
      name,
      chore.then(() => {
        this.running.delete(name);
        this.rest(name);
      }),
    );
  }

  /** Counts it as just done. */
  rest(name: string): void {
    this.endedAt.set(name, uptime());
  }

  /** They never reject. */
  pending(name?: string): Promise<void>[] {
    return [...this.running].flatMap(([each, chore]) => (!name || each === name ? chore : []));
  }
}

/** Waits for the first of them to end, or for this long. */
export async function firstOf(work: Promise<unknown>[], ms: number): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([
    ...work,
    new Promise((resolve) => {
      timer = setTimeout(resolve, ms);
    }),
  ]);
  clearTimeout(timer);
}
