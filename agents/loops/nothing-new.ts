/** Tells a scheduled run that found only what the run before it had. Such a run is kept out of git. */

import type { Loop } from '../../schemas/index.ts';
import { canonical } from '../base/hashing.ts';
import { valueAt } from '../base/values.ts';
import { isEventful } from '../policy/schedules.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { saveLoop } from './lifecycle.ts';
import { answerOf, childrenOf, gradeOf, topmostOf } from './records.ts';
import { hasWatchMoved } from './watch-news.ts';

/** The loop, its steps, and theirs. */
const withSteps = (state: Snapshot, loop: Loop): Loop[] => [
  loop,
  ...childrenOf(state, loop).flatMap((child) => withSteps(state, child)),
];

/** The scheduled run that the loop is, or is a step of, unless some part of that run has been eventful. */
export function uneventfulRunOf(state: Snapshot, loop: Loop): Loop | undefined {
  const run = topmostOf(state, loop);
  // A loop that was last written in format 1 has no mark.
  const isUneventful = run.recurs && !withSteps(state, run).some((each) => each.eventful || isEventful(each));
  return isUneventful ? run : undefined;
}

/** An answer that quotes its sources is known by its quotes, since a model words it anew each time. */
function findingOf(state: Snapshot, loop: Loop): string {
  const { summary, output } = answerOf(state, loop) ?? {};
  const citations: unknown[] = Array.isArray(output?.citations) ? output.citations : [];
  const quotes = citations.map((citation) => valueAt(citation, 'quote')).filter((quote) => typeof quote === 'string');
  const content = quotes.length ? [...new Set(quotes)].sort() : [summary, output];
  return canonical([content, gradeOf(state, loop)]);
}

/** `earlier` is the same loop, or the same step, in the run before. */
function repeatsEarlierAnswer(state: Snapshot, loop: Loop, earlier: Loop | undefined): boolean {
  if (loop.children.length) {
    const earlierSteps = earlier ? childrenOf(state, earlier) : [];
    return childrenOf(state, loop).every((step, index) => repeatsEarlierAnswer(state, step, earlierSteps[index]));
  }
  if (answerOf(state, loop)?.nothing_new) return true;
  return earlier !== undefined && findingOf(state, loop) === findingOf(state, earlier);
}

/** A schedule's first success is news, and so is one that follows a failure. */
function hasFoundNothingNew(state: Snapshot, run: Loop): boolean {
  const { last_success, watch } = run.recurs ?? {};
  const answer = last_success && answerOf(state, run);
  if (!answer || !uneventfulRunOf(state, run)) return false;
  const followsFailure = state.read(statePaths.schedule(run.origin.name ?? ''))?.failures;
  if (followsFailure) return false;
  if (watch) return !hasWatchMoved(state, run, watch, answer);
  return repeatsEarlierAnswer(state, run, state.loop(last_success));
}

/** For a loop that has just become done. Returns it as it is then stored. */
export function markIfNothingNew(tx: Transaction, done: Loop): Loop {
  if (!hasFoundNothingNew(tx, done)) return done;
  const [, ...steps] = withSteps(tx, done);
  for (const step of steps) saveLoop(tx, { ...step, nothing_new: true });
  return saveLoop(tx, { ...done, nothing_new: true });
}
