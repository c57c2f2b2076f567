import { proxyActivities } from '@temporalio/workflow';

export interface Limits {
  workMs: number;
  heartbeatMs: number;
}

/** For fetching the job, keeping its work and sending it back. */
const MARGIN_MS = 10 * 60_000;

/** Once only: whether there is another attempt is for the home to say. */
export function attempt(job: string[], limits: Limits): Promise<string[]> {
  const options = {
    startToCloseTimeout: limits.workMs + MARGIN_MS,
    heartbeatTimeout: limits.heartbeatMs,
    retry: { maximumAttempts: 1 },
    allowEagerDispatch: false,
  };
  return proxyActivities<{ work(job: string[], limits: Limits): Promise<string[]> }>(options).work(job, limits);
}
