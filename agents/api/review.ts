/** Reviewing a change: what is shown of it, and sending it back with comments. */

import type { Artifact } from '../../schemas/index.ts';
import { findPatch } from '../loops/patches.ts';
import { findLoop, type LoopFinder } from '../requests/lookup.ts';
import { statePaths } from '../store/layout.ts';
import { hasChange } from '../views/review/index.ts';

export { readComments, rejectWithComments } from '../requests/line-comments.ts';
export { readChangedBlob } from '../views/review/blobs.ts';
export { readDrafts, saveDrafts } from '../views/review/drafts.ts';
export { hasChange, review } from '../views/review/index.ts';

/**
 * The file that the loop's review shows as its change. Undefined if there is no review, or if the proposal attaches
 * nothing, since the review may then show only the proposal's words.
 */
export function findReviewedFile(finder: LoopFinder, typed: string): Artifact | undefined {
  if (!hasChange(finder, typed)) return undefined;
  const { store, settings } = finder;
  const loop = findLoop(finder, typed);
  const patch = findPatch(store, settings.executors, loop);
  const proposal = patch && store.read(statePaths.record(loop.id, patch.attempt, 'result'))?.effect;
  return proposal?.attachment ? patch?.artifact : undefined;
}
