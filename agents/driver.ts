/** Keeps cycles in flight in one process, and goes on observing while they work. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { CycleView, StepReport } from '../schemas/index.ts';
import { cycle } from './cycle.ts';
import { publish } from './persist.ts';
import type { Scope } from './plan.ts';
import type { Runtime } from './runtime.ts';
import { historyTrouble } from './store/history.ts';
import { SECOND } from './time.ts';

export interface Course {
  scope: Scope;
  /** Told of each loop that a cycle takes up. */
  onStart?(loop: string): void;
  onStep?(report: StepReport): void;
  /** Asked when nothing is in flight and nothing can start: whether to wait and look again. */
  lingers?(): boolean;
}

const LOOK_AGAIN_MS = 500;

class Driver {
  private readonly inFlight = new Set<Promise<unknown>>();
  private readonly failures: unknown[] = [];
  private publishing: Promise<unknown> | null = null;
  private finished = 0;
  private events = 0;
  private readonly steps: StepReport[] = [];
  /** Loops that a cycle of this process is working on. */
  private readonly busy = new Set<string>();

  constructor(
    private readonly runtime: Runtime,
    private readonly course: Course,
  ) {}

  async run(): Promise<CycleView> {
    const { runtime } = this;
    // The first commit can wait for the first outcome.
    runtime.isDue('publish', SECOND);
    while (!this.failures.length && !runtime.stopping.signal.aborted) {
      const finishedBefore = this.finished;
      const started = await this.startCycle();
      this.publishSoon();
      if (started || this.finished > finishedBefore) continue;
      if (!this.inFlight.size && !this.course.lingers?.()) break;
      await this.pause();
    }
    await Promise.all([...this.inFlight, this.publishing]);
    await this.guarded(publish(runtime));
    if (this.failures.length) throw this.failures[0];
    const warnings = [...runtime.warnings.splice(0), historyTrouble(runtime.store) ?? []].flat();
    return {
      idle: !this.steps.length,
      paused: runtime.store.control().paused,
      events: this.events,
      steps: this.steps,
      warnings,
    };
  }

  /** Resolves once the cycle has planned: true if it found a step. */
  private startCycle(): Promise<boolean> {
    return new Promise((resolve) => {
      let taken: string | null = null;
      const onPlanned = ({ events, loop }: { events: number; loop: string | null }): void => {
        this.events += events;
        taken = loop;
        if (loop) {
          this.busy.add(loop);
          this.inFlight.add(flight);
          this.course.onStart?.(loop);
        }
        resolve(loop !== null);
      };
      const scope: Scope = (loop, step) => !this.busy.has(loop.id) && this.course.scope(loop, step);
      const flight = this.guarded(cycle(this.runtime, { scope, onPlanned })).then((report) => {
        this.inFlight.delete(flight);
        if (taken) this.busy.delete(taken);
        if (report) this.record(report);
        resolve(false);
      });
    });
  }

  private record(report: StepReport): void {
    this.finished++;
    this.steps.push(report);
    this.course.onStep?.(report);
  }

  /** Git works beside the cycles, so that it never holds them up. */
  private publishSoon(): void {
    if (this.publishing || !this.runtime.isDue('publish', SECOND)) return;
    this.publishing = this.guarded(publish(this.runtime)).then(() => {
      this.publishing = null;
    });
  }

  private async pause(): Promise<void> {
    const timer = new AbortController();
    await Promise.race([...this.inFlight, sleep(LOOK_AGAIN_MS, null, { signal: timer.signal }).catch(() => {})]);
    timer.abort();
  }

  /** An error stops new work, and is thrown once the work in flight has been recorded. */
  private guarded<Value>(work: Promise<Value>): Promise<Value | undefined> {
    return work.catch((error) => {
      this.failures.push(error);
      return undefined;
    });
  }
}

export const drive = (runtime: Runtime, course: Course): Promise<CycleView> => new Driver(runtime, course).run();
