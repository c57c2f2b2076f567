/** Why a coding agent did not finish. */

import type { Finished } from '../../../executors/capabilities/sandbox.ts';
import { sumOf } from '../../base/lists.ts';
import { HOUR, MINUTE, SECOND } from '../../base/time.ts';

export interface AgentFailure {
  /**
   * A `rate_limit` passes within minutes, a `usage_limit` is an allowance that is used up, and `credit` needs a payment.
   * `host` is one that the sandbox denied, `version` a program that refused its arguments, and `budget` our own limit.
   */
  kind:
    | 'rate_limit'
    | 'usage_limit'
    | 'credit'
    | 'login'
    | 'model'
    | 'host'
    | 'version'
    | 'budget'
    | 'outage'
    | 'timeout'
    | 'refusal'
    | 'crash';
  message: string;
  /** The HTTP status, if the agent gives one. */
  status?: number;
  /** When a limit ends, in milliseconds since 1970. */
  resetsAt?: number;
}

/** An agent is left to wait this long for a provider. A longer wait is for the loop, which can do other work. */
export const LONGEST_WAIT_IN_PLACE_MS = 5 * MINUTE;

const CREDIT_WORDS =
  /out of credits|credit (balance|limit)|spend(ing)? cap|insufficient[ _](quota|funds|credits|balance)|payment required/i;
/** OpenAI says this of an empty balance. Google says it of a limit for each minute, and then names itself. */
const BILLING_WORDS = /plan and billing/i;
const MODEL_WORDS =
  /model_?not_?found|NotFoundError|\bmodel\b.{0,200}(does not exist|not found|no longer available|not supported)/i;
const LOGIN_WORDS =
  /\b401\b|unauthori[sz]ed|(invalid|incorrect|missing)[ \w-]{0,200}(key|credentials|token\b)|key (not valid|is missing|expired)|(log|sign) ?in again|not logged in|authentication|token refresh failed/i;
const ALLOWANCE_WORDS =
  /(?<!not your )usage[ _]?limit|hit your .{0,20}limit|daily|weekly|monthly|per[ -]?day|exhausted your/i;
const LIMIT_WORDS = /\b429\b|rate[ _]?limit|too many requests|quota|exhausted/i;
const OUTAGE_WORDS =
  /\b5\d\d\b|connect|overloaded|fetch failed|high demand|at capacity|unavailable|internal ?server ?error|timed out/i;
const REFUSAL_WORDS = /content[ _](filter|policy)|safety|refus/i;
const UNKNOWN_ARGUMENT = /^.{0,80}(unknown (option|argument)|unexpected argument|unrecognized argument).{0,200}/im;
/** How programs report that a proxy has refused them. Some say only that they could not connect. */
const PROXY_WORDS = /\b403\b|forbidden|proxy|tunnel|allowlist|connect|fetch failed/i;

const STATED_WAIT = /(?:retry|try again|resets?) (?:in|after) ((?:[\d.]{1,20} ?[a-z]{1,12} ?){1,3})/i;
const WAIT_PART = /([\d.]+) ?(ms|milli|s|m|h)/gi;
const UNIT_MS: Record<string, number> = { ms: 1, milli: 1, s: SECOND, m: MINUTE, h: HOUR };

/** In milliseconds, for words such as "Please retry in 2.5s" and "try again in 7m12s". */
export function statedWait(message: string): number | undefined {
  const parts = [...(STATED_WAIT.exec(message)?.[1] ?? '').matchAll(WAIT_PART)];
  const wait = sumOf(parts.map(([, amount, unit = '']) => Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0)));
  return wait || undefined;
}

function kindOfLimit(message: string, waitMs: number | undefined): AgentFailure['kind'] {
  if (waitMs !== undefined) return waitMs > LONGEST_WAIT_IN_PLACE_MS ? 'usage_limit' : 'rate_limit';
  if (BILLING_WORDS.test(message) && !/google/i.test(message)) return 'credit';
  return ALLOWANCE_WORDS.test(message) ? 'usage_limit' : 'rate_limit';
}

/** A status is trusted before words, since a message may quote numbers and advice of any kind. */
function kindOf(message: string, status: number, waitMs: number | undefined): AgentFailure['kind'] {
  if (status === 402 || CREDIT_WORDS.test(message)) return 'credit';
  if (status === 429) return kindOfLimit(message, waitMs);
  if (status >= 500) return 'outage';
  if (status === 401) return 'login';
  if (status === 404 || MODEL_WORDS.test(message)) return 'model';
  if (LIMIT_WORDS.test(message) || ALLOWANCE_WORDS.test(message)) return kindOfLimit(message, waitMs);
  if (status === 403 || LOGIN_WORDS.test(message)) return 'login';
  if (OUTAGE_WORDS.test(message)) return 'outage';
  return REFUSAL_WORDS.test(message) ? 'refusal' : 'crash';
}

/** For the error of a provider's API, as an agent reports it. A wait that the message states stands in for `waitMs`. */
export function classify(message: string, now: number, facts: { status?: number; waitMs?: number } = {}): AgentFailure {
  const waitMs = Number.isFinite(facts.waitMs) ? facts.waitMs : statedWait(message);
  const status = Number(facts.status) || undefined;
  const resetsAt = waitMs === undefined ? undefined : now + waitMs;
  return { kind: kindOf(message, status ?? 0, waitMs), message, status, resetsAt };
}

/** For an agent that ended without reporting a result or an error. */
export function crashOf({ exitCode, output, denied }: Finished): AgentFailure {
  const sentences = [`It exited with ${exitCode}.`];
  if (denied.length) sentences.push(`The sandbox denied ${denied.join('; ')}.`);
  sentences.push(output.trim().slice(-600));
  return { kind: 'crash', message: sentences.join(' ').trim() };
}

export const crashIfFailed = (finished: Finished): AgentFailure | undefined =>
  finished.exitCode ? crashOf(finished) : undefined;

/** For a program that ended before it did any work. Undefined unless it complained of its arguments. */
export function refusedArgumentIn(output: string): AgentFailure | undefined {
  const [complaint] = UNKNOWN_ARGUMENT.exec(output) ?? [];
  if (complaint) return { kind: 'version', message: complaint.trim() };
  return /^Options:$/m.test(output) ? { kind: 'version', message: 'It printed only its help.' } : undefined;
}

/** The sandbox's proxy answers 403 for a host that is not allowed, which an agent reports as its provider's answer. */
export function deniedHostIn(failure: AgentFailure, deniedHosts: string[] = []): AgentFailure | undefined {
  const { kind, status = 0, message } = failure;
  if (!deniedHosts.length || !['login', 'outage', 'crash'].includes(kind)) return undefined;
  const isFromProvider = status === 401 || status >= 500 || /(status|HTTP|code):? (401|5\d\d)\b/i.test(message);
  if (isFromProvider || !(status === 403 || PROXY_WORDS.test(message))) return undefined;
  return { kind: 'host', message: `the sandbox denied ${deniedHosts.join(', ')}` };
}
