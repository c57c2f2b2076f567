/** `loop retry`: reopens a loop that has failed or was cancelled, or ends a wait early. */

import type { Loop, Request, TaskSettings } from '../../schemas/index.ts';
import { usageError } from '../base/errors.ts';
import { LONGEST_IN_LOG, oneLine } from '../base/text.ts';
import type { Present } from '../base/time.ts';
import { conform } from '../base/validation.ts';
import { mayHaveRunElsewhere } from '../policy/copies.ts';
import { phaseOf, withoutResult } from '../policy/phase.ts';
import { faultInSettings, pickSettings, settingsOf, withoutPastDeadline } from '../policy/task-settings.ts';
import { allows, isClosed } from '../policy/transitions.ts';
import type { Transaction } from '../store/transaction.ts';
import { giveAgentAnotherTry } from './agent-pauses.ts';
import { requestApproval } from './approving.ts';
import { moveLoop, requeue, saveLoop } from './lifecycle.ts';
import { noteForParent, type Operation, refusal, withFreshStart, withNote } from './operations.ts';
import { nextMove } from './readiness.ts';
import { childrenOf, requireLoop } from './records.ts';

/** The limits that a retry can change, as they were typed. */
export type NewLimits = Pick<Request, 'timeout' | 'budget' | 'attempts' | 'until'>;

/** The waits that `retry` ends early. */
const RETRYABLE_WAITS: Loop['waiting_for'][] = ['retry', 'setup', 'budget', 'usage_limit'];

const hasResult = (loop: Loop): boolean =>
  ['awaiting_approval', 'delivering', 'verifying'].includes(phaseOf(loop).name);

/** An item that the owner has rejected stays out, unless it was the whole stack that they cancelled. */
function childrenToReopen(tx: Transaction, parent: Loop): string[] {
  if (!parent.stack || parent.status === 'cancelled') return parent.children;
  return childrenOf(tx, parent).flatMap(({ id, status }) => (status === 'failed' ? [id] : []));
}

/** If no agent had a result, they all try again. */
function withContestAgain(loop: Loop): Loop {
  const [first, ...waiting] = loop.settings?.agents ?? [];
  if (!first || !waiting.length || loop.children.length || loop.status !== 'failed') return loop;
  return { ...loop, agent: first, contest: { waiting, entries: [] } };
}

/**
 * A reopened parent reopens its failed steps, and a reopened step its parent. Finished steps stay finished. The note goes
 * to the loop and down to the steps that it reopens, and never up or to a sibling.
 */
function reopenLoop(
  tx: Transaction,
  closed: Loop,
  why: string,
  note?: string,
  children = childrenToReopen(tx, closed),
): void {
  const parent = closed.parent ? tx.loop(closed.parent) : undefined;
  if (parent?.stack && parent.status === 'done') throw stackIsDone(closed);
  // An item can be given its turn only while its parent is open.
  if (parent?.stack && allows(parent, 'reopen')) reopenLoop(tx, parent, why, undefined, []);
  const from_copy = closed.from_copy ?? mayHaveRunElsewhere(tx.control(), closed.moved_at, null);
  const fresh = withContestAgain(withFreshStart({ ...withNote(closed, note), from_copy }, tx.now));
  const opened = moveLoop(tx, fresh, { type: 'reopen', why });
  reopenEach(tx, children, why, note);
  if (parent?.children.includes(opened.id)) reopenEach(tx, [parent.id], why);

  const stillFailed = childrenOf(tx, opened).filter((child) => allows(child, 'reopen'));
  const loop = saveLoop(tx, { ...requireLoop(tx, opened.id), failed_children: stillFailed.map(({ id }) => id) });
  const next = nextMove(tx, loop, tx.now, why);
  if (next.type === 'wait' && loop.status === 'open') moveLoop(tx, loop, next);
}

function stackIsDone({ id, parent }: Loop): Error {
  const message = `${id} was left out of ${parent}, which is done.`;
  return usageError('not_retryable', message, 'Enqueue the backlog again. It does only what is left.');
}

/** Each is read afresh, because reopening one may reopen another. */
function reopenEach(tx: Transaction, ids: string[], why: string, note?: string): void {
  for (const id of ids) {
    const loop = tx.loop(id);
    if (loop && allows(loop, 'reopen')) reopenLoop(tx, loop, why, note);
  }
}

/** Returns false if the loop has no such wait. */
function endWait(tx: Transaction, loop: Loop, why: string): boolean {
  if (!RETRYABLE_WAITS.includes(loop.waiting_for)) return false;
  // The owner may know that a login or a limit has been put right in a way that cannot be seen from here.
  giveAgentAnotherTry(tx, loop);
  requeue(tx, withoutPastDeadline(loop, tx.now), why);
  return true;
}

/**
 * A note asks for more work, and so do new limits for a result that is held. Any result is then void. Returns false if
 * there is nothing to retry.
 */
