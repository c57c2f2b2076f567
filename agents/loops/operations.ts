/** What the owner can do to a loop. Each is a function of a transaction, so that any way in can make it part of its own. */

import type { Loop } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { oneLine } from '../base/text.ts';
import { mayHaveRunElsewhere } from '../policy/copies.ts';
import { allows, isClosed } from '../policy/transitions.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { grantApproval, passReview, requestApproval } from './approving.ts';
import { recordReceipt } from './delivering.ts';
import { childrenOf } from './family.ts';
import { moveLoop, requeue, saveLoop } from './lifecycle.ts';
import { closeIncidents } from './notices.ts';
import { cancelLoop, withoutResult } from './outcomes.ts';
import { nextMove } from './readiness.ts';

export interface Act {
  runtime: Runtime;
  tx: Transaction;
  loop: Loop;
  /** Who is acting, for the record. */
  by: string;
  /** The approval that was named, if the loop was found by one. */
  approval?: string;
}

export type Operation = (act: Act) => void;

function refuse(code: string, { id, status, waiting_for, hint }: Loop, problem: string): never {
  const state = waiting_for ? `waiting for ${waiting_for}` : status;
  throw new LoopError(code, `${id} ${problem}: it is ${state}.`, hint ?? `\`loop show ${id}\` says more.`);
}

const noted = (loop: Loop, note?: string): Loop => (note ? { ...loop, notes: [...loop.notes, note] } : loop);

export const cancel: Operation = ({ tx, loop, by }) => {
  if (loop.status === 'cancelled') return;
  if (isClosed(loop.status)) refuse('too_late', loop, 'is closed, so it is too late to cancel');
  if (!allows(loop, 'cancel')) refuse('too_late', loop, 'has started its effect, so it is too late to cancel');
  cancelLoop(tx, loop, `Cancelled by ${by}.`);
};

/** A reopened parent reopens its failed steps, and a reopened step its parent. Finished steps stay finished. */
function reopen(tx: Transaction, closed: Loop, why: string): void {
  const from_copy = closed.from_copy ?? mayHaveRunElsewhere(tx.control(), closed.moved_at, null);
  const opened = moveLoop(tx, { ...closed, from_copy, forgiven: closed.attempts }, { type: 'reopen', why });
  for (const { id } of childrenOf(tx, opened)) {
    const child = tx.loop(id) as Loop;
    if (allows(child, 'reopen')) reopen(tx, child, why);
  }
  const parent = opened.parent ? tx.loop(opened.parent) : undefined;
  if (parent && allows(parent, 'reopen') && parent.children.includes(opened.id)) reopen(tx, parent, why);
  const broken = childrenOf(tx, opened).filter((child) => allows(child, 'reopen'));
  const loop = saveLoop(tx, { ...(tx.loop(opened.id) as Loop), failed_children: broken.map(({ id }) => id) });
  const next = nextMove(tx, loop, tx.now, why);
  if (next.type === 'wait' && loop.status === 'open') moveLoop(tx, loop, next);
}

export const retry =
  (typed?: string): Operation =>
  ({ runtime, tx, loop: found, by }) => {
    const note = typed && runtime.secrets.redact(typed);
    const loop = noted(found, note);
    const why = `Retried by ${by}.`;
    // The owner may know that a login or a limit has been mended in a way that cannot be seen from here.
    const { [/:agent (.*)/.exec(loop.incident ?? '')?.[1] ?? '']: lifted, ...pauses } =
      tx.read(statePaths.agentPauses) ?? {};
    if (lifted) tx.put(statePaths.agentPauses, pauses);
    if (allows(loop, 'reopen')) reopen(tx, loop, why);
    else if (loop.failed_children.length) {
      for (const id of loop.failed_children)
        if (allows(tx.loop(id) as Loop, 'reopen')) reopen(tx, noted(tx.loop(id) as Loop, note), why);
    } else if (loop.approval?.state === 'expired' && !note)
      requestApproval(tx, loop, loop.approval.reasons, runtime.config.policies);
    else if (note && loop.delivery?.done) refuse('too_late', loop, 'has partly gone out, so a note cannot change it');
    else if (note && loop.status === 'waiting' && (loop.waiting_for === 'approval' || loop.delivery || loop.unverified))
      requeue(tx, { ...withoutResult(loop), forgiven: loop.attempts }, why);
    else if (['retry', 'setup', 'budget', 'usage_limit'].includes(loop.waiting_for ?? '')) requeue(tx, loop, why);
    else refuse('not_retryable', loop, 'has nothing to retry');
  };

