/** `show`, with the figures that take every action's records and transcripts to work out. */

import type { ShowView } from '../../schemas/index.ts';
import { findLoop, type LoopFinder } from '../requests/lookup.ts';
import { measurementsOf } from './measurements.ts';
import { figuresOfRuns } from './runs/figures.ts';
import { show } from './show.ts';

export function showInFull(finder: LoopFinder, typed: string): ShowView {
  const loop = findLoop(finder, typed);
  const { store } = finder;
  return { ...show(finder, loop.id), runs: figuresOfRuns(store, loop), measurements: measurementsOf(store, loop) };
}
