/** Reads one run's transcript a stretch at a time, for a reader that keeps its own place. */

import type { TranscriptExcerpt } from '../../../schemas/evidence.ts';
import { cleanEntry } from '../../policy/transcript.ts';
import { findLoop, type LoopFinder } from '../../requests/lookup.ts';
import { type FoundRun, findRuns, noSuchRun, stateIfUnended } from './finding.ts';
import { entriesOfLog } from './saved-logs.ts';

/** In bytes. It is more than the longest line. */
const LONGEST_EXCERPT = 2 ** 21;

/** `from` is 0, or the `next` of the excerpt before. */
export function transcriptExcerpt(finder: LoopFinder, typed: string, number: number, from: number): TranscriptExcerpt {
  const { store, settings } = finder;
  const loop = findLoop(finder, typed);
  const { runs } = findRuns(store, loop);

  function read(run: FoundRun): TranscriptExcerpt {
    if (run.source === 'log') return { entries: entriesOfLog(store.folder, run.saved), next: 0, rest: 'none' };
    const { start, reader } = run;
    const isRunning = stateIfUnended(start, loop) === 'running';
    reader.offset = Math.max(reader.offset, from);
    const entries = reader.readEntries(LONGEST_EXCERPT);
    const next = reader.offset;
    if (reader.end) return { entries, next, rest: 'none' };
    if (reader.hasReachedLimit && entries.length) return { entries, next, rest: 'ready' };
    return { entries, next, rest: isRunning ? 'awaited' : 'none' };
  }

  const run = runs[number - 1];
  if (!run) throw noSuchRun(loop.id, number, runs.length);
  const excerpt = read(run);
  // A value may have become a secret since it was written.
  const entries = excerpt.entries.map(({ at, entry }) => ({ at, entry: cleanEntry(entry, settings.secrets.redact) }));
  return { ...excerpt, entries };
}
