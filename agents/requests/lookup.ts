/** Finds the loop that someone has named by the start of its id, or of its approval's. */

import type { Loop } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { clip } from '../base/text.ts';
import type { Target } from '../loops/operations.ts';
import { loopsWithIds } from '../loops/records.ts';
import type { Settings } from '../runtime/settings.ts';
import type { Inbox } from '../store/inbox.ts';
import type { Store } from '../store/store.ts';
import { draftLoop } from './drafting.ts';

/** A loop is in the store, or else still in the inbox, from where it is drafted by the settings. */
export interface LoopFinder {
  store: Store;
  inbox: Inbox;
  settings: Settings;
}

const MOST_MATCHES_NAMED = 5;
/** How many closed loops are searched for an approval that has been used, so as to say so. */
const RECENTLY_CLOSED = 50;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

const notFound = (typed: string): LoopError =>
  new LoopError('not_found', `No loop has the id "${clip(typed, 40)}".`, '`loop list --all` shows them all.');

function idsStartingWith({ inbox, store }: Pick<LoopFinder, 'inbox' | 'store'>, prefix: string): string[] {
  // The inbox is read first, because loops move from there to the store.
  const ids = new Set(inbox.events(prefix).map(({ id }) => id));
  for (const id of store.refresh().catalog.loops.keys()) {
    if (id.startsWith(prefix)) ids.add(id);
  }
  // The index of records needs at least two letters.
  const starts = prefix.length > 1 ? [prefix] : LETTERS.map((letter) => prefix + letter);
  for (const id of starts.flatMap((start) => [...store.catalog.recorded(start).keys()])) {
    if (ids.size < MOST_MATCHES_NAMED && store.loop(id)) ids.add(id);
  }
  return [...ids];
}

/** The one loop, queued, open or closed, whose id starts with what was typed. */
export function resolveId(finder: Pick<LoopFinder, 'inbox' | 'store'>, typed: string): string {
  const prefix = typed.trim().toLowerCase();
  if (!/^[a-z][a-z0-9]{0,11}$/.test(prefix)) throw notFound(typed);
  const ids = idsStartingWith(finder, prefix);
  const [id] = ids;
  if (!id) throw notFound(typed);
  if (ids.length === 1) return id;
  const message = `Several loops start with "${prefix}": ${ids.slice(0, MOST_MATCHES_NAMED).join(', ')}.`;
  throw usageError('ambiguous_id', message, 'Type more of the id.');
}

/** A loop that is still in the inbox is given as it will be taken in. */
export function findLoop(finder: LoopFinder, typed: string): Loop {
  const { inbox, store, settings } = finder;
  const id = resolveId(finder, typed);
  const [event] = inbox.events(id);
  const loop = store.refresh().loop(id) ?? (event && draftLoop(settings, store, event));
  if (!loop) throw notFound(typed);
  return loop;
}

function findByApproval(store: Store, typed: string): Target {
  const isNamed = (id?: string): boolean => id?.startsWith(typed.toLowerCase()) ?? false;
  const open = [...store.refresh().summaries()].filter(({ approval }) => isNamed(approval)).map(({ id }) => id);
  const candidates = open.length ? open : [...store.catalog.loose].slice(-RECENTLY_CLOSED);
  const [loop, other] = loopsWithIds(store, candidates).filter(({ approval }) => isNamed(approval?.id));
  if (other) throw usageError('ambiguous_id', `Several approvals start with "${typed}".`, 'Type more of the id.');
  if (loop) return { loop, approval: loop.approval?.id };
  const message = `No approval has the id "${clip(typed, 40)}". If one did, it has been used, or is void.`;
  throw new LoopError('not_found', message, '`loop status` shows what waits for you.');
}

/** An approval's id starts with a digit, and a loop's with a letter. */
export const findTarget = (finder: LoopFinder, typed: string): Target =>
  /^\d/.test(typed) ? findByApproval(finder.store, typed) : { loop: findLoop(finder, typed) };
