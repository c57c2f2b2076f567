/** Reads the error of a model's provider, and decides what the loop should do about it. */

import { needsSetup, Setback } from '../../../executors/contract.ts';
import { messageOf } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { instant, localTime, MINUTE, SECOND } from '../../base/time.ts';
import { valueAt } from '../../base/values.ts';

/** A limit that ends this soon is waited out within the attempt. */
export const SHORT_WAIT_MS = 20 * SECOND;
/** For a limit that gives no reset time. */
const USUAL_LIMIT_MS = 5 * MINUTE;

const SETUP_STATUSES = [401, 403, 404];
const LIMIT_STATUSES = [402, 429];

/** The model gave no usable reply, and waiting is not known to help. */
export class Outage extends Error {}

/** Zero if no HTTP reply came. */
function statusOf(error: unknown): number {
  const status = valueAt(error, 'statusCode');
  return typeof status === 'number' ? status : 0;
}

/** Whether the provider answered with an error, or could not be connected to at all. */
export const wasRejected = (error: unknown): boolean =>
  statusOf(error) >= 400 || /ECONNREFUSED|ENOTFOUND/.test(messageOf(error));

/** In milliseconds, from the Retry-After header, which holds either a number of seconds or a date. */
export function requestedWait(error: unknown, now: number): number | undefined {
  const header = valueAt(error, 'responseHeaders.retry-after');
  if (typeof header !== 'string' || !header) return undefined;
  const seconds = Number(header);
  const waitMs = Number.isNaN(seconds) ? Date.parse(header) - now : seconds * SECOND;
  return Number.isFinite(waitMs) ? Math.max(waitMs, 0) : undefined;
}

export function explainFailure(
  name: string,
  error: unknown,
  keyVariable: string | undefined,
  now: number,
): Setback | Outage {
  const status = statusOf(error);
  const cause = oneLine(messageOf(error), 200);
  const subject = `model ${name}`;
  if (SETUP_STATUSES.includes(status)) {
    const hint = `Check ${keyVariable ?? 'its key'} in .env, and its settings in config/agents.yaml.`;
    return new Setback({ ...needsSetup(`The model ${name} was refused (${status}): ${cause}`, hint), subject });
  }
  if (!LIMIT_STATUSES.includes(status)) return new Outage(`${name} did not answer: ${cause}`);
  const waitMs = Math.max(requestedWait(error, now) ?? USUAL_LIMIT_MS, SHORT_WAIT_MS);
  const until = instant(now + waitMs);
  return new Setback({
    kind: 'blocked',
    waiting_for: 'usage_limit',
    subject,
    until,
    message: `The model ${name} is at a limit: ${cause}`,
    hint: `It goes on at ${localTime(until)}.`,
  });
}
