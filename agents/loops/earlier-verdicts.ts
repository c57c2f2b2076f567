/** What a loop's earlier verdicts mean for its next one. */

import type { Check, Loop, Objection, PoliciesConfig, Verdict } from '../../schemas/index.ts';
import { digestOf } from '../base/hashing.ts';
import { attemptsUsed } from '../policy/limits.ts';
import { isStandingObjection } from '../policy/objections.ts';
import { reviewsToSendBack } from '../policy/sending-back.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';

/** The verdicts before the action of this number, oldest first. Those on another wording of the request are left out. */
function verdictsBefore(state: Snapshot, id: string, number: number, text: string): Verdict[] {
  const verdicts: Verdict[] = [];
  for (let earlier = 1; earlier < number; earlier++) {
    const verdict = state.read(statePaths.record(id, earlier, 'verdict'));
    if (verdict && state.read(statePaths.record(id, earlier, 'action'))?.text === text) verdicts.push(verdict);
  }
  return verdicts;
}

export interface EarlierObjections {
  /** Each that has stood against one of the loop's results, once. */
  objections: Objection[];
  /** Those that stood most recently. Any others had been mended by then. */
  latest: Objection[];
  /** Digests of the outputs that they stood against. */
  outputs: string[];
}

export const NO_OBJECTIONS: EarlierObjections = { objections: [], latest: [], outputs: [] };

/** `text` is the request as the action of this number has it. */
export function objectionsBefore(state: Snapshot, id: string, number: number, text: string): EarlierObjections {
  const objections = new Map<string, Objection>();
  const outputs: string[] = [];
  let latest: Objection[] = [];
  for (const { attempt, checks } of verdictsBefore(state, id, number, text)) {
    const standing = checks.filter(isStandingObjection).flatMap(({ objection }) => objection ?? []);
    if (!standing.length) continue;
    latest = standing;
    for (const objection of standing) objections.set(digestOf(objection), objection);
    const outcome = state.read(statePaths.record(id, attempt, 'result'))?.outcome;
    if (outcome?.kind === 'produced') outputs.push(digestOf(outcome.output));
  }
  return { objections: [...objections.values()], latest, outputs };
}

/** Those of the latest result's checks that go back to its author. If there are none, a review is the owner's. */
export function findingsForAuthor(state: Snapshot, loop: Loop, checks: Check[], policies: PoliciesConfig): Check[] {
  if (!checks.some(({ send_back }) => send_back)) return [];
  const text = state.read(statePaths.record(loop.id, loop.actions, 'action'))?.text ?? loop.text;
  const earlier = verdictsBefore(state, loop.id, loop.actions, text).map((verdict) => verdict.checks);
  return reviewsToSendBack(checks, earlier, attemptsUsed(loop) < policies.retries.max_attempts);
}
