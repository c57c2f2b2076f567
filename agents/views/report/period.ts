/** What happened in a period. It is read from the journal's newest entries, so older history costs nothing. */

import type { Call, Entry, Loop } from '../../../schemas/index.ts';
import { loopsWithIds } from '../../loops/records.ts';
import { isClosed } from '../../policy/transitions.ts';
import { asCall, asLoop, shapeOf } from '../../store/layout.ts';
import type { Store } from '../../store/store.ts';
import { loopsAtWork } from '../under-way.ts';

export interface Period {
  /** The loops that closed in it, and have not been reopened. */
  closed: Loop[];
  /** The calls that loops began in it, as they now stand. */
  calls: Call[];
  /** A command that has no loop made calls, of which only the ledger keeps the cost. */
  hasOtherCalls: boolean;
  /** Why each file that was turned away in it, such as a request in the inbox, could not be used. Oldest first. */
  refusals: string[];
  workedMs: number;
}

/** A loop as one entry wrote it. */
interface Revision {
  at: string;
  loop: Loop;
}

/** A stretch of time for which a loop is known to have been running. */
interface Run {
  start: string;
  end: string;
}

function* entriesSince({ catalog, journal }: Store, since: string): Generator<Entry> {
  for (let seq = catalog.seq; seq > 0; seq--) {
    const entry = journal.read(seq);
    if (entry.at < since) return;
    yield entry;
  }
}

/** `revisions` are oldest first. A run that was killed ends when it was last heard of, and not when that was noticed. */
function runsIn(revisions: Revision[]): Run[] {
  const runs: Run[] = [];
  const underWay = new Map<string, Run>();
  for (const { at, loop } of revisions) {
    const run = underWay.get(loop.id);
    const isRunning = loop.status === 'running';
    const wasKilled = !isRunning && (loop.last_failure?.code === 'interrupted' || loop.delivery?.intent);
    if (run && !wasKilled) run.end = at;
    if (!isRunning) {
      underWay.delete(loop.id);
    } else if (!run) {
      const begun = { start: loop.moved_at, end: at };
      underWay.set(loop.id, begun);
      runs.push(begun);
    }
  }
  return runs;
}

function timeWorked(store: Store, revisions: Revision[], since: string, until: string): number {
  const alive = loopsAtWork(store).filter(({ lease }) => lease);
  let total = 0;
  for (const { start, end } of runsIn([...revisions, ...alive.map((loop) => ({ at: until, loop }))])) {
    const length = Math.min(Date.parse(end), Date.parse(until)) - Math.max(Date.parse(start), Date.parse(since));
    total += Math.max(length, 0);
  }
  return total;
}

export function readPeriod(store: Store, since: string, until: string): Period {
  const revisions: Revision[] = [];
  const calls = new Map<string, Call>();
  const refusals: string[] = [];
  let hasOtherCalls = false;
  for (const { at, facts, changes } of entriesSince(store, since)) {
    hasOtherCalls ||= facts.some(({ type, loop }) => type === 'call' && !loop);
    refusals.unshift(...facts.filter(({ type }) => type === 'damaged').map(({ says }) => says));
    for (const { path, document } of changes) {
      const shape = document && shapeOf(path);
      if (shape === 'loop') revisions.push({ at, loop: asLoop(document) });
      if (shape === 'call' && !calls.has(path)) calls.set(path, asCall(document));
    }
  }
  revisions.reverse();

  // An entry may write an older document again, as when a home is adopted, so each document's own time decides.
  const closedInPeriod = ({ status, moved_at }: Loop): boolean => isClosed(status) && moved_at >= since;
  const closedIds = new Set(revisions.filter(({ loop }) => closedInPeriod(loop)).map(({ loop }) => loop.id));
  return {
    closed: loopsWithIds(store, closedIds).filter(closedInPeriod),
    calls: [...calls.values()].filter(({ at }) => at >= since),
    hasOtherCalls,
    refusals,
    workedMs: timeWorked(store, revisions, since, until),
  };
}
