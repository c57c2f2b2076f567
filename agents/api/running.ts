/** The three ways to drive cycles: one, until idle, and for the sake of one loop. */

import type { CycleView, Loop, ShowView } from '../../schemas/index.ts';
import { uptime } from '../base/time.ts';
import { type DriveOptions, drive } from '../driver.ts';
import { remoteTrouble } from '../remote/handover.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { QUIET_MS } from '../sources/inbox.ts';
import { statePaths } from '../store/layout.ts';
import { show } from '../views/loops.ts';

type Watch = Pick<DriveOptions, 'onStep' | 'onTurn'>;

/** Advances one loop: an attempt, and its delivery if that needs nobody's approval. */
export function cycleOnce(runtime: Runtime, watch: Watch = {}): Promise<CycleView> {
  let chosen: string | undefined;
  const wasPreliminary = (id: string): boolean =>
    runtime.store.read(statePaths.record(id, runtime.store.loop(id)?.actions ?? 0, 'result'))?.outcome.kind ===
    'revised';
  return drive(runtime, {
    ...watch,
    scope: ({ id }, step) =>
      !chosen || (id === chosen && (step === 'deliver' || step === 'reconcile' || wasPreliminary(id))),
    onStart: (id) => {
      chosen = id;
    },
  });
}

export function cycleUntilIdle(runtime: Runtime, listenMs = 0, watch: Watch = {}): Promise<CycleView> {
  const start = uptime();
  runtime.listensUntil = start + listenMs;
  const elapsed = (): number => uptime() - start;
  // A file dropped just before is worth the moment that it takes to know it is complete.
  const settling = (): boolean => elapsed() < 1.5 * QUIET_MS && runtime.inbox.waiting().length > 0;
  return drive(runtime, { ...watch, scope: () => true, lingers: () => elapsed() < listenMs || settling() });
}

/** The loop, and all that it waits on. */
function needs({ store }: Runtime, id: string): Set<string> {
  const children = new Map<string, string[]>();
  for (const { id, parent } of store.summaries())
    if (parent) children.set(parent, [...(children.get(parent) ?? []), id]);
  const needed = new Set([id]);
  for (const each of needed) {
    for (const other of [...(store.catalog.loops.get(each)?.after ?? []), ...(children.get(each) ?? [])])
      needed.add(other);
  }
  return needed;
}

/** Cycles until the loop settles or must wait. Unrelated loops are left for the timer. */
export async function runToRest(runtime: Runtime, id: string, watch: Watch = {}): Promise<ShowView> {
  const { store } = runtime;
  let known = { seq: -1, needed: new Set<string>() };
  const needed = (): Set<string> => {
    if (known.seq !== store.catalog.seq) known = { seq: store.catalog.seq, needed: needs(runtime, id) };
    return known.needed;
  };
  const canMove = (each: string): boolean => {
    const { status, waiting } = store.catalog.loops.get(each) ?? {};
    return (
      status === 'running' ||
      (waiting === 'worker' && !remoteTrouble(runtime)) ||
      (status === 'open' && !store.control().paused)
    );
  };
  const lingers = (): boolean =>
    (store.refresh().loop(id) as Loop | undefined)?.status !== 'cancelled' && [...needed()].some(canMove);
  const { warnings } = await drive(runtime, { ...watch, scope: (loop) => needed().has(loop.id), lingers });
  runtime.warnings.push(...warnings);
  return show(runtime, id);
}
