/** Tells a scheduled run that found only what the run before it had. Such a run is kept out of git. */

import type { Loop, WaitingFor } from '../../schemas/index.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { saveLoop } from './lifecycle.ts';
import { answerOf, childrenOf, latestResult, lineage } from './records.ts';
import { alertOfWatch } from './watch-news.ts';

/** The waits that a run comes out of by itself, and soon. */
const SHORT_WAITS: (WaitingFor | null)[] = ['dependency', 'retry', 'worker'];

/** The loop, its steps, and theirs. */
const withSteps = (state: Snapshot, loop: Loop): Loop[] => [
  loop,
  ...childrenOf(state, loop).flatMap((child) => withSteps(state, child)),
];

/** It has not failed, needed the owner or proposed an effect. */
function isUneventful(state: Snapshot, loop: Loop): boolean {
  const isGoingWell = ['open', 'running', 'done'].includes(loop.status) || SHORT_WAITS.includes(loop.waiting_for);
  return isGoingWell && !latestResult(state, loop)?.effect;
}

/** Whether the loop is a scheduled run, or a step of one, that is still open and may end with nothing new. */
export function mayFindNothingNew(state: Snapshot, loop: Loop): boolean {
  const run = lineage(state, loop.parent).at(-1) ?? loop;
  if (!run.recurs?.last_success || run.status === 'done') return false;
  return withSteps(state, run).every((each) => isUneventful(state, each));
}

/** `earlier` is the same loop, or the same step, in the run before. */
function repeatsEarlierAnswer(state: Snapshot, loop: Loop, earlier: Loop | undefined): boolean {
  if (loop.children.length) {
    const earlierSteps = earlier ? childrenOf(state, earlier) : [];
    return childrenOf(state, loop).every((step, index) => repeatsEarlierAnswer(state, step, earlierSteps[index]));
  }
  const answer = answerOf(state, loop);
  return Boolean(answer?.nothing_new) || answer?.summary === answerOf(state, earlier)?.summary;
}

function hasFoundNothingNew(state: Snapshot, run: Loop): boolean {
  const { last_success, watch } = run.recurs ?? {};
  const answer = last_success && answerOf(state, run);
  if (!answer || !withSteps(state, run).every((each) => isUneventful(state, each))) return false;
  if (watch) return !alertOfWatch(state, run, watch, answer);
  return repeatsEarlierAnswer(state, run, state.loop(last_success));
}

/** For a loop that has just become done. Returns it as it is then stored. */
export function markIfNothingNew(tx: Transaction, done: Loop): Loop {
  if (!hasFoundNothingNew(tx, done)) return done;
  const [, ...steps] = withSteps(tx, done);
  for (const step of steps) saveLoop(tx, { ...step, nothing_new: true });
  return saveLoop(tx, { ...done, nothing_new: true });
}
