import type { Loop, PoliciesConfig } from '../../schemas/index.ts';
import { DAY, duration } from '../base/time.ts';

/** Node's timers cannot wait longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const MOST_DOUBLINGS = 30;

/** A rough figure, for keeping a text within a limit that is given in tokens. */
export const CHARACTERS_PER_TOKEN = 4;

/** The wait after the `failures`th failure in a row. It doubles each time, up to a day. */
export function backoff({ retries }: PoliciesConfig, failures: number): number {
  const doublings = Math.min(Math.max(failures - 1, 0), MOST_DOUBLINGS);
  return Math.min(duration(retries.backoff) * 2 ** doublings, DAY);
}

/** `forgiven` counts the attempts that the owner's retry, or a change outside the loop, has struck off. */
export const attemptsUsed = ({ attempts, forgiven }: Loop): number => attempts - forgiven;

/** How long an executor may take over an attempt, or over one call of its effect. */
export function actionTimeout(policies: PoliciesConfig, executor: string): number {
  const timeout = policies.executors[executor]?.timeout ?? policies.timeouts.action;
  return Math.min(duration(timeout), LONGEST_TIMER_MS);
}

export const checkTimeout = (policies: PoliciesConfig): number =>
  Math.min(duration(policies.timeouts.check), LONGEST_TIMER_MS);

/** Verifying is the executor's checks and then perhaps a model's review, and each has the time limit of a check. */
export const longestVerification = (policies: PoliciesConfig): number => 2 * checkTimeout(policies);
