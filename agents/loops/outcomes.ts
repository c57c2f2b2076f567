/** How a loop's work ends, for now or for good, and what the owner is told of it. */

import { needsSetup } from '../../executors/contract.ts';
import type { Blocked, Failure, Loop, PoliciesConfig } from '../../schemas/index.ts';
import { clip, oneLine, plural } from '../base/text.ts';
import { instant, localTime } from '../base/time.ts';
import { describeAccount, summariseFailure } from '../policy/check-wording.ts';
import { gradeOfVerdict } from '../policy/grades.ts';
import { incidentKey, incidentOf } from '../policy/incidents.ts';
import { attemptsUsed, backoff, mostAttempts } from '../policy/limits.ts';
import { phaseOf, withoutResult } from '../policy/phase.ts';
import { runsUsed } from '../policy/progress.ts';
import { isMeasured, isOutOfTime } from '../policy/task-settings.ts';
import type { Move } from '../policy/transitions.ts';
import { allows } from '../policy/transitions.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { announceDone } from './announcing.ts';
import { dropContender } from './contest.ts';
import { heldBranchOf } from './earlier-work.ts';
import { fallBackOnEarlierResult } from './falling-back.ts';
import { failureOfItems, ITEMS_LEFT_OUT, regradeStack } from './items.ts';
import { countGrade } from './ledger.ts';
import { moveLoop, requeue } from './lifecycle.ts';
import { markIfNothingNew } from './nothing-new.ts';
import { notify, openIncident } from './notices.ts';
import { latestResult, requireVerified, verifiedAttemptOf } from './records.ts';
import { digestOfTop, hasItemsUnderWay, hasStack, itemsSetAside, type StackParent } from './stack.ts';

const LONGEST_FAILURE = 8000;
const LONGEST_IN_NOTICE = 1500;

/** The only way to `done`. It throws unless the latest result has a passing verdict. */
function completeLoop(tx: Transaction, loop: Loop, why: string): Loop {
  const verified = verifiedAttemptOf(tx, loop);
  if (verified?.verdict.outcome !== 'pass')
    throw new Error(`Loop ${loop.id} cannot be done without a passing verdict.`);
  const grade = gradeOfVerdict(verified.verdict, true);
  const done = moveLoop(tx, { ...loop, delivery: null, last_failure: null }, { type: 'complete', why }, grade);
  countGrade(tx, grade, tx.at);
  announceDone(tx, done, verified, grade);
  return markIfNothingNew(tx, done);
}

/** Adds to a reason for stopping that some of the effect has happened, if it has. */
function withPartsGone(reason: string, { delivery }: Loop): string {
  const isPartlyOut = delivery !== null && delivery.done > 0 && delivery.done < delivery.parts;
  return isPartlyOut ? `${reason} ${delivery.done} of ${delivery.parts} parts had already gone out.` : reason;
}

const afterHint = (hint: string | undefined, sentence: string): string => (hint ? `${hint} ${sentence}` : sentence);

/** Only a failure's own fields, since an outcome that is passed as one has more. */
const toStore = ({ code, message, hint, account }: Failure): Failure => ({
  code,
  message: clip(message, LONGEST_FAILURE),
  hint,
  account,
});

/** The items that still wait when their stack has closed need one that was left out. A retry of the stack reopens them. */
function failDependants(tx: Transaction, { children }: Loop): void {
  for (const child of children) {
    const item = tx.read(statePaths.open(child));
    if (item?.waiting_for === 'dependency') failLoop(tx, item, { code: 'dependency', message: item.why });
  }
}

/** A watch may run every few minutes, so only the first of its failures in a row is told. */
function isKnownToFail(tx: Transaction, { id, recurs, origin }: Loop): boolean {
  const place = recurs?.watch && tx.read(statePaths.schedule(origin.name ?? ''));
  return place?.loop === id && (place.failures ?? 0) > 0;
}

export function failLoop(tx: Transaction, loop: Loop, failure: Failure): Loop {
  const message = withPartsGone(failure.message, loop);
  const last_failure = toStore({ ...failure, message });
  const branch = failure.code === ITEMS_LEFT_OUT ? undefined : heldBranchOf(tx, loop);
  const kept = branch ? afterHint(failure.hint, `Its unfinished work is on the branch ${branch}.`) : failure.hint;
  const hint = afterHint(kept, `\`loop retry ${loop.id}\` tries again.`);
  const why = summariseFailure(last_failure, 400);
  const failedLoop = moveLoop(tx, { ...withoutResult(loop), last_failure }, { type: 'fail', why, hint });
  if (failure.code === ITEMS_LEFT_OUT) failDependants(tx, failedLoop);
  if (!loop.parent && !isKnownToFail(tx, loop)) {
    const lines = [clip(message, LONGEST_IN_NOTICE), describeAccount(failure), hint].filter(Boolean);
    const text = `Failed: ${loop.title} (${loop.id})\n\n${lines.join('\n')}`;
    notify(tx, { kind: 'alert', loop: loop.id, text });
  }
  return failedLoop;
}

