/** How a loop's work ends, for now or for good, and what the owner is told of it. */

import type { Blocked, Failure, Loop, PoliciesConfig } from '../../schemas/index.ts';
import { clip, oneLine, plural } from '../base/text.ts';
import { instant, localTime } from '../base/time.ts';
import { attemptsUsed, backoff } from '../policy/limits.ts';
import { allows } from '../policy/transitions.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { announceDone } from './announcing.ts';
import { moveLoop, requeue } from './lifecycle.ts';
import { incidentKey, notify, openIncident } from './notices.ts';
import { verifiedAttemptOf } from './records.ts';

const LONGEST_FAILURE = 8000;

/** With no verified result any more, there is nothing to approve or deliver. */
export const withoutResult = (loop: Loop): Loop => ({
  ...loop,
  delivery: null,
  approval: null,
  remote: undefined,
  unverified: undefined,
});

export function completeLoop(tx: Transaction, loop: Loop, why: string): Loop {
  const product = verifiedAttemptOf(tx, loop);
  if (product?.verdict.outcome !== 'pass') throw new Error(`Loop ${loop.id} cannot be done without a passing verdict.`);
  const done = moveLoop(tx, { ...loop, delivery: null, last_failure: null }, { type: 'complete', why });
  announceDone(tx, done, product);
  return done;
}

const partsGone = ({ delivery }: Loop): string =>
  delivery?.done && delivery.done < delivery.parts
    ? ` ${delivery.done} of ${delivery.parts} parts had already gone out.`
    : '';

export function failLoop(tx: Transaction, loop: Loop, { code, message: cause, hint }: Failure): Loop {
  const message = cause + partsGone(loop);
  const last_failure = { code, message: clip(message, LONGEST_FAILURE), hint };
  const remedy = `${hint ? `${hint} ` : ''}\`loop retry ${loop.id}\` tries again.`;
  const failed = moveLoop(
    tx,
    { ...withoutResult(loop), last_failure },
    { type: 'fail', why: oneLine(message, 400), hint: remedy },
  );
  if (!loop.parent) {
    notify(tx, {
      kind: 'alert',
      loop: loop.id,
      text: `Failed: ${loop.title} (${loop.id})\n\n${clip(message, 1500)}\n${remedy}`,
    });
  }
  return failed;
}

/** After an attempt that might go better next time. */
export function retryOrFail(
  tx: Transaction,
  loop: Loop,
  { code, message, hint }: Failure,
  policies: PoliciesConfig,
): Loop {
  const used = attemptsUsed(loop);
  if (used >= policies.retries.max_attempts) {
    return failLoop(tx, loop, { code, hint, message: `Gave up after ${plural(used, 'attempt')}. ${message}` });
  }
  const next = { ...withoutResult(loop), last_failure: { code, message: clip(message, LONGEST_FAILURE), hint } };
  const why = `Attempt ${loop.attempts} failed: ${oneLine(message, 300)}`;
  const wait = code === 'interrupted' ? 0 : backoff(policies, used);
  if (!wait) return requeue(tx, next, why);
  const until = instant(tx.now + wait);
  return moveLoop(tx, next, {
    type: 'wait',
    for: 'retry',
    until,
    why,
    hint: `${hint ? `${hint} ` : ''}It goes again at ${localTime(until)}, or on \`loop retry ${loop.id}\`.`,
  });
}

/** After an interruption. A result that was already recorded is only verified again, a limited number of times. */
export function recoverAttempt(
  tx: Transaction,
  loop: Loop,
  { code, message }: Failure,
  policies: PoliciesConfig,
): Loop {
  const interruptions = (loop.unverified?.interruptions ?? 0) + 1;
  if (!loop.unverified || interruptions > policies.retries.max_attempts)
    return retryOrFail(tx, loop, { code, message }, policies);
  const kept = { ...loop, unverified: { interruptions }, last_failure: { code, message } };
  return requeue(tx, kept, 'Verifying was interrupted. Its result is kept, and will be verified again.');
}

/** Preparing did not see this obstacle, so it cannot be trusted to see that it has gone. */
export const foundByWorking = (blocked: Blocked): Blocked => ({ recheck: 'repeat', ...blocked });

/** All the loops that one cause holds up share one incident. */
export function blockLoop(
  tx: Transaction,
  loop: Loop,
  { waiting_for, message, hint, until, subject = message, recheck }: Blocked,
): Loop {
  const incident = { code: waiting_for, subject, message, hint };
  openIncident(tx, incident);
  return moveLoop(
    tx,
    { ...loop, incident: incidentKey(incident), recheck },
    { type: 'wait', for: waiting_for, until, why: message, hint },
  );
}

/** Also cancels its open children, except any whose effect is already on its way. */
export function cancelLoop(tx: Transaction, loop: Loop, why: string): Loop {
  const cancelled = moveLoop(tx, withoutResult(loop), {
    type: 'cancel',
    why: why + partsGone(loop),
    hint: `\`loop retry ${loop.id}\` reopens it.`,
  });
  cancelChildren(tx, loop, 'Its parent was cancelled.');
  return cancelled;
}

export function cancelChildren(tx: Transaction, { children }: Loop, why: string): void {
  // Last first, so that no step is rewritten only to say that the one before it was cancelled.
  for (const id of children.toReversed()) {
    const child = tx.read(statePaths.open(id));
    if (child && allows(child, 'cancel')) cancelLoop(tx, child, why);
  }
}
