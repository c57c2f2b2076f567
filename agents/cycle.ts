import type { Loop, StepReport } from '../schemas/index.ts';
import { condense, takeInEvents } from './condense.ts';
import { execute } from './execute.ts';
import { observe } from './observe.ts';
import { persist, persistFault } from './persist.ts';
import type { PlannedStep } from './plan.ts';
import { plan } from './plan.ts';
import type { Scope } from './policy/ranking.ts';
import type { Runtime } from './runtime/runtime.ts';
import type { TakeEvent } from './sources/events.ts';
import { verify } from './verify.ts';

export interface CycleOptions {
  scope: Scope;
  /** Until this time on the monotonic clock, a channel may hold a poll open. */
  listenUntil?: number;
  /** Called once the cycle knows what it will do, so that another can start beside it. */
  onPlanned?(planned: { newLoops: Loop[]; step: PlannedStep | null }): void;
}

/** One pass through the six stages. It advances at most one loop, and reports where that leaves it. */
export async function cycle(runtime: Runtime, options: CycleOptions): Promise<StepReport | null> {
  const { scope, listenUntil = 0, onPlanned } = options;
  const takeLateEvent: TakeEvent = (event) => takeInEvents(runtime, [event]);

  const observations = await observe(runtime, { listenUntil, takeLateEvent });
  const newLoops = await condense(runtime, observations);
  const step = await plan(runtime, scope);
  onPlanned?.({ newLoops, step });
  if (!step) return null;
  try {
    const execution = await execute(runtime, step);
    const verification = await verify(runtime, execution);
    return await persist(runtime, verification);
  } catch (error) {
    return persistFault(runtime, step, error);
  }
}
