/** What the owner is told of a scheduled loop that has `on_change`. */

import type { Grade, Loop, Produced, Watch } from '../../schemas/index.ts';
import { describeChange, watched } from '../policy/change.ts';
import type { Snapshot } from '../store/reader.ts';
import { answerOf } from './records.ts';

/** Undefined if the watch has seen nothing to tell. */
export function newsOfWatch(
  state: Snapshot,
  loop: Loop,
  watch: Watch,
  answer: Produced,
  grade: Grade,
): string | undefined {
  const { id, title, recurs } = loop;
  const current = watched(answer.output, watch);
  if (current === undefined) {
    const fields = Object.keys(answer.output).join(', ');
    return `Done, ${grade}: ${title} (${id})\n\nIts output has no "${watch.field}" to watch. It has ${fields}.`;
  }
  const previous = recurs?.last_success ? answerOf(state, state.loop(recurs.last_success)) : undefined;
  if (!previous) return undefined;
  const change = describeChange(watched(previous.output, watch) ?? '', current, watch);
  return change && `Changed, ${grade}: ${title} (${id})\n\n${change}`;
}