function requireRequest({ tx, loop, approval: named }: Act, evenExpired = false): void {
  const { approval } = loop;
  if (named && approval?.id !== named) {
    throw new LoopError(
      'approval_void',
      `Approval ${named} is void: what it covered has changed.`,
      `\`loop show ${loop.id}\` says how things stand.`,
    );
  }
  if (approval?.state === 'granted' || approval?.state === 'spent')
    refuse('already_approved', loop, 'was already approved');
  if (!approval || loop.waiting_for !== 'approval') refuse('no_approval', loop, 'needs no approval now');
  if (!evenExpired && (approval.state === 'expired' || approval.expires_at <= tx.at)) {
    throw new LoopError(
      'approval_expired',
      `Approval ${approval.id} has expired.`,
      `\`loop retry ${loop.id}\` asks again.`,
    );
  }
}

export const approve: Operation = (act) => {
  requireRequest(act);
  grantApproval(act.tx, act.loop, act.by, act.runtime.signer);
};

export const reject =
  (typed?: string): Operation =>
  (act) => {
    const { tx, loop, by } = act;
    const reason = typed && act.runtime.secrets.redact(typed);
    if (loop.status !== 'proposed') requireRequest(act, true);
    tx.log('rejected', loop.id, `rejected by ${by}${reason ? `: ${oneLine(reason, 200)}` : ''}`);
    if (!reason || loop.status === 'proposed') return void cancelLoop(tx, loop, `Rejected by ${by}.`);
    const last_failure = { code: 'rejected', message: `The owner rejected it: ${reason}` };
    requeue(
      tx,
      { ...noted(withoutResult(loop), reason), last_failure, forgiven: loop.attempts },
      'Rejected with a reason; a new attempt follows.',
    );
  };

export const answer =
  (typed: string): Operation =>
  ({ runtime, tx, loop, by }) => {
    const text = runtime.secrets.redact(typed);
    if (!text.trim()) throw usageError('bad_request', 'The answer is empty.', 'Give it after the id.');
    if (loop.waiting_for !== 'answer') refuse('no_question', loop, 'has asked nothing');
    tx.log('answered', loop.id, `answered by ${by}: ${oneLine(text, 200)}`);
    requeue(tx, {
      ...loop,
      last_failure: null,
      answers: [...loop.answers, { question: loop.why, answer: text.trim() }],
    });
  };

/** In a copy of a home, the review and the approval may have been given in the original, where they stay. */
function receiveOnOwnersWord(runtime: Runtime, tx: Transaction, loop: Loop, by: string): Loop {
  passReview(tx, loop, `${by} said that it had been delivered.`);
  const isGranted = loop.approval?.state === 'granted' || loop.approval?.state === 'spent';
  const approval = isGranted ? loop.approval : null;
  return recordReceipt(runtime, tx, { ...loop, approval }, { known_by: 'owner', detail: { by }, checks: [] });
}

export const resolve =
  (happened: boolean): Operation =>
  ({ runtime, tx, loop, by }) => {
    if (loop.status !== 'uncertain' || !loop.delivery) refuse('not_uncertain', loop, 'has nothing to resolve');
    tx.log('resolved', loop.id, `resolved by ${by}: ${happened ? 'it happened' : 'do it again'}`);
    const resolved = happened
      ? receiveOnOwnersWord(runtime, tx, loop, by)
      : { ...loop, from_copy: undefined, delivery: { ...loop.delivery, intent: false } };
    if (!isClosed(resolved.status)) requeue(tx, resolved, 'Resolved; the next cycle goes on with it.');
  };

export const accept: Operation = ({ tx, loop, by }) => {
  if (loop.status !== 'proposed') refuse('not_proposed', loop, 'is not a proposal');
  requeue(tx, loop, `Accepted by ${by}.`);
};

export function setPaused(tx: Transaction, paused: boolean, by: string): void {
  if (tx.control().paused === paused) return;
  tx.put(statePaths.control, { ...tx.control(), paused });
  tx.log(paused ? 'paused' : 'resumed', null, `${paused ? 'Paused' : 'Resumed'} by ${by}`);
  if (!paused) closeIncidents(tx, ({ code }) => code === 'adopted');
}
