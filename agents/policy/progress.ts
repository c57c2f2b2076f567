/** Whether a long task gets another run, and whether the last one used an attempt. */

import type { Action, Blocked, Check, Loop, PoliciesConfig, Produced, Question } from '../../schemas/index.ts';
import { firstFailure, hasFinalFailure } from './checks.ts';
import { attemptsUsed, mostAttempts } from './limits.ts';
import { isMeasured, isOutOfTime } from './task-settings.ts';

export const madeProgress = (checks: Check[]): boolean =>
  checks.some(({ progress }) => progress === 'made') && !isDropped(checks);

/** Whether no later run is to go on from the work that has these checks. */
export const isDropped = (checks: Check[]): boolean => checks.some(({ progress }) => progress === 'lost');

export const runsUsed = (loop: Loop): number => attemptsUsed(loop) + (loop.advances ?? 0);

/** The latest action of a loop, and all that decides what may follow it. */
export interface Run {
  loop: Loop;
  action: Action;
  policies: PoliciesConfig;
  now: number;
}

/** A result that was brought back as the loop's best is its last. */
function mayRunAgain({ loop, action, policies, now }: Run): boolean {
  return !action.chosen && runsUsed(loop) < policies.retries.max_runs && !isOutOfTime(loop, now);
}

export const mayUseAnotherAttempt = (run: Run): boolean =>
  mayRunAgain(run) && attemptsUsed(run.loop) < mostAttempts(run.loop, run.policies);

/** Whether the result is a step on the way, which is kept and not delivered. */
export function goesOn(run: Run, checks: Check[]): boolean {
  return madeProgress(checks) && !hasFinalFailure(checks) && mayRunAgain(run);
}

/** Whether the owner may be offered the result. That of a run which was stopped has to show some progress first. */
export function mayBeDelivered(action: Action, { stopped }: Produced, checks: Check[]): boolean {
  return !firstFailure(checks) && (!stopped || action.chosen !== undefined || madeProgress(checks));
}

/**
 * Whether a loop that would have to wait for the owner ends with the result that it has. Another agent's result is as good as
 * any, and a measured task has no other end than a limit.
 */
export function isNotWorthWaiting(loop: Loop, ending: Blocked | Question): boolean {
  const isBlocked = ending.kind === 'blocked';
  if (loop.contest?.entries.length) return !isBlocked || ending.waiting_for === 'setup' || ending.subject === loop.id;
  return isBlocked && ending.subject === loop.id && isMeasured(loop.settings) && loop.sent_back !== undefined;
}
