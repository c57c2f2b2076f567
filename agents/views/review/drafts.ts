/** A copy of the comments that the owner has not yet sent. A browser keeps its own by port, and a restart changes that. */

import { findLoop, type LoopFinder } from '../../requests/lookup.ts';

const cacheName = (finder: LoopFinder, typed: string): string => `comments/${findLoop(finder, typed).id}`;

export const readDrafts = (finder: LoopFinder, typed: string): unknown[] =>
  finder.store.cache.read<{ drafts: unknown[] }>(cacheName(finder, typed)).drafts ?? [];

export function saveDrafts(finder: LoopFinder, typed: string, drafts: unknown[]): void {
  const { store, settings } = finder;
  const name = cacheName(finder, typed);
  if (drafts.length) store.cache.write(name, { drafts: settings.secrets.scrub(drafts, () => false) });
  else store.cache.remove(name);
}
