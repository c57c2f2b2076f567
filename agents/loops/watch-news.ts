/** What the owner is told of a scheduled loop that has `on_change`. */

import type { Grade, Loop, Produced, Watch } from '../../schemas/index.ts';
import { type Alert, alertFor, type WatchRun } from '../policy/alerts.ts';
import type { Snapshot } from '../store/reader.ts';
import { answerOf } from './records.ts';

/** A schedule that had no `on_change` then counts as having watched all of the output. */
function lastSuccessOf(state: Snapshot, { recurs }: Loop): WatchRun | undefined {
  const last = recurs?.last_success ? state.loop(recurs.last_success) : undefined;
  const answer = answerOf(state, last);
  return answer && { output: answer.output, watch: last?.recurs?.watch ?? { ignore: [] } };
}

/** Undefined if the watch has seen nothing to tell. */
export const alertOfWatch = (state: Snapshot, loop: Loop, watch: Watch, { output }: Produced): Alert | undefined =>
  alertFor({ output, watch }, lastSuccessOf(state, loop));

/** Also true of a change that is not told, but whose undoing would be, as when a price goes back over its bound. */
export function hasWatchMoved(state: Snapshot, loop: Loop, watch: Watch, { output }: Produced): boolean {
  const now = { output, watch };
  const before = lastSuccessOf(state, loop);
  return !before || alertFor(now, before) !== undefined || alertFor(before, now) !== undefined;
}

/** The alert, as the owner is told it. */
export function newsOfWatch(
  state: Snapshot,
  loop: Loop,
  watch: Watch,
  answer: Produced,
  grade: Grade,
): string | undefined {
  const alert = alertOfWatch(state, loop, watch, answer);
  if (!alert) return undefined;
  return `${alert.kind === 'change' ? 'Changed' : 'Done'}, ${grade}: ${loop.title} (${loop.id})\n\n${alert.text}`;
}
