/** Keeps cycles in flight in one process, and goes on observing while they work. */

import type { CycleView, Loop, StepReport } from '../schemas/index.ts';
import { waitForFirst } from './base/chores.ts';
import { isPresent } from './base/lists.ts';
import { MINUTE } from './base/time.ts';
import { startSendingNotices } from './chat/sending.ts';
import type { CycleOptions } from './cycle.ts';
import { cycle } from './cycle.ts';
import { COMMIT_REST_MS, COMMITTING, commitHistory } from './persist.ts';
import type { Scope } from './policy/ranking.ts';
import type { Runtime } from './runtime/runtime.ts';
import { historyTrouble } from './store/history.ts';
import { sendHeartbeat } from './upkeep/heartbeat.ts';
import { applyRetention } from './upkeep/retention.ts';

export interface DriveOptions extends Pick<CycleOptions, 'scope' | 'listenUntil'> {
  /** Told of each loop that a cycle takes up. */
  onStart?(loop: string): void;
  onStep?(report: StepReport): void;
  /** Called before each cycle, and so every half second or more often. */
  onTurn?(): void;
  /** Asked when nothing is in flight and nothing can start: whether to wait and look again. */
  keepWaiting?(): boolean;
  /** The outbox is left alone, because the caller is going to show some of its notices itself. */
  keepsNotices?: boolean;
}

const LOOK_AGAIN_MS = 500;

const cameByInbox = ({ origin }: Loop): boolean => origin.source === 'cli' || origin.source === 'inbox';

class Driver {
  /** The cycles that have a step, by the id of its loop. */
  private readonly inFlight = new Map<string, Promise<void>>();
  private readonly steps: StepReport[] = [];
  private takenFromInbox = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly options: DriveOptions,
  ) {}

  async run(): Promise<CycleView> {
    const { store, settings, chores, stopping, warnings } = this.runtime;
    // The first commit waits for the first outcome, and a short run sends its heartbeat at the end.
    chores.markDone(COMMITTING);
    chores.markDone('heartbeat');
    if (!settings.error) chores.start('retention', 0, () => applyRetention(store, settings));
    while (!chores.failures.length && !stopping.signal.aborted) {
      const hasMoreToDo = await this.takeTurn();
      if (!hasMoreToDo) break;
      this.startChores();
    }
    await this.windDown();
    await this.sendHeartbeat();
    return {
      idle: !this.steps.length,
      paused: store.control().paused,
      events: this.takenFromInbox,
      steps: this.steps,
      warnings: [...warnings.take(), historyTrouble(store)].filter(isPresent),
    };
  }

  /** Starts one cycle. If it finds no step, this waits for something to change, or returns false if nothing will. */
  private async takeTurn(): Promise<boolean> {
    const { store, chores } = this.runtime;
    const changesSoFar = (): number => store.catalog.seq + this.steps.length;
    const changesBefore = changesSoFar();
    this.options.onTurn?.();
    const hasStarted = await this.startCycle();
    // With nothing in flight no outcome is on its way, so whatever has changed is committed now.
    if (!this.inFlight.size) chores.start(COMMITTING, COMMIT_REST_MS, () => commitHistory(this.runtime));
    chores.startScheduled();

    if (hasStarted) {
      // Timers, signals and sockets get their turn even when every step is quick.
      await new Promise(setImmediate);
      return true;
    }
    if (changesSoFar() !== changesBefore) return true;
    const work = [...this.inFlight.values(), ...chores.pending()];
    if (!work.length && !this.options.keepWaiting?.()) return false;
    await waitForFirst(work, LOOK_AGAIN_MS);
    return true;
  }

  private startChores(): void {
    const { chores } = this.runtime;
    if (!this.options.keepsNotices) startSendingNotices(this.runtime, { isWorking: true });
    chores.start('heartbeat', MINUTE, () => this.sendHeartbeat());
  }

  private sendHeartbeat(): Promise<void> {
    const { store, settings, throttle, warnings } = this.runtime;
    return sendHeartbeat(store, settings, throttle, warnings);
  }

  /** An error stops new work, and is thrown once the work in flight has been recorded and the owner told. */
  private async windDown(): Promise<void> {
    const { chores } = this.runtime;
    await Promise.all([...this.inFlight.values(), ...chores.pending()]);
    if (!this.options.keepsNotices) startSendingNotices(this.runtime);
    await Promise.all(chores.pending());
    chores.start(COMMITTING, 0, () => commitHistory(this.runtime));
    await Promise.all(chores.pending());
    const failures = chores.failures.splice(0);
    if (failures.length) throw failures[0];
  }

  /** Resolves as soon as the cycle has planned, with true if it found a step. That step goes on meanwhile. */
  private startCycle(): Promise<boolean> {
    return new Promise((resolve) => {
      let loopInHand = '';
      const onPlanned: CycleOptions['onPlanned'] = ({ newLoops, step }) => {
        this.takenFromInbox += newLoops.filter(cameByInbox).length;
        if (!step) return;
        loopInHand = step.loop.id;
        this.inFlight.set(loopInHand, flight);
        this.options.onStart?.(loopInHand);
        resolve(true);
      };
      const flight = this.runCycle(onPlanned).then(() => {
        this.inFlight.delete(loopInHand);
        resolve(false);
      });
    });
  }

  /** It never rejects. An error joins the chores' failures, which end the run. */
  private async runCycle(onPlanned: CycleOptions['onPlanned']): Promise<void> {
    const { listenUntil, onStep } = this.options;
    const scope: Scope = (loop, step) => !this.inFlight.has(loop.id) && this.options.scope(loop, step);
    try {
      const report = await cycle(this.runtime, { scope, listenUntil, onPlanned });
      if (!report) return;
      this.steps.push(report);
      onStep?.(report);
    } catch (error) {
      this.runtime.chores.failures.push(error);
    }
  }
}

export const drive = (runtime: Runtime, options: DriveOptions): Promise<CycleView> =>
  new Driver(runtime, options).run();