/**
 * A stack that had to leave out an item is not done. It stays open for an item that waits for the owner, or that the owner
 * set going while the stack was landing.
 */
function finishStack(tx: Transaction, parent: StackParent, why: string): Loop {
  const reopened = { ...withoutResult(parent), forgiven: parent.attempts };
  const hasGrown = requireVerified(tx, parent).action.beneath !== digestOfTop(tx, parent);
  if (hasGrown) return requeue(tx, reopened, 'It has gained an item since it was checked.');
  regradeStack(tx, parent);
  if (hasItemsUnderWay(tx, parent) || itemsSetAside(tx, parent).length)
    return requeue(tx, { ...reopened, stack: { ...parent.stack, delivered: parent.stack.items.length } });
  const shortfall = failureOfItems(tx, parent);
  return shortfall ? failLoop(tx, parent, shortfall) : completeLoop(tx, parent, why);
}

/** For a loop that has passed, and has delivered all that it has. */
export function finishLoop(tx: Transaction, loop: Loop, why: string): Loop {
  return hasStack(loop) ? finishStack(tx, loop, why) : completeLoop(tx, loop, why);
}

/** After an attempt that is not to be followed by another. */
export function giveUp(tx: Transaction, loop: Loop, failure: Failure): Loop {
  return fallBackOnEarlierResult(tx, loop, failure) ?? failOrHandOver(tx, loop, failure);
}

/** The loop fails, unless another of its agents has a result or has yet to try. */
export function failOrHandOver(tx: Transaction, loop: Loop, failure: Failure): Loop {
  const after = dropContender(tx, loop, failure);
  return after.kind === 'moved' ? after.loop : failLoop(tx, after.loop, failure);
}

/** Undefined if the loop may have another attempt. */
function reasonToStop(loop: Loop, policies: PoliciesConfig): string | undefined {
  const used = attemptsUsed(loop);
  if (used >= mostAttempts(loop, policies)) {
    const hasGained = isMeasured(loop.settings) && loop.sent_back;
    return hasGained
      ? `${plural(used, 'attempt')} in a row gained nothing.`
      : `Gave up after ${plural(used, 'attempt')}.`;
  }
  // The limit on runs is for those that use no attempt, and never takes away an attempt that the owner has allowed.
  if (!loop.advances || runsUsed(loop) < policies.retries.max_runs) return undefined;
  return `It has had ${plural(runsUsed(loop), 'run')}, the limit that retries.max_runs sets.`;
}

/** After an attempt that might go better next time. */
export function retryOrFail(tx: Transaction, loop: Loop, failure: Failure, policies: PoliciesConfig): Loop {
  const { code, message, hint } = failure;
  const reason = reasonToStop(loop, policies);
  if (reason) return giveUp(tx, loop, { ...failure, message: `${reason} ${message}` });
  const next = { ...withoutResult(loop), sent_back: loop.sent_back, last_failure: toStore(failure) };
  const why = `Attempt ${loop.attempts} failed: ${summariseFailure(failure, 300)}`;
  const needsNoWait = code === 'interrupted' || code === 'no_gain' || isOutOfTime(loop, tx.now);
  const wait = needsNoWait ? 0 : backoff(policies, attemptsUsed(loop));
  if (!wait) return requeue(tx, next, why);
  const until = instant(tx.now + wait);
  const whenAgain = `It goes again at ${localTime(until, tx.zone)}, or on \`loop retry ${loop.id}\`.`;
  return moveLoop(tx, next, { type: 'wait', for: 'retry', until, why, hint: afterHint(hint, whenAgain) });
}

/**
 * For work that passed its checks, with findings that its author may mend. The next attempt starts at once. `fallback` is
 * the action whose result the owner gets if no later one is better.
 */
