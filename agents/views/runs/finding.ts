/** Finds the runs of agents that a loop has had. */

import type { Loop, TranscriptRun, TranscriptStart } from '../../../schemas/index.ts';
import { LoopError } from '../../base/errors.ts';
import { liveness } from '../../base/processes.ts';
import { plural } from '../../base/text.ts';
import type { Store } from '../../store/store.ts';
import { TranscriptReader, transcriptNumbers } from '../../store/transcripts.ts';
import { type SavedLog, savedLogsOf } from './saved-logs.ts';

export interface TranscribedRun {
  source: 'transcript';
  action: number;
  start: TranscriptStart;
  /** It has read the first line, and no more. */
  reader: TranscriptReader;
}

export type FoundRun = TranscribedRun | { source: 'log'; action: number; saved: SavedLog };

/** Leaves out the files whose paths are `known`. `damaged` has the path of each whose first line cannot be read. */
export function findTranscripts(
  store: Store,
  id: string,
  known: ReadonlySet<string> = new Set(),
): { runs: TranscribedRun[]; damaged: string[] } {
  const runs: TranscribedRun[] = [];
  const damaged: string[] = [];
  for (const number of transcriptNumbers(store.folder, id)) {
    const reader = new TranscriptReader(store.folder, id, number);
    if (known.has(reader.path)) continue;
    const start = reader.readStart();
    if (start) runs.push({ source: 'transcript', action: start.action, start, reader });
    else damaged.push(reader.path);
  }
  return { runs, damaged };
}

/** In the order that numbers them, from 1. An action with no transcript has the runs that its records show. */
export function findRuns(store: Store, loop: Loop): { runs: FoundRun[]; damaged: string[] } {
  const { runs: transcribed, damaged } = findTranscripts(store, loop.id);
  const runs: FoundRun[] = [...transcribed];
  for (let action = 1; action <= loop.actions; action++) {
    if (transcribed.some((run) => run.action === action)) continue;
    for (const saved of savedLogsOf(store, loop, action)) runs.push({ source: 'log', action, saved });
  }
  return { runs: runs.sort((a, b) => a.action - b.action), damaged };
}

/** Call it before reading the file, so that a run which ends between the two is not taken for killed. */
export function stateIfUnended({ holder }: TranscriptStart, loop: Loop): TranscriptRun['state'] {
  const state = holder && liveness(holder);
  return state === 'alive' || (state === 'unknown' && loop.status === 'running') ? 'running' : 'interrupted';
}

export function noSuchRun(id: string, number: number, count: number): LoopError {
  const message = `Loop ${id} has no run ${number}: it has ${plural(count, 'run')}.`;
  return new LoopError('not_found', message, `\`loop transcript ${id}\` shows them all.`);
}
