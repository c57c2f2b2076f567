import type { Action, Loop, Produced, Proposal, Verdict } from '../../schemas/index.ts';
import { places } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';

export interface Product {
  action: Action;
  result: Produced;
  proposal: Proposal | null;
  verdict: Verdict;
}

/** What the loop's latest action produced, if it got as far as a verdict. */
export function productOf(state: Snapshot, { id, actions }: Loop): Product | undefined {
  const verdict = state.read(places.record(id, actions, 'verdict'));
  const result = verdict && state.read(places.record(id, actions, 'result'));
  const action = result && state.read(places.record(id, actions, 'action'));
  if (!verdict || !action || result?.outcome.kind !== 'produced') return undefined;
  return { action, result: result.outcome, proposal: result.effect, verdict };
}

/** The answer of a loop that is done. */
export const answerOf = (state: Snapshot, loop: Loop | undefined): Produced | undefined =>
  loop?.status === 'done' ? productOf(state, loop)?.result : undefined;
