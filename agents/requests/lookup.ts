import type { Loop } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { clip } from '../base/text.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { draftLoop } from './drafting.ts';

const notFound = (typed: string): LoopError =>
  new LoopError('not_found', `No loop has the id "${clip(typed, 40)}".`, '`loop list --all` shows them all.');

/** The one loop, queued, open or closed, whose id starts with what was typed. */
export function resolveId({ inbox, store }: Runtime, typed: string): string {
  const prefix = typed.trim().toLowerCase();
  if (!/^[a-z][a-z0-9]{0,11}$/.test(prefix)) throw notFound(typed);
  // The inbox comes first, because loops move from there to the store.
  const ids = new Set(inbox.events(prefix).map(({ id }) => id));
  for (const id of store.refresh().catalog.loops.keys()) if (id.startsWith(prefix)) ids.add(id);
  const prefixes = prefix.length > 1 ? [prefix] : [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => prefix + letter);
  for (const start of prefixes)
    for (const id of store.catalog.recorded(start).keys()) if (ids.size < 5 && store.loop(id)) ids.add(id);
  const [id, other] = ids;
  if (!id) throw notFound(typed);
  if (other)
    throw usageError(
      'ambiguous_id',
      `Several loops start with "${prefix}": ${[...ids].slice(0, 5).join(', ')}.`,
      'Type more of the id.',
    );
  return id;
}

/** A loop that is still in the inbox is given as it will be taken in. */
export function findLoop(runtime: Runtime, typed: string): Loop {
  const id = resolveId(runtime, typed);
  const [event] = runtime.inbox.events(id);
  const loop = runtime.store.refresh().loop(id) ?? (event && draftLoop(runtime, runtime.store, event));
  if (!loop) throw notFound(typed);
  return loop;
}
