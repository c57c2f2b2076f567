import type { Loop, PoliciesConfig } from '../../schemas/index.ts';
import { DAY, duration } from '../base/time.ts';

/** The wait after the `failures`th failure in a row. */
export const backoff = ({ retries }: PoliciesConfig, failures: number): number =>
  Math.min(duration(retries.backoff) * 2 ** Math.min(Math.max(failures - 1, 0), 30), DAY);

export const attemptsUsed = ({ attempts, forgiven }: Loop): number => attempts - forgiven;

/** Node's timers cannot wait longer. */
const LONGEST_MS = 2 ** 31 - 1;

export function timeouts(policies: PoliciesConfig, executor: string): { action: number; check: number } {
  const action = duration(policies.executors[executor]?.timeout ?? policies.timeouts.action);
  return { action: Math.min(action, LONGEST_MS), check: Math.min(duration(policies.timeouts.check), LONGEST_MS) };
}