export function sendBack(tx: Transaction, loop: Loop, findings: Failure, fallback: number): Loop {
  const why = `Attempt ${loop.attempts} goes back to its author: ${oneLine(findings.message, 300)}`;
  return requeue(tx, { ...withoutResult(loop), sent_back: fallback, last_failure: toStore(findings) }, why);
}

/** For a run that made progress. It gives its attempt back, and the next run starts at once. */
export function goOn(tx: Transaction, loop: Loop, standing: Failure, fallback: number | undefined): Loop {
  const attempts = loop.attempts - 1;
  const next: Loop = {
    ...withoutResult(loop),
    attempts,
    // A measured task stops only when its attempts gain nothing one after another.
    forgiven: isMeasured(loop.settings) ? attempts : Math.min(loop.forgiven, attempts),
    advances: (loop.advances ?? 0) + 1,
    sent_back: fallback,
    last_failure: { ...toStore(standing), advanced: true },
  };
  return requeue(tx, next, oneLine(standing.message, 300));
}

/** Slow checks cannot be told from work that hangs, and a new attempt would be paid for, so the owner decides. */
function waitForMoreTime(tx: Transaction, loop: Loop, { message, hint }: Failure): void {
  const orRedo = `If it is the work that hangs, \`loop retry ${loop.id} --note "..."\` sends it back to its author.`;
  const obstacle = needsSetup(`${message} That has happened twice. The result is kept.`, afterHint(hint, orRedo));
  blockLoop(tx, loop, foundByWorking({ ...obstacle, subject: `verifying ${loop.id}` }));
}

function wasStopped(tx: Transaction, loop: Loop): boolean {
  const outcome = latestResult(tx, loop)?.outcome;
  return outcome?.kind === 'produced' && outcome.stopped !== undefined;
}

/**
 * Has the recorded result verified again, if verifying was cut short through no fault of the result. It returns false
 * if the loop is not verifying, or has been given enough tries, and the attempt must count as failed.
 */
export function repeatVerification(tx: Transaction, loop: Loop, failure: Failure, policies: PoliciesConfig): boolean {
  const phase = phaseOf(loop);
  const { code, message, hint } = failure;
  if (phase.name !== 'verifying' || (code !== 'interrupted' && code !== 'timeout')) return false;
  // Work that was stopped half way may well hang, and its author is to go on with it in any case.
  if (code === 'timeout' && wasStopped(tx, loop)) return false;
  // The second try ran with no other attempt beside it, so a third would end in the same way.
  const hasTimedOutBefore = phase.interruptions > 0 && loop.last_failure?.code === 'timeout';
  if (code === 'timeout' && hasTimedOutBefore) {
    waitForMoreTime(tx, loop, failure);
    return true;
  }
  if (phase.interruptions >= policies.retries.max_attempts) return false;
  const kept = {
    ...loop,
    unverified: { interruptions: phase.interruptions + 1 },
    last_failure: { code, message, hint },
  };
  const cause = code === 'timeout' ? 'timed out' : 'was interrupted';
  requeue(tx, kept, `Verifying ${cause}. Its result is kept, and will be verified again.`);
  return true;
}

/**
 * For an obstacle that only doing the work showed. `prepare` cannot tell when it has gone, so unless the executor has
 * said how to find out, the work is repeated from time to time.
 */
export const foundByWorking = (blocked: Blocked): Blocked => ({ recheck: 'repeat', ...blocked });

/** All the loops that one cause holds up share one incident. */
export function blockLoop(tx: Transaction, loop: Loop, blocked: Blocked): Loop {
  const { waiting_for, message, hint, until, recheck } = blocked;
  const incident = incidentOf(blocked);
  openIncident(tx, incident);
  const wait: Move = { type: 'wait', for: waiting_for, until, why: message, hint };
  return moveLoop(tx, { ...loop, incident: incidentKey(incident), recheck }, wait);
}

export function askQuestion(tx: Transaction, loop: Loop, question: string): Loop {
  notify(tx, { kind: 'question', loop: loop.id, text: `A question on: ${loop.title} (${loop.id})\n\n${question}` });
  const hint = `Run \`loop answer ${loop.id} "..."\`.`;
  return moveLoop(tx, loop, { type: 'wait', for: 'answer', why: question, hint });
}

/** Also cancels its open children, except any whose effect is already on its way. */
export function cancelLoop(tx: Transaction, loop: Loop, why: string): Loop {
  const hint = `\`loop retry ${loop.id}\` reopens it.`;
  const cancelled = moveLoop(tx, withoutResult(loop), { type: 'cancel', why: withPartsGone(why, loop), hint });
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
