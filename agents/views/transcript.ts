/** What each agent that ran for a loop said and did. */

import type { Loop, TranscriptRun, TranscriptView } from '../../schemas/index.ts';
import { addTokens, NO_TOKENS } from '../policy/budget.ts';
import { cleanEntry } from '../policy/transcript.ts';
import { isClosed } from '../policy/transitions.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import { findLoop } from '../requests/lookup.ts';
import { findRuns, findTranscripts, noSuchRun, stateIfUnended, type TranscribedRun } from './runs/finding.ts';
import { entriesOfLog, type SavedLog } from './runs/saved-logs.ts';

/** These waits end with no word from the owner, so an agent may yet run. */
const PASSING_WAITS: Loop['waiting_for'][] = ['dependency', 'time', 'retry', 'usage_limit', 'worker'];

type Run = Omit<TranscriptRun, 'number'>;

/** Gives a run with the entries that it has not given before. Undefined if it has nothing new. */
type RunSource = (loop: Loop) => Run | undefined;

function transcriptSource({ reader, start }: TranscribedRun): RunSource {
  const { agent, role, action, worker = null, started_at } = start;
  let tokens: Run['tokens'] = null;
  let lastState: Run['state'] | undefined;
  return (loop) => {
    const unended = stateIfUnended(start, loop);
    const entries = reader.readEntries();
    const state = reader.end ? 'ended' : unended;
    if (!entries.length && state === lastState) return undefined;
    lastState = state;
    for (const { entry } of entries) {
      if (entry.kind === 'tokens') tokens = addTokens(tokens ?? NO_TOKENS, entry.tokens);
    }
    const ended_at = reader.end?.ended_at ?? null;
    return { agent, role, action, worker, source: 'transcript', state, started_at, ended_at, tokens, entries };
  };
}

function logSource(state: string, saved: SavedLog): RunSource {
  const { agent, role, action, started_at, tokens } = saved;
  let wasGiven = false;
  return () => {
    if (wasGiven) return undefined;
    wasGiven = true;
    const entries = entriesOfLog(state, saved);
    return {
      agent,
      role,
      action,
      started_at,
      tokens,
      worker: null,
      source: 'log',
      state: 'ended',
      ended_at: null,
      entries,
    };
  };
}

function explainNoRuns(loop: Loop): string {
  if (loop.children.length) return `Its steps have transcripts of their own: ${loop.children.join(', ')}.`;
  if (isClosed(loop.status)) return 'No run of an agent is on record for this loop.';
  return 'No agent has run for this loop yet.';
}

/** Reads a loop's transcripts as they grow. Each call of `next` gives only what the calls before it did not. */
export class TranscriptFeed {
  /** Whether, as of the last `next`, more can come without the owner doing something. */
  mayGrow = true;
  private readonly id: string;
  private readonly sources: RunSource[] = [];
  private readonly openedFiles = new Set<string>();
  private readonly runningNumbers = new Set<number>();
  private isFirstRead = true;

  /** `onlyRun` is the number of the one run to read. */
  constructor(
    private readonly finder: LoopFinder,
    typed: string,
    private readonly onlyRun?: number,
  ) {
    this.id = findLoop(finder, typed).id;
  }

  next(): TranscriptView {
    const loop = findLoop(this.finder, this.id);
    const notes = this.addSources(loop);
    const runs = this.readRuns(loop);
    if (this.isFirstRead && !this.sources.length) notes.push(explainNoRuns(loop));
    if (this.isFirstRead && loop.waiting_for === 'worker') {
      notes.push('Its attempt or its challenge is with a worker. That run’s transcript comes with the result.');
    }
    this.isFirstRead = false;
    const isMoving = ['queued', 'open', 'running'].includes(loop.status) || PASSING_WAITS.includes(loop.waiting_for);
    this.mayGrow = this.runningNumbers.size > 0 || (isMoving && this.onlyRun === undefined);
    return { loop: loop.id, untrusted: loop.untrusted, runs, notes };
  }

  /** Adds the runs that have begun since the last call. Returns a note for each file that cannot be read. */
  private addSources(loop: Loop): string[] {
    const { store } = this.finder;
    const { runs, damaged } = this.isFirstRead
      ? findRuns(store, loop)
      : findTranscripts(store, loop.id, this.openedFiles);
    for (const run of runs) {
      if (run.source === 'transcript') this.openedFiles.add(run.reader.path);
      this.sources.push(run.source === 'log' ? logSource(store.folder, run.saved) : transcriptSource(run));
    }
    return this.isFirstRead ? damaged.map((path) => `${path} is left out, since its first line cannot be read.`) : [];
  }

  private readRuns(loop: Loop): TranscriptRun[] {
    const { onlyRun, sources } = this;
    if (onlyRun !== undefined && !sources[onlyRun - 1]) throw noSuchRun(loop.id, onlyRun, sources.length);
    // A value may have become a secret since it was written.
    const { redact } = this.finder.settings.secrets;
    const runs: TranscriptRun[] = [];
    for (const [index, source] of sources.entries()) {
      const number = index + 1;
      const run = onlyRun === undefined || onlyRun === number ? source(loop) : undefined;
      if (!run) continue;
      if (run.state === 'running') this.runningNumbers.add(number);
      else this.runningNumbers.delete(number);
      const entries = run.entries.map(({ at, entry }) => ({ at, entry: cleanEntry(entry, redact) }));
      runs.push({ number, ...run, entries });
    }
    return runs;
  }
}

export const transcript = (finder: LoopFinder, typed: string, run?: number): TranscriptView =>
  new TranscriptFeed(finder, typed, run).next();
