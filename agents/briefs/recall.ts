/** Finds earlier outcomes that bear on a request. */

import type { Loop } from '../../schemas/index.ts';
import { clip } from '../base/text.ts';
import { answerOf, loopsWithIds } from '../loops/records.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';
import { mostRelevant } from './relevance.ts';

const MOST_CACHED = 5000;
const MOST_RECALLED = 3;
/** A loop can be reopened and closed again, which puts it last. So this many of the latest are always read afresh. */
const ALWAYS_READ = 3;

/** A closed loop in short. It is a tuple to keep the cache small. `text` is empty if it must not be recalled. */
type Recollection = [id: string, movedAt: string, workspace: string | null, text: string];

function recollectionOf(state: Snapshot, loop: Loop): Recollection {
  const { id, moved_at, workspace, status } = loop;
  // Text from outside stays out of unrelated briefs.
  if (loop.untrusted || status === 'cancelled') return [id, moved_at, workspace, ''];
  const outcome = clip(answerOf(state, loop)?.summary ?? loop.why, 700);
  return [id, moved_at, workspace, `"${clip(loop.text, 300)}" (${status}): ${outcome}`];
}

/** Oldest first. */
function readRecollections(store: Store): Recollection[] {
  const { digests: cached = [] } = store.cache.read<{ digests: Recollection[] }>('outcomes');
  const byId = new Map(cached.map((recollection) => [recollection[0], recollection]));
  const closed = [...store.catalog.loose];
  const toRead = closed.filter((id, index) => !byId.has(id) || index >= closed.length - ALWAYS_READ);
  const changed = loopsWithIds(store, toRead).filter(({ id, moved_at }) => byId.get(id)?.[1] !== moved_at);
  for (const loop of changed) byId.set(loop.id, recollectionOf(store, loop));
  const digests = [...byId.values()].slice(-MOST_CACHED);
  if (changed.length) store.cache.write('outcomes', { digests });
  return digests;
}

/** From the loop's own workspace, and not those of `except`, which the brief already has. */
export function relevantOutcomes(store: Store, loop: Loop, except: Loop[]): string[] {
  const excluded = [loop, ...except].map(({ id }) => id);
  const texts: string[] = [];
  for (const [id, , workspace, text] of readRecollections(store).reverse()) {
    if (text && workspace === loop.workspace && !excluded.includes(id)) texts.push(text);
  }
  return mostRelevant(loop.text, texts, (text) => text, MOST_RECALLED);
}
