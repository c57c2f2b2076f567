/** What the owner can do to a loop. Each is a function of a transaction, so that any way in can make it part of its own. */

import type { Loop, PoliciesConfig } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import type { HomeSecrets } from '../base/secrets.ts';
import type { Signer } from '../base/signing.ts';
import { oneLine } from '../base/text.ts';
import { mayHaveRunElsewhere } from '../policy/copies.ts';
import type { ApprovalRequest } from '../policy/phase.ts';
import { describeStatus, phaseOf } from '../policy/phase.ts';
import { allows, isClosed } from '../policy/transitions.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { giveAgentAnotherTry } from './agent-pauses.ts';
import { grantApproval, isGranted, passReview, requestApproval } from './approving.ts';
import { recordReceipt, withoutIntent } from './delivering.ts';
import { createLoop, moveLoop, requeue, saveLoop } from './lifecycle.ts';
import { closeIncidents } from './notices.ts';
import { cancelLoop, withoutResult } from './outcomes.ts';
import { nextMove } from './readiness.ts';
import { childrenOf, questionOf, requireLoop } from './records.ts';

/** The loop that the owner has named. */
export interface Target {
  loop: Loop;
  /** The approval's id, if the loop was named by that. */
  approval?: string;
}

export interface Actor {
  /** Who is acting, for the record. */
  by: string;
  signer: Signer;
  /** `config` throws while the configuration is invalid, so only an operation that needs it reads it. */
  settings: { secrets: HomeSecrets; config: { policies: PoliciesConfig } };
}

export type Operation = (tx: Transaction, target: Target, actor: Actor) => void;

const LONGEST_IN_LOG = 200;
/** The waits that `retry` ends early. */
const RETRYABLE_WAITS: Loop['waiting_for'][] = ['retry', 'setup', 'budget', 'usage_limit'];

/** Returns the loop as the operation leaves it. A loop that is still in the inbox is taken in first. */
export function applyOperation(tx: Transaction, operation: Operation, target: Target, actor: Actor): Loop {
  const loop = tx.loop(target.loop.id) ?? createLoop(tx, target.loop);
  operation(tx, { ...target, loop }, actor);
  return requireLoop(tx, loop.id);
}

function refusal(code: string, loop: Loop, problem: string): LoopError {
  const hint = loop.hint ?? `\`loop show ${loop.id}\` says more.`;
  const standing = describeStatus({ ...loop, phase: phaseOf(loop).name });
  return new LoopError(code, `${loop.id} ${problem}: it is ${standing}.`, hint);
}

const withNote = (loop: Loop, note?: string): Loop => (note ? { ...loop, notes: [...loop.notes, note] } : loop);

export const cancel: Operation = (tx, { loop }, { by }) => {
  if (loop.status === 'cancelled') return;
  if (isClosed(loop.status)) throw refusal('too_late', loop, 'is closed, so it is too late to cancel');
  if (!allows(loop, 'cancel')) throw refusal('too_late', loop, 'has started its effect, so it is too late to cancel');
  cancelLoop(tx, loop, `Cancelled by ${by}.`);
};

/** A reopened parent reopens its failed steps, and a reopened step its parent. Finished steps stay finished. */
function reopenLoop(tx: Transaction, closed: Loop, why: string): void {
  const from_copy = closed.from_copy ?? mayHaveRunElsewhere(tx.control(), closed.moved_at, null);
  const opened = moveLoop(tx, { ...closed, from_copy, forgiven: closed.attempts }, { type: 'reopen', why });
  reopenEach(tx, opened.children, why);
  const parent = opened.parent ? tx.loop(opened.parent) : undefined;
  if (parent?.children.includes(opened.id)) reopenEach(tx, [parent.id], why);

  const stillFailed = childrenOf(tx, opened).filter((child) => allows(child, 'reopen'));
  const loop = saveLoop(tx, { ...requireLoop(tx, opened.id), failed_children: stillFailed.map(({ id }) => id) });
  const next = nextMove(tx, loop, tx.now, why);
  if (next.type === 'wait' && loop.status === 'open') moveLoop(tx, loop, next);
}

/** Each is read afresh, because reopening one may reopen another. */
function reopenEach(tx: Transaction, ids: string[], why: string, note?: string): void {
  for (const id of ids) {
    const loop = tx.loop(id);
    if (loop && allows(loop, 'reopen')) reopenLoop(tx, withNote(loop, note), why);
  }
}

/** For a loop that is still open. A note changes what is wanted, so any result that the loop has is void. */
function retryOpenLoop(tx: Transaction, loop: Loop, hasNote: boolean, why: string): void {
  if (hasNote && loop.delivery?.done)
    throw refusal('too_late', loop, 'has partly gone out, so a note cannot change it');
  const hasResult = ['awaiting_approval', 'delivering', 'verifying'].includes(phaseOf(loop).name);
  if (hasNote && hasResult && loop.status === 'waiting')
    requeue(tx, { ...withoutResult(loop), forgiven: loop.attempts }, why);
  else if (RETRYABLE_WAITS.includes(loop.waiting_for)) requeue(tx, loop, why);
  else throw refusal('not_retryable', loop, 'has nothing to retry');
}

