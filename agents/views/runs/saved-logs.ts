/** The runs of agents that have no transcript: retention has removed it, or it is from before transcripts were kept. */

import type { Artifact, Call, Loop, TimedEntry, TranscriptRun } from '../../../schemas/index.ts';
import { evidenceOfAction } from '../../loops/records.ts';
import { isChallengers } from '../../policy/calls.ts';
import { usageOfCalls } from '../../policy/run-usage.ts';
import { readArtifact } from '../../store/artifacts.ts';
import { shapeOf } from '../../store/layout.ts';
import type { Store } from '../../store/store.ts';

export interface SavedLog extends Pick<TranscriptRun, 'agent' | 'role' | 'action' | 'started_at' | 'tokens'> {
  /** Null if the run left none. */
  log: Artifact | null;
  calls: Call[];
}

const GONE = 'Its transcript and its log are no longer kept. `retention.artifacts` sets how long they are.';

const NONE = 'It has no transcript, and left no log.';

const isLog = (artifact: Artifact | null): artifact is Artifact => artifact?.name.endsWith('.log') ?? false;

/** The built-in agent has no call of its own. Each of its turns is a call of a model. */
export const isBuiltinsTurn = ({ kind, role }: Call): boolean =>
  kind === 'model' && (role === 'agent' || role === 'challenger');

export function callsOfAction(store: Store, id: string, action: number): Call[] {
  const records = [...store.records(id)];
  const calls = records.filter(([path]) => shapeOf(path) === 'call' && path.startsWith(`records/${id}/${action}.`));
  return calls.map(([, { document }]) => document as Call).sort((a, b) => a.number - b.number);
}

/** The calls of each run, in the order in which the runs began. */
function groupByRun(calls: Call[]): [Call, ...Call[]][] {
  const turns = calls.filter(isBuiltinsTurn);
  const ofPrograms = calls.filter(({ kind }) => kind === 'agent').map((call) => [call]);
  return [...ofPrograms, turns.filter((call) => !isChallengers(call)), turns.filter(isChallengers)]
    .filter((group): group is [Call, ...Call[]] => group.length > 0)
    .sort(([a], [b]) => a.number - b.number);
}

/** An agent's program has its log in the record of its call. The built-in agent's, and a worker's, is in the result. */
export function savedLogsOf(store: Store, loop: Loop, action: number): SavedLog[] {
  // A call is recorded just before its transcript is made, so one that is under way says nothing yet.
  const mayBeUnderWay = action === loop.actions && (loop.status === 'running' || loop.waiting_for === 'worker');
  const all = callsOfAction(store, loop.id, action).filter(({ reply }) => reply || !mayBeUnderWay);
  const inResult = evidenceOfAction(store, loop.id, action).filter(isLog);
  const unclaimed = inResult.filter(({ name }) => all.every(({ reply }) => reply?.name !== name));

  function takeLog(first: Call): Artifact | null {
    if (isLog(first.reply)) return first.reply;
    return isChallengers(first) ? null : (unclaimed.shift() ?? null);
  }

  return groupByRun(all).flatMap((calls): SavedLog[] => {
    const [first] = calls;
    const log = takeLog(first);
    const isProgram = first.kind === 'agent';
    // A worker that was heard from may have run no agent, or made no call at all.
    const wasHeardFrom = first.reply !== null || first.tokens !== null;
    if (isProgram && wasHeardFrom && !log) return [];
    const agent = log?.name.slice(0, -'.log'.length) ?? (isProgram ? first.name : 'builtin');
    const role = isChallengers(first) ? 'challenger' : null;
    return [{ agent, role, action, started_at: first.at, tokens: usageOfCalls(calls).tokens, log, calls }];
  });
}

/** The log as the one entry of a transcript, or a note that there is none. */
export function entriesOfLog(state: string, { log, started_at }: SavedLog): TimedEntry[] {
  const text = log ? readArtifact(state, log)?.toString() : undefined;
  if (text !== undefined) return [{ at: started_at, entry: { kind: 'output', text } }];
  return [{ at: started_at, entry: { kind: 'note', text: log ? GONE : NONE } }];
}
