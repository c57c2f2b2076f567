/** A loop's stored patch, as text. */

import { readable } from '../../../executors/shared/bytes.ts';
import type { ShowView } from '../../../schemas/index.ts';
import { findPatch, readPatch } from '../../loops/patches.ts';
import type { LoopFinder } from '../../requests/lookup.ts';

/** The patch of the latest action that left one. If there is one that cannot be read, `diff_problem` says so. */
export function diffOf({ store, settings }: LoopFinder, id: string): Pick<ShowView, 'diff' | 'diff_problem'> {
  const loop = store.loop(id);
  const patch = loop && findPatch(store, settings.executors, loop);
  if (!patch) return { diff: null };
  const text = readPatch(store.folder, patch);
  if (typeof text === 'string') return { diff: readable(text) };
  return { diff: null, diff_problem: `${text.message} ${text.hint}` };
}
