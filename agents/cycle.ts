import type { StepReport } from '../schemas/index.ts';
import { condense } from './condense.ts';
import { execute } from './execute.ts';
import { observe } from './observe.ts';
import { persist, persistFault } from './persist.ts';
import { plan, type Scope } from './plan.ts';
import type { Runtime } from './runtime/runtime.ts';
import { verify } from './verify.ts';

export interface CycleOptions {
  scope: Scope;
  /** Called once the cycle knows what it will do, so that another can start beside it. */
  onPlanned(planned: { events: number; loop: string | null }): void;
}

/** One pass through the six stages. It advances at most one loop, and reports where that leaves it. */
export async function cycle(runtime: Runtime, { scope, onPlanned }: CycleOptions): Promise<StepReport | null> {
  const incoming = await observe(runtime);
  const events = await condense(runtime, incoming);
  const step = await plan(runtime, scope);
  onPlanned({ events, loop: step?.loop.id ?? null });
  if (!step) return null;
  try {
    const work = await execute(runtime, step);
    const checked = await verify(runtime, work);
    return await persist(runtime, checked);
  } catch (error) {
    return persistFault(runtime, step, error);
  }
}
