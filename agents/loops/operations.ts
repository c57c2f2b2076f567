/** What the owner can do to a loop. Each is a function of a transaction, so that any way in can make it part of its own. */

import { join } from 'node:path';
import type { Loop, PoliciesConfig } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import type { HomeSecrets } from '../base/secrets.ts';
import type { Signer } from '../base/signing.ts';
import { LONGEST_IN_LOG, oneLine } from '../base/text.ts';
import type { ExecutorTable } from '../policy/executor-table.ts';
import type { ApprovalRequest } from '../policy/phase.ts';
import { describeStatus, isGranted, phaseOf, withoutResult } from '../policy/phase.ts';
import { withoutPastDeadline } from '../policy/task-settings.ts';
import { allows, isClosed } from '../policy/transitions.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { grantApproval, passReview } from './approving.ts';
import { recordReceipt, withoutIntent } from './delivering.ts';
import { stackedItems } from './items.ts';
import { createLoop, requeue } from './lifecycle.ts';
import { closeIncidents } from './notices.ts';
import { cancelLoop } from './outcomes.ts';
import { findUnreadablePatch, withWayToApprove } from './patches.ts';
import { questionOf, requireLoop } from './records.ts';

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
  settings: { home: string; executors: ExecutorTable; secrets: HomeSecrets; config: { policies: PoliciesConfig } };
}

export type Operation = (tx: Transaction, target: Target, actor: Actor) => void;

/** Returns the loop as the operation leaves it. A loop that is still in the inbox is taken in first. */
export function applyOperation(tx: Transaction, operation: Operation, target: Target, actor: Actor): Loop {
  const loop = tx.loop(target.loop.id) ?? createLoop(tx, target.loop);
  operation(tx, { ...target, loop }, actor);
  return requireLoop(tx, loop.id);
}

export function refusal(code: string, loop: Loop, problem: string): LoopError {
  const hint = loop.hint ?? `\`loop show ${loop.id}\` says more.`;
  const standing = describeStatus({ ...loop, phase: phaseOf(loop).name });
  return new LoopError(code, `${loop.id} ${problem}: it is ${standing}.`, hint);
}

export const withNote = (loop: Loop, note?: string): Loop => (note ? { ...loop, notes: [...loop.notes, note] } : loop);

/** The loop with all its attempts and runs before it again, because the owner has asked for more work. */
export function withFreshStart(loop: Loop, now: number): Loop {
  return { ...withoutPastDeadline(loop, now), forgiven: loop.attempts, advances: undefined };
}

/** For a note or a reason that is given to a parent, and that would reach none of its children. */
export function noteForParent({ id, stack }: Loop): LoopError {
  if (!stack) {
    const hint = `\`loop show ${id}\` lists its steps. \`loop enqueue --follow ${id} TEXT\` asks for more work.`;
    return new LoopError('not_retryable', `No step of ${id} would be tried again, so none would read that.`, hint);
  }
  const hint = `Give it to the item that it is about. \`loop show ${id}\` lists them.`;
  return new LoopError('not_retryable', `${id} is a backlog, and no agent would read a note for it as a whole.`, hint);
}

export const cancel: Operation = (tx, { loop }, { by }) => {
  if (loop.status === 'cancelled') return;
  if (isClosed(loop.status)) throw refusal('too_late', loop, 'is closed, so it is too late to cancel');
  if (!allows(loop, 'cancel')) throw refusal('too_late', loop, 'has started its effect, so it is too late to cancel');
  cancelLoop(tx, loop, `Cancelled by ${by}.`);
};

/** The approval that the loop is waiting for, even if it has expired. */
export function requireApprovalRequest({ loop, approval: named }: Target): ApprovalRequest {
  if (named && loop.approval?.id !== named) {
    const message = `Approval ${named} is void: what it covered has changed.`;
    throw new LoopError('approval_void', message, `\`loop show ${loop.id}\` says how things stand.`);
  }
  if (isGranted(loop.approval)) throw refusal('already_approved', loop, 'was already approved');
  const phase = phaseOf(loop);
  if (phase.name !== 'awaiting_approval') throw refusal('no_approval', loop, 'needs no approval now');
  return phase.approval;
}

/** For an owner who says that they have seen the change, though its stored patch may be lost. */
export const approveAsSeen: Operation = (tx, target, { by, signer }) => {
  const request = requireApprovalRequest(target);
  if (request.state === 'expired' || request.expires_at <= tx.at) {
    const hint = `\`loop retry ${target.loop.id}\` asks again.`;
    throw new LoopError('approval_expired', `Approval ${request.id} has expired.`, hint);
  }
  // The request is void as soon as the stack changes, so these are the very items that it showed.
  for (const item of stackedItems(tx, target.loop)) {
    const phase = phaseOf(item);
    if (phase.name === 'awaiting_approval')
      grantApproval(tx, item, { ...phase.approval, expires_at: request.expires_at }, by, signer);
  }
  grantApproval(tx, requireLoop(tx, target.loop.id), request, by, signer);
};

/** It refuses a change whose patch cannot be read, since nothing may be approved that could not be seen. */
export const approve: Operation = (tx, target, actor) => {
  const request = requireApprovalRequest(target);
  const gap = findUnreadablePatch(tx, actor.settings.executors, join(actor.settings.home, 'state'), target.loop);
  if (gap) {
    const { message, hint } = withWayToApprove(gap, request.id);
    throw new LoopError('change_unseen', `${target.loop.id} is not approved. ${message}`, hint);
  }
  approveAsSeen(tx, target, actor);
};

/** Gives up the result that the owner has rejected. The next brief has the `notes` whole, and may cut the `message`. */
export function asRejected(loop: Loop, notes: string[], message: string, now: number): Loop {
  return {
    ...withoutResult(withFreshStart(loop, now)),
    notes: [...loop.notes, ...notes],
    last_failure: { code: 'rejected', message },
  };
}

/** With a reason, a new attempt follows. Without one, and for a proposal, the loop is cancelled. */
export function reject(typedReason?: string): Operation {
  return (tx, target, { by, settings }) => {
    const { loop } = target;
    const reason = typedReason && settings.secrets.redact(typedReason);
    const isProposal = loop.status === 'proposed';
    if (!isProposal) requireApprovalRequest(target);
    if (reason && loop.children.length) throw noteForParent(loop);
    tx.log('rejected', loop.id, reason ? `rejected by ${by}: ${oneLine(reason, LONGEST_IN_LOG)}` : `rejected by ${by}`);
    if (!reason || isProposal) {
      cancelLoop(tx, withNote(loop, reason), `Rejected by ${by}.`);
      return;
    }
    const rejected = asRejected(loop, [reason], `The owner rejected it: ${reason}`, tx.now);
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
    requeue(tx, {
      ...withoutPastDeadline(loop, tx.now),
      last_failure: null,
      answers: [...loop.answers, { question, answer: text }],
    });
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
  tx.log('accepted', loop.id, `accepted by ${by}`);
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
