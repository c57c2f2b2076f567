/** Reads a loop, its relatives, and the records of its actions. */

import type {
  Action,
  Approval,
  Artifact,
  Call,
  Data,
  Grade,
  Loop,
  Produced,
  Proposal,
  Receipt,
  Result,
  Verdict,
} from '../../schemas/index.ts';
import { isPresent } from '../base/lists.ts';
import { gradeOfVerdict } from '../policy/grades.ts';
import { shapeOf, statePaths } from '../store/layout.ts';
import type { Reader, Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';

/** For an id that the state itself gave. It throws if there is no such loop, since that is a bug. */
export function requireLoop(state: Snapshot, id: string): Loop {
  const loop = state.loop(id);
  if (!loop) throw new Error(`There is no loop ${id}.`);
  return loop;
}

/** Whether the loop is still open, and has not been written since this copy of it was read. */
export const isUnchanged = (state: Snapshot, { id, rev }: Loop): boolean =>
  state.read(statePaths.open(id))?.rev === rev;

/** Those of the ids that have a loop, open or closed. */
export const loopsWithIds = (state: Snapshot, ids: Iterable<string>): Loop[] =>
  [...ids].map((id) => state.loop(id)).filter(isPresent);

export const openLoops = (store: Store): Loop[] => loopsWithIds(store, store.catalog.loops.keys());

/** Up to `limit` of the loops that closed last, the latest first. */
export const latestClosed = (store: Store, limit: number): Loop[] =>
  loopsWithIds(store, [...store.catalog.loose].slice(-limit).reverse());

export const childrenOf = (state: Snapshot, parent: Loop): Loop[] => loopsWithIds(state, parent.children);

/** The loop, then its parent, and so on. */
export function lineage(state: Snapshot, id: string | null): Loop[] {
  const loop = id ? state.loop(id) : undefined;
  return loop ? [loop, ...lineage(state, loop.parent)] : [];
}

/** The loop itself, if it has no parent. */
export const topmostOf = (state: Snapshot, loop: Loop): Loop => lineage(state, loop.parent).at(-1) ?? loop;

/** The result of the loop's latest action, if that has ended. */
export const latestResult = (state: Snapshot, { id, actions }: Loop): Result | undefined =>
  state.read(statePaths.record(id, actions, 'result'));

/** For an action that is known to have been claimed or handed over. */
export function requireAction(state: Snapshot, id: string, number: number): Action {
  const action = state.read(statePaths.record(id, number, 'action'));
  if (!action) throw new Error(`Loop ${id} has no record of action ${number}.`);
  return action;
}

interface NumberedRecords {
  approval: Approval;
  receipt: Receipt;
  call: Call;
}

/** All of a loop's approvals, receipts or calls, from every action. */
export function recordsOfKind<Kind extends keyof NumberedRecords>(
  state: Reader,
  id: string,
  kind: Kind,
): NumberedRecords[Kind][] {
  const records = [...state.records(id)].filter(([path]) => shapeOf(path) === kind);
  return records.map(([, { document }]) => document as NumberedRecords[Kind]);
}

export interface VerifiedAttempt {
  action: Action;
  result: Produced;
  /** Null if it has no effect. */
  proposal: Proposal | null;
  verdict: Verdict;
}

export function evidenceOfAction(state: Snapshot, id: string, action: number): Artifact[] {
  const outcome = state.read(statePaths.record(id, action, 'result'))?.outcome;
  const mayHaveEvidence = outcome?.kind === 'produced' || outcome?.kind === 'failed';
  return mayHaveEvidence ? (outcome.evidence ?? []) : [];
}

/** What the loop's latest action produced, if it got as far as a verdict. */
export function verifiedAttemptOf(state: Snapshot, loop: Loop): VerifiedAttempt | undefined {
  const verdict = state.read(statePaths.record(loop.id, loop.actions, 'verdict'));
  if (!verdict) return undefined;
  const result = latestResult(state, loop);
  const action = state.read(statePaths.record(loop.id, loop.actions, 'action'));
  if (!action || result?.outcome.kind !== 'produced') return undefined;
  return { action, result: result.outcome, proposal: result.effect, verdict };
}

/** For code that runs only after a verdict. It throws otherwise, since that is a bug. */
export function requireVerified(state: Snapshot, loop: Loop): VerifiedAttempt {
  const verified = verifiedAttemptOf(state, loop);
  if (!verified) throw new Error(`Loop ${loop.id} has no verified result.`);
  return verified;
}

/** The grade of the verdict on the loop's latest action. Null if that has none. */
export function gradeOf(state: Snapshot, { id, actions, status }: Loop): Grade | null {
  const verdict = actions ? state.read(statePaths.record(id, actions, 'verdict')) : undefined;
  return verdict ? gradeOfVerdict(verdict, status === 'done') : null;
}

/** The question that the loop's latest action ended with, if it did. */
export function questionOf(state: Snapshot, loop: Loop): string | undefined {
  const outcome = latestResult(state, loop)?.outcome;
  return outcome?.kind === 'question' ? outcome.question : undefined;
}

/** The answer of a loop that is done. An effect may replace it with what it found, as a submit does with the next page. */
export function answerOf(state: Snapshot, loop: Loop | undefined): Produced | undefined {
  if (loop?.status !== 'done') return undefined;
  const verified = verifiedAttemptOf(state, loop);
  if (!verified?.proposal) return verified?.result;
  const lastReceipt = state.read(statePaths.record(loop.id, loop.actions, 'receipt', verified.proposal.parts.length));
  const { output, summary } = lastReceipt?.detail ?? {};
  if (!output) return verified.result;
  return { ...verified.result, output: output as Data, summary: String(summary), attachment: undefined };
}
