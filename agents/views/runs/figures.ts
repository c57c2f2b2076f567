/** What each run of an agent used: turns, tokens, money, time and tools, and what filled its brief. */

import type { Call, Loop, RunFigures, RunUsage } from '../../../schemas/index.ts';
import { isChallengers } from '../../policy/calls.ts';
import { EntryTally, usageOfCalls } from '../../policy/run-usage.ts';
import type { Store } from '../../store/store.ts';
import type { TranscriptReader } from '../../store/transcripts.ts';
import { type FoundRun, findRuns, stateIfUnended, type TranscribedRun } from './finding.ts';
import { callsOfAction, isBuiltinsTurn, type SavedLog } from './saved-logs.ts';

type Figures = Omit<RunFigures, 'number'>;

/** Empty unless the records leave no doubt which calls are this run's. */
function callsOfRun(store: Store, id: string, run: TranscribedRun, all: FoundRun[]): Call[] {
  const { action, agent, role, worker } = run.start;
  if (worker) return [];
  const isChallenger = role === 'challenger';
  const calls = callsOfAction(store, id, action).filter((call) => isChallengers(call) === isChallenger);
  const peers = all.filter(
    (other): other is TranscribedRun =>
      other.source === 'transcript' && other.action === action && (other.start.role === 'challenger') === isChallenger,
  );
  const programCalls = (name: string): Call[] => calls.filter((call) => call.kind === 'agent' && call.name === name);
  const ownCall = programCalls(agent)[peers.filter(({ start }) => start.agent === agent).indexOf(run)];
  if (ownCall) return [ownCall];
  const builtinRuns = peers.filter(({ start }) => !programCalls(start.agent).length);
  return builtinRuns.length === 1 && builtinRuns[0] === run ? calls.filter(isBuiltinsTurn) : [];
}

/** By the transcript's file and its start. A page that polls then reads only what has been added since. */
const countsSoFar = new Map<string, { reader: TranscriptReader; tally: EntryTally }>();
const MOST_COUNTS_KEPT = 100;

function countEntries(run: TranscribedRun): { reader: TranscriptReader; tally: EntryTally } {
  const key = `${run.reader.path} ${run.start.started_at}`;
  const count = countsSoFar.get(key) ?? { reader: run.reader, tally: new EntryTally() };
  if (countsSoFar.size >= MOST_COUNTS_KEPT) countsSoFar.clear();
  countsSoFar.set(key, count);
  for (const { entry } of count.reader.readEntries()) count.tally.add(entry);
  return count;
}

/** For a run that is still going, was killed, or is from a release that did not sum its runs up. */
function countUsage(run: TranscribedRun, calls: Call[]): RunUsage {
  const { reader, tally } = countEntries(run);
  const { turns, tokens, tools } = tally.usage;
  const recorded = usageOfCalls(calls);
  // An agent that gives only a total has one count of tokens, at its end, however many turns it took.
  const mayBeTotal = reader.end !== undefined && turns === 1;
  return { ...recorded, turns: mayBeTotal ? null : turns, tokens: recorded.tokens ?? tokens, tools };
}

function figuresOfTranscript(store: Store, loop: Loop, run: TranscribedRun, all: FoundRun[]): Figures {
  const { start, reader } = run;
  const { agent, role, action, worker = null, started_at, brief = null } = start;
  const unended = stateIfUnended(start, loop);
  const end = reader.readEnd();
  const usage = end?.usage ?? countUsage(run, callsOfRun(store, loop.id, run, all));
  const state = end ? 'ended' : unended;
  const until = state === 'running' ? store.clock.now() : Date.parse(end?.ended_at ?? '');
  const duration_ms = Number.isNaN(until) ? null : Math.max(0, until - Date.parse(started_at));
  return { agent, role, action, worker, source: 'transcript', state, started_at, duration_ms, ...usage, brief };
}

function figuresOfLog({ agent, role, action, started_at, calls }: SavedLog): Figures {
  const turns = calls.filter((call) => isBuiltinsTurn(call) && call.tokens).length || null;
  const unknown = { worker: null, duration_ms: null, tools: null, brief: null };
  return { agent, role, action, source: 'log', state: 'ended', started_at, turns, ...usageOfCalls(calls), ...unknown };
}

/** They are numbered as in `loop transcript`. */
export function figuresOfRuns(store: Store, loop: Loop): RunFigures[] {
  const { runs } = findRuns(store, loop);
  return runs.map((run, index) => ({
    number: index + 1,
    ...(run.source === 'log' ? figuresOfLog(run.saved) : figuresOfTranscript(store, loop, run, runs)),
  }));
}
