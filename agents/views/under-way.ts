/** The work that is going on now, and the money that is set aside for it. */

import type { Call, Loop } from '../../schemas/index.ts';
import { isPresent, sumOf } from '../base/lists.ts';
import { loopsWithIds, recordsOfKind } from '../loops/records.ts';
import { roundUsd } from '../policy/budget.ts';
import { runningAmong } from '../policy/ranking.ts';
import { statePaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';
import { isInterrupted } from './list.ts';

/** The loops that a process is at work on. */
export function loopsAtWork(store: Store): Loop[] {
  const ids = runningAmong(store.summaries()).map(({ id }) => id);
  return loopsWithIds(store, ids).filter((loop) => !isInterrupted(store, loop));
}

/** The calls of running loops that have yet to be settled, and what is set aside for workers. */
export function callsUnderWay(store: Store): Call[] {
  const local = loopsAtWork(store).flatMap(({ id, moved_at }) =>
    recordsOfKind(store, id, 'call').filter(({ at, cost }) => cost === 'reserved' && at >= moved_at),
  );
  const submissions = Object.values(store.read(statePaths.submissions) ?? {});
  return [...local, ...submissions.map(({ call }) => call).filter(isPresent)];
}

/** A reservation that is not under way was left by a run that was killed, and counts as spent. */
export function testOfUnderWay(store: Store): (call: Call) => boolean {
  const underWay = callsUnderWay(store);
  return ({ cost, loop, at }) => cost === 'reserved' && underWay.some((call) => call.loop === loop && call.at === at);
}

/** What is set aside for the calls under way that began at or after `since`. Undefined if nothing is. */
export function reservedSince(store: Store, since: string): number | undefined {
  const calls = callsUnderWay(store).filter(({ at }) => at >= since);
  return roundUsd(sumOf(calls.map(({ usd }) => usd))) || undefined;
}
