/** The logs of agents' runs that have no transcript, as those from before transcripts were kept. */

import type { Artifact, Call, Loop, TranscriptRun } from '../../schemas/index.ts';
import { isChallengers } from '../policy/calls.ts';
import { shapeOf, statePaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

export interface SavedLog extends Pick<TranscriptRun, 'agent' | 'role' | 'action' | 'started_at' | 'tokens'> {
  log: Artifact;
}

const isLog = (artifact: Artifact | null): artifact is Artifact => artifact?.name.endsWith('.log') ?? false;

function callsOfAction(store: Store, id: string, action: number): Call[] {
  const records = [...store.records(id)];
  const calls = records.filter(([path]) => shapeOf(path) === 'call' && path.startsWith(`records/${id}/${action}.`));
  return calls.map(([, { document }]) => document as Call);
}

/** An agent's program has its log in the record of its call. The built-in agent's, and a worker's, is in the result. */
export function savedLogsOf(store: Store, { id }: Loop, action: number): SavedLog[] {
  const calls = callsOfAction(store, id, action);
  const logs: SavedLog[] = [];
  for (const call of calls) {
    if (call.kind !== 'agent' || !isLog(call.reply)) continue;
    const role = isChallengers(call) ? 'challenger' : null;
    logs.push({ agent: call.name, role, action, started_at: call.at, tokens: call.tokens, log: call.reply });
  }
  const [firstCall] = calls;
  const outcome = store.read(statePaths.record(id, action, 'result'))?.outcome;
  if (!firstCall || (outcome?.kind !== 'produced' && outcome?.kind !== 'failed')) return logs;
  const others = (outcome.evidence ?? [])
    .filter(isLog)
    .filter(({ name }) => !logs.some(({ log }) => log.name === name));
  const start = { role: null, action, started_at: firstCall.at, tokens: null };
  return [...others.map((log) => ({ ...start, agent: log.name.slice(0, -'.log'.length), log })), ...logs];
}
