/** The three ways to drive cycles: one, until idle, and for the sake of one loop. */

import type { CycleView, Request, ShowView } from '../../schemas/index.ts';
import type { DriveOptions } from '../driver.ts';
import { drive } from '../driver.ts';
import { latestResult, requireLoop } from '../loops/records.ts';
import type { Scope } from '../policy/ranking.ts';
import { remoteTrouble } from '../remote/watching.ts';
import type { Arrival } from '../requests/checking.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { QUIET_MS } from '../sources/inbox.ts';
import type { Store } from '../store/store.ts';
import { showInFull } from '../views/show-in-full.ts';
import { enqueue } from './enqueue.ts';

export type Watchers = Pick<DriveOptions, 'onStep' | 'onTurn'>;

/** A file that was dropped just before is waited for this long, which is enough to know that it is complete. */
const SETTLING_MS = 1.5 * QUIET_MS;

/** Advances one loop: an attempt, and its delivery if that needs nobody's approval. */
export function cycleOnce(runtime: Runtime, watchers: Watchers = {}): Promise<CycleView> {
  const { store } = runtime;
  let chosen: string | undefined;
  const scope: Scope = ({ id }, step) => {
    if (!chosen) return true;
    if (id !== chosen) return false;
    const wasPreliminary = latestResult(store, requireLoop(store, id))?.outcome.kind === 'revised';
    return step === 'deliver' || step === 'reconcile' || wasPreliminary;
  };
  const onStart = (id: string): void => {
    chosen = id;
  };
  return drive(runtime, { ...watchers, scope, onStart });
}

/** With `listenMs`, it stays for at least that long, and takes up whatever arrives. */
export function cycleUntilIdle(runtime: Runtime, listenMs = 0, watchers: Watchers = {}): Promise<CycleView> {
  const { clock, inbox } = runtime;
  const start = clock.monotonic();
  const keepWaiting = (): boolean => {
    const elapsed = clock.monotonic() - start;
    return elapsed < listenMs || (elapsed < SETTLING_MS && inbox.waiting().length > 0);
  };
  return drive(runtime, { ...watchers, scope: () => true, listenUntil: start + listenMs, keepWaiting });
}

/** The id of the loop, and those of all the loops that it waits on, directly or not. */
function loopsNeededBy(store: Store, id: string): Set<string> {
  const childrenByParent = new Map<string, string[]>();
  for (const { id: child, parent } of store.summaries()) {
    if (parent) childrenByParent.set(parent, [...(childrenByParent.get(parent) ?? []), child]);
  }
  const needed = new Set([id]);
  // Iterating over a set also visits what is added meanwhile.
  for (const each of needed) {
    const { after = [], awaits } = store.catalog.loops.get(each) ?? {};
    for (const other of [...after, ...(childrenByParent.get(each) ?? [])]) needed.add(other);
    if (awaits) needed.add(awaits);
  }
  return needed;
}

/** Whether the loop will move with no help from the owner, and without waiting for a time. */
function canMove(store: Store, id: string): boolean {
  const loop = store.catalog.loops.get(id);
  if (loop?.waiting === 'worker') return !remoteTrouble(store);
  if (loop?.status === 'open') return !store.control().paused;
  return loop?.status === 'running';
}

/** Cycles until the loop settles or must wait. Unrelated loops are left for the timer. */
export async function runToRest(
  runtime: Runtime,
  id: string,
  options: Pick<DriveOptions, 'keepsNotices'> = {},
): Promise<ShowView> {
  const { store, warnings } = runtime;
  let cached = { seq: -1, needed: new Set<string>() };
  const needed = (): Set<string> => {
    if (cached.seq !== store.catalog.seq) cached = { seq: store.catalog.seq, needed: loopsNeededBy(store, id) };
    return cached.needed;
  };
  const keepWaiting = (): boolean => {
    const isCancelled = store.refresh().loop(id)?.status === 'cancelled';
    return !isCancelled && [...needed()].some((each) => canMove(store, each));
  };
  const run = await drive(runtime, { ...options, scope: (loop) => needed().has(loop.id), keepWaiting });
  warnings.add(...run.warnings);
  return showInFull(runtime, id);
}

export async function enqueueAndRun(runtime: Runtime, request: Request, arrival: Arrival): Promise<ShowView> {
  const { id } = await enqueue(runtime, request, arrival);
  if (!id) throw new Error('Only a dry run gives no id.');
  return runToRest(runtime, id);
}
