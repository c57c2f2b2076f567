/** `show`, with the figures that take every action's records and transcripts to work out. */

import type { Loop, ShowView } from '../../schemas/index.ts';
import { answerOf, gradeOf } from '../loops/records.ts';
import { newsOfWatch } from '../loops/watch-news.ts';
import { findLoop, type LoopFinder } from '../requests/lookup.ts';
import type { Snapshot } from '../store/reader.ts';
import { measurementsOf } from './measurements.ts';
import { figuresOfRuns } from './runs/figures.ts';
import { show } from './show.ts';

/** It is worked out again, since its notice is not kept once it has been sent. */
function newsOf(state: Snapshot, loop: Loop): string | undefined {
  const watch = loop.recurs?.watch;
  const answer = answerOf(state, loop);
  return watch && answer && newsOfWatch(state, loop, watch, answer, gradeOf(state, loop) ?? 'unproven');
}

export function showInFull(finder: LoopFinder, typed: string): ShowView {
  const loop = findLoop(finder, typed);
  const { store } = finder;
  return {
    ...show(finder, loop.id),
    notes: loop.notes,
    answers: loop.answers,
    news: newsOf(store, loop),
    runs: figuresOfRuns(store, loop),
    measurements: measurementsOf(store, loop),
  };
}
