import type { Action, Loop, Produced, Proposal, Verdict } from '../../schemas/index.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';

export interface VerifiedAttempt {
  action: Action;
  result: Produced;
  proposal: Proposal | null;
  verdict: Verdict;
}

/** What the loop's latest action produced, if it got as far as a verdict. */
export function verifiedAttemptOf(state: Snapshot, { id, actions }: Loop): VerifiedAttempt | undefined {
  const verdict = state.read(statePaths.record(id, actions, 'verdict'));
  const result = verdict && state.read(statePaths.record(id, actions, 'result'));
  const action = result && state.read(statePaths.record(id, actions, 'action'));
  if (!verdict || !action || result?.outcome.kind !== 'produced') return undefined;
  return { action, result: result.outcome, proposal: result.effect, verdict };
}

/** The answer of a loop that is done. An effect may replace it with what it found, as a submit does with the next page. */
export function answerOf(state: Snapshot, loop: Loop | undefined): Produced | undefined {
  const { result, proposal } = (loop?.status === 'done' && verifiedAttemptOf(state, loop)) || {};
  const { output, summary } =
    (loop &&
      proposal &&
      state.read(statePaths.record(loop.id, loop.actions, 'receipt', proposal.parts.length))?.detail) ||
    {};
  return result && output
    ? { ...result, output: output as Produced['output'], summary: String(summary), attachment: undefined }
    : result;
}
