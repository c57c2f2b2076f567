/** Gathers the commits that a loop's next run builds on: its own, and those of the loops before it. */

import type { WorkSoFar } from '../../executors/contract.ts';
import { failed, Setback } from '../../executors/contract.ts';
import type { Data, Loop } from '../../schemas/index.ts';
import type { Present } from '../base/time.ts';
import { latestWork, openingPlanOf, ownWork } from '../loops/earlier-work.ts';
import { failureOfItems, ITEMS_LEFT_OUT } from '../loops/items.ts';
import { topOf } from '../loops/stack.ts';
import type { ExecutorTable } from '../policy/executor-table.ts';
import { outOfTime } from '../policy/limits.ts';
import { isOutOfTime } from '../policy/task-settings.ts';
import type { Snapshot } from '../store/reader.ts';

function commitOf(state: Snapshot, executors: ExecutorTable, loop: Loop): Data | undefined {
  return executors.traitsOf(loop.executor).makesCommits ? latestWork(state, loop) : undefined;
}

const idsBefore = ({ follows, after }: Loop): string[] => (follows ? [follows, ...after] : after);

/** The commits of the nearest done loops that have any, going back along `follows` and `after`, and down into steps. */
function acceptedWork(state: Snapshot, executors: ExecutorTable, loop: Loop): Data[] {
  const parent = loop.parent ? state.loop(loop.parent) : undefined;
  // An item's dependencies are in its stack. Any other first step comes after whatever its parent does.
  if (parent?.stack) return [];
  const ids = new Set([...idsBefore(loop), ...(parent && !loop.after.length ? parent.after : [])]);
  const accepted: Data[] = [];
  // Iterating over a set also visits what is added meanwhile.
  for (const id of ids) {
    const earlier = state.loop(id);
    if (!earlier) continue;
    const work = earlier.status === 'done' && commitOf(state, executors, earlier);
    if (work) accepted.push(work);
    else for (const next of [...idsBefore(earlier), ...earlier.children]) ids.add(next);
  }
  return accepted;
}

/** Throws a `Setback` if the loop's time is up. A parent's never is, since its children have the same deadline. */
export function requireTime(loop: Loop, { now, zone }: Present): void {
  const until = loop.settings?.until;
  if (!until || !isOutOfTime(loop, now) || loop.children.length) return;
  const { last_failure } = loop;
  const failure = outOfTime(until, zone);
  const before = loop.actions ? last_failure?.message : 'It had not been started.';
  const sentences = last_failure?.code === failure.code ? [before] : [failure.message, before];
  const message = sentences.filter(Boolean).join(' ');
  throw new Setback(failed({ ...last_failure, code: failure.code, message, retryable: false }));
}

/** Throws a `Setback` for a stack that has nothing in it to deliver. */
function requireItems(state: Snapshot, loop: Loop): void {
  if (!loop.stack || loop.stack.items.length) return;
  const failure = failureOfItems(state, loop) ?? { code: ITEMS_LEFT_OUT, message: 'Every item was cancelled.' };
  throw new Setback(failed({ ...failure, retryable: false }));
}

export function workSoFar(state: Snapshot, executors: ExecutorTable, loop: Loop, now: number): WorkSoFar {
  requireItems(state, loop);
  const { mayBeUnverified, ...own } = ownWork(state, loop);
  // What a run has left unverified when the time is up is still handed in, once.
  const until = loop.settings?.until;
  const isLastLook = mayBeUnverified && !loop.stack;
  if (!isLastLook) requireTime(loop, { now, zone: state.zone });
  const followed = loop.follows ? state.loop(loop.follows) : undefined;
  return {
    ...own,
    followed: followed && commitOf(state, executors, followed),
    accepted: acceptedWork(state, executors, loop),
    top: topOf(state, loop),
    opening: loop.stack && openingPlanOf(state, loop),
    stop: until && isOutOfTime(loop, now) && !loop.stack ? outOfTime(until, state.zone) : undefined,
  };
}