export function retry(typedNote?: string): Operation {
  return (tx, target, { by, settings }) => {
    const note = typedNote && settings.secrets.redact(typedNote);
    const loop = withNote(target.loop, note);
    const why = `Retried by ${by}.`;
    // The owner may know that a login or a limit has been put right in a way that cannot be seen from here.
    giveAgentAnotherTry(tx, loop);
    if (allows(loop, 'reopen')) reopenLoop(tx, loop, why);
    else if (loop.failed_children.length) reopenEach(tx, loop.failed_children, why, note);
    else if (loop.approval?.state === 'expired' && !note)
      requestApproval(tx, loop, loop.approval.reasons, settings.config.policies);
    else retryOpenLoop(tx, loop, Boolean(note), why);
  };
}

/** The approval that the loop is waiting for, even if it has expired. */
function requireApprovalRequest({ loop, approval: named }: Target): ApprovalRequest {
  if (named && loop.approval?.id !== named) {
    const message = `Approval ${named} is void: what it covered has changed.`;
    throw new LoopError('approval_void', message, `\`loop show ${loop.id}\` says how things stand.`);
  }
  if (isGranted(loop.approval)) throw refusal('already_approved', loop, 'was already approved');
  const phase = phaseOf(loop);
  if (phase.name !== 'awaiting_approval') throw refusal('no_approval', loop, 'needs no approval now');
  return phase.approval;
}

export const approve: Operation = (tx, target, { by, signer }) => {
  const request = requireApprovalRequest(target);
  if (request.state === 'expired' || request.expires_at <= tx.at) {
    const hint = `\`loop retry ${target.loop.id}\` asks again.`;
    throw new LoopError('approval_expired', `Approval ${request.id} has expired.`, hint);
  }
  grantApproval(tx, target.loop, request, by, signer);
};

/** With a reason, a new attempt follows. Without one, and for a proposal, the loop is cancelled. */
export function reject(typedReason?: string): Operation {
  return (tx, target, { by, settings }) => {
    const { loop } = target;
    const reason = typedReason && settings.secrets.redact(typedReason);
    const isProposal = loop.status === 'proposed';
    if (!isProposal) requireApprovalRequest(target);
    tx.log('rejected', loop.id, reason ? `rejected by ${by}: ${oneLine(reason, LONGEST_IN_LOG)}` : `rejected by ${by}`);
    if (!reason || isProposal) {
      cancelLoop(tx, loop, `Rejected by ${by}.`);
      return;
    }
    const last_failure = { code: 'rejected', message: `The owner rejected it: ${reason}` };
    const rejected = { ...withNote(withoutResult(loop), reason), last_failure, forgiven: loop.attempts };
    requeue(tx, rejected, 'Rejected with a reason; a new attempt follows.');
  };
}

export function answer(typed: string): Operation {
  return (tx, { loop }, { by, settings }) => {
    const text = settings.secrets.redact(typed).trim();
    if (!text) throw usageError('bad_request', 'The answer is empty.', 'Give it after the id.');
    if (loop.waiting_for !== 'answer') throw refusal('no_question', loop, 'has asked nothing');
    // A question that `prepare` asked has no result to hold it.
    const question = questionOf(tx, loop) ?? loop.why;
    tx.log('answered', loop.id, `answered by ${by}: ${oneLine(text, LONGEST_IN_LOG)}`);
    requeue(tx, { ...loop, last_failure: null, answers: [...loop.answers, { question, answer: text }] });
  };
}

/** In a copied home, the review and the approval may have been given in the original, so neither is required here. */
function recordOwnersReceipt(tx: Transaction, loop: Loop, { by, signer }: Actor): Loop {
  passReview(tx, loop, `${by} said that it had been delivered.`);
  const approval = isGranted(loop.approval) ? loop.approval : null;
  return recordReceipt(tx, { ...loop, approval }, { known_by: 'owner', detail: { by }, checks: [] }, signer);
}

/** Settles an uncertain loop on the owner's word: the part happened, or it is to be performed again. */
export function resolve(happened: boolean): Operation {
  return (tx, { loop }, actor) => {
    if (loop.status !== 'uncertain') throw refusal('not_uncertain', loop, 'has nothing to resolve');
    tx.log('resolved', loop.id, `resolved by ${actor.by}: ${happened ? 'it happened' : 'do it again'}`);
    const resolved = happened ? recordOwnersReceipt(tx, loop, actor) : withoutIntent({ ...loop, from_copy: undefined });
    if (!isClosed(resolved.status)) requeue(tx, resolved, 'Resolved; the next cycle goes on with it.');
  };
}

export const accept: Operation = (tx, { loop }, { by }) => {
  if (loop.status !== 'proposed') throw refusal('not_proposed', loop, 'is not a proposal');
  requeue(tx, loop, `Accepted by ${by}.`);
};

export function setPaused(tx: Transaction, paused: boolean, by: string): void {
  if (tx.control().paused === paused) return;
  tx.put(statePaths.control, { ...tx.control(), paused });
  if (paused) {
    tx.log('paused', null, `Paused by ${by}`);
  } else {
    tx.log('resumed', null, `Resumed by ${by}`);
    closeIncidents(tx, ({ code }) => code === 'adopted');
  }
}
