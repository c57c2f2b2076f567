/** Finds earlier outcomes that bear on a request. */

import type { Loop } from '../../schemas/index.ts';
import { clip } from '../base/text.ts';
import { answerOf, loopsWithIds } from '../loops/records.ts';
import type { ExecutorTable } from '../policy/executor-table.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';
import { closestPrecedents, type Precedent } from './precedents.ts';

const MOST_CACHED = 5000;
const MOST_RECALLED = 3;
/** A loop can be reopened and closed again, which puts it last. So this many of the latest are always read afresh. */
const ALWAYS_READ = 3;

/** A closed loop in short. It is a tuple to keep the cache small. `request` is empty if it must not be recalled. */
type Recollection = [id: string, movedAt: string, workspace: string | null, request: string, outcome: string];

/** Undefined for a loop that found nothing out, such as a failure, a reminder or a parent, whose steps speak for it. */
function findingOf(state: Snapshot, executors: ExecutorTable, loop: Loop): string | undefined {
  // Text from outside stays out of unrelated briefs.
  if (loop.untrusted || loop.status !== 'done') return undefined;
  if (loop.children.length || executors.traitsOf(loop.executor).oneOff) return undefined;
  const answer = answerOf(state, loop);
  return answer?.nothing_new ? undefined : answer?.summary;
}

function recollectionOf(state: Snapshot, executors: ExecutorTable, loop: Loop): Recollection {
  const { id, moved_at, workspace, text } = loop;
  const finding = findingOf(state, executors, loop);
  return finding ? [id, moved_at, workspace, clip(text, 300), clip(finding, 700)] : [id, moved_at, workspace, '', ''];
}

/** Oldest first. */
function readRecollections(store: Store, executors: ExecutorTable): Recollection[] {
  const { recollections: cached = [] } = store.cache.read<{ recollections: Recollection[] }>('outcomes');
  const byId = new Map(cached.map((recollection) => [recollection[0], recollection]));
  const closed = [...store.catalog.loose];
  const toRead = closed.filter((id, index) => !byId.has(id) || index >= closed.length - ALWAYS_READ);
  const changed = loopsWithIds(store, toRead).filter(({ id, moved_at }) => byId.get(id)?.[1] !== moved_at);
  for (const loop of changed) byId.set(loop.id, recollectionOf(store, executors, loop));
  const recollections = [...byId.values()].slice(-MOST_CACHED);
  if (changed.length) store.cache.write('outcomes', { recollections });
  return recollections;
}

/** From the loop's own workspace, and not those of `except`, which the brief already has. */
export function relevantOutcomes(store: Store, executors: ExecutorTable, loop: Loop, except: Loop[]): string[] {
  const excluded = [loop, ...except].map(({ id }) => id);
  // By request, since the latest outcome of a request that is made again replaces the earlier ones.
  const latest = new Map<string, Precedent & { day: string }>();
  for (const [id, movedAt, workspace, request, outcome] of readRecollections(store, executors).reverse()) {
    if (!request || workspace !== loop.workspace || excluded.includes(id) || latest.has(request)) continue;
    latest.set(request, { request, outcome, day: movedAt.slice(0, 10) });
  }
  const closest = closestPrecedents(loop.text, [...latest.values()], MOST_RECALLED);
  return closest.map(({ day, request, outcome }) => `On ${day}, "${request}": ${outcome}`);
}