function retryOpenLoop(
  tx: Transaction,
  loop: Loop,
  note: string | undefined,
  limits: TaskSettings | undefined,
  why: string,
): boolean {
  if (note && loop.delivery?.done) throw refusal('too_late', loop, 'has partly gone out, so a note cannot change it');
  const wantsMoreWork = !loop.stack && (note || (limits && loop.waiting_for === 'approval'));
  if (!wantsMoreWork || !hasResult(loop) || loop.status !== 'waiting') return endWait(tx, loop, why);
  // With no note, nothing was wrong with the held result, and the owner can still have it if no better one comes.
  const sent_back = note ? undefined : loop.actions;
  requeue(tx, { ...withoutResult(withFreshStart(loop, tx.now)), sent_back }, why);
  return true;
}

/** For a step of a parent that is retried. Returns false if neither it nor any step beneath it has anything to retry. */
function retryOpenChild(tx: Transaction, child: Loop, why: string, note?: string): boolean {
  if (isClosed(child.status)) return false;
  if (retryChildren(tx, child, why, note)) return true;
  // The note is about the steps that have work left to do. It must not void a result, which may have been approved.
  return endWait(tx, hasResult(child) ? child : withNote(child, note), why);
}

/** For a parent that is still open. Returns false if none of its children has anything to retry. */
function retryChildren(tx: Transaction, parent: Loop, why: string, note?: string): boolean {
  const failed = childrenToReopen(tx, parent).filter((id) => parent.failed_children.includes(id));
  let hasRetried = failed.length > 0;
  for (const { id } of childrenOf(tx, parent)) {
    if (retryOpenChild(tx, requireLoop(tx, id), why, note)) hasRetried = true;
  }
  reopenEach(tx, failed, why, note);
  return hasRetried;
}

function readLimits(typed: NewLimits, present: Present): TaskSettings | undefined {
  const limits = { ...pickSettings(typed, ['timeout', 'budget', 'attempts', 'until']) };
  const fault = conform('request', limits) ?? faultInSettings(limits, present);
  if (fault) throw usageError('bad_request', `In the new limits, ${fault.message}`, fault.hint);
  return settingsOf(limits, present);
}

/** A parent's budget is shared by its children. They each get its other limits. */
function setLimits(tx: Transaction, loop: Loop, limits: TaskSettings | undefined): void {
  if (!limits) return;
  tx.log('edited', loop.id, `has new limits: ${JSON.stringify(limits)}`);
  saveLoop(tx, { ...loop, settings: { ...loop.settings, ...limits } });
  const inherited = pickSettings({ ...limits, budget: undefined });
  const unfinished = childrenOf(tx, loop).filter(({ status }) => status !== 'done');
  for (const child of unfinished) setLimits(tx, child, inherited);
}

/** Whether the loop is a parent with no step that could be reopened, or go on, and so read a note. */
function hasOnlyDoneSteps(tx: Transaction, loop: Loop): boolean {
  return loop.children.length > 0 && childrenOf(tx, loop).every(({ status }) => status === 'done');
}

/** For a loop that does not move now. The note is for any later attempt, and for the steps of any new plan. */
function keepNote(tx: Transaction, id: string, note?: string): void {
  if (note) saveLoop(tx, withNote(requireLoop(tx, id), note));
}

function retryUnclosed(tx: Transaction, loop: Loop, why: string, note?: string, limits?: TaskSettings): void {
  if (retryChildren(tx, loop, why, note)) {
    keepNote(tx, loop.id, note);
    return;
  }
  if (note && loop.children.length) throw noteForParent(loop);
  if (retryOpenLoop(tx, withNote(loop, note), note, limits, why)) return;
  if (!limits) throw refusal('not_retryable', loop, 'has nothing to retry');
  keepNote(tx, loop.id, note);
}

export function retry(typedNote?: string, typedLimits: NewLimits = {}): Operation {
  return (tx, target, { by, settings }) => {
    const note = typedNote ? settings.secrets.redact(typedNote) : undefined;
    tx.log('retried', target.loop.id, describeRetry(by, note));
    const limits = readLimits(typedLimits, tx);
    if (target.loop.status === 'done') throw refusal('not_retryable', target.loop, 'has nothing to retry');
    setLimits(tx, target.loop, limits);
    const loop = requireLoop(tx, target.loop.id);
    const why = `Retried by ${by}.`;
    const isChange = Boolean(note ?? limits);
    if (note && hasOnlyDoneSteps(tx, loop)) throw noteForParent(loop);
    if (allows(loop, 'reopen')) reopenLoop(tx, loop, why, note);
    else if (loop.approval?.state === 'expired' && !isChange)
      requestApproval(tx, loop, loop.approval.reasons, settings.config.policies);
    else retryUnclosed(tx, loop, why, note, limits);
  };
}

function describeRetry(by: string, note: string | undefined): string {
  return note ? `retried by ${by}: ${oneLine(note, LONGEST_IN_LOG)}` : `retried by ${by}`;
}
