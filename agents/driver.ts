/** Keeps cycles in flight in one process, and goes on observing while they work. */

import type { CycleView, StepReport } from '../schemas/index.ts';
import { firstOf } from './base/chores.ts';
import { MINUTE, SECOND } from './base/time.ts';
import { cycle } from './cycle.ts';
import { commitHistory, sendNotices } from './persist.ts';
import type { Scope } from './plan.ts';
import type { Runtime } from './runtime/runtime.ts';
import { historyTrouble } from './store/history.ts';
import { sendHeartbeat } from './upkeep/heartbeat.ts';
import { applyRetention } from './upkeep/retention.ts';

export interface DriveOptions {
  scope: Scope;
  /** Told of each loop that a cycle takes up. */
  onStart?(loop: string): void;
  onStep?(report: StepReport): void;
  /** Called before each cycle, and so every half second or more often. */
  onTurn?(): void;
  /** Asked when nothing is in flight and nothing can start: whether to wait and look again. */
  lingers?(): boolean;
}

const LOOK_AGAIN_MS = 500;

class Driver {
  /** By the loop that each is working on. */
  private readonly inFlight = new Map<string, Promise<unknown>>();
  private readonly steps: StepReport[] = [];
  private events = 0;
  /** A loop has come to rest since history was last brought up to date. */
  private hasOutcome = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly course: DriveOptions,
  ) {}

  async run(): Promise<CycleView> {
    const { runtime } = this;
    const { chores, store } = runtime;
    // The first commit can wait for the first outcome.
    chores.rest('publish');
    chores.rest('heartbeat');
    if (!runtime.configError) chores.start('retention', 0, () => applyRetention(runtime));
    while (!chores.failures.length && !runtime.stopping.signal.aborted) {
      const before = store.catalog.seq + this.steps.length;
      this.course.onTurn?.();
      const started = await this.startCycle();
      this.publishIfSettled();
      if (started) {
        // Timers, signals and sockets get their turn even when every step is quick.
        await new Promise(setImmediate);
      } else if (store.catalog.seq + this.steps.length === before) {
        const work = [...this.inFlight.values(), ...chores.pending()];
        if (!work.length && !this.course.lingers?.()) break;
        await firstOf(work, LOOK_AGAIN_MS);
      }
      sendNotices(runtime, LOOK_AGAIN_MS / 2);

      chores.start('heartbeat', MINUTE, () => sendHeartbeat(runtime));
    }
    await this.windDown();
    await sendHeartbeat(runtime);
    const warnings = [...runtime.warnings.splice(0), historyTrouble(store) ?? []].flat();
    return {
      idle: !this.steps.length,
      paused: store.control().paused,
      events: this.events,
      steps: this.steps,
      warnings,
    };
  }

  /** A commit tells of an outcome, so the steps on the way to one wait for it. */
  private publishIfSettled(): void {
    if (this.inFlight.size && !this.hasOutcome) return;
    this.runtime.chores.start('publish', SECOND, () => {
      this.hasOutcome = false;
      return commitHistory(this.runtime);
    });
  }

  /** An error stops new work, and is thrown once the work in flight has been recorded and the owner told. */
  private async windDown(): Promise<void> {
    const { runtime } = this;
    const { chores } = runtime;
    await Promise.all([...this.inFlight.values(), ...chores.pending()]);
    sendNotices(runtime);
    await Promise.all(chores.pending());
    chores.start('publish', 0, () => commitHistory(runtime));
    await Promise.all(chores.pending());
    if (chores.failures.length) throw chores.failures.splice(0)[0];
  }

  /** Resolves once the cycle has planned: true if it found a step. */
  private startCycle(): Promise<boolean> {
    return new Promise((resolve) => {
      let taken = '';
      const onPlanned = ({ events, loop }: { events: number; loop: string | null }): void => {
        this.events += events;
        if (!loop) return;
        taken = loop;
        this.inFlight.set(loop, flight);
        this.course.onStart?.(loop);
        resolve(true);
      };
      const scope: Scope = (loop, step) => !this.inFlight.has(loop.id) && this.course.scope(loop, step);
      const flight = cycle(this.runtime, { scope, onPlanned })
        .then((report) => report && this.record(report))
        .catch((error) => this.runtime.chores.failures.push(error))
        .then(() => {
          this.inFlight.delete(taken);
          resolve(false);
        });
    });
  }

  private record(report: StepReport): void {
    this.steps.push(report);
    this.hasOutcome ||= report.status !== 'open';
    this.course.onStep?.(report);
  }
}

export const drive = (runtime: Runtime, course: DriveOptions): Promise<CycleView> => new Driver(runtime, course).run();
