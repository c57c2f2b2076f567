/** Why a coding agent did not finish. */

import type { Finished } from '../../../executors/capabilities/sandbox.ts';

export interface AgentFailure {
  kind: 'usage_limit' | 'login' | 'outage' | 'timeout' | 'refusal' | 'crash';
  message: string;
  /** When a usage limit ends, in milliseconds since 1970. */
  resetsAt?: number;
}

const LOGIN_WORDS =
  /\b401\b|unauthori[sz]ed|(invalid|incorrect|missing)[ \w-]{0,200}(key|credentials|token)|key not valid|(log|sign) ?in again|not logged in|authentication/i;
const LIMIT_WORDS = /\b429\b|(usage|rate)[ _]?limit|quota|credit balance|exhausted/i;
const OUTAGE_WORDS = /\b5\d\d\b|connect|overloaded|fetch failed|high demand/i;
const REFUSAL_WORDS = /content[ _](filter|policy)|safety|refus/i;

/** For the error of a provider's API, as an agent reports it. `status` is the HTTP status, if the agent gives one. */
export function classify(message: string, status = 0, resetsAt?: number): AgentFailure {
  if ([401, 403].includes(status) || LOGIN_WORDS.test(message)) return { kind: 'login', message };
  if ([402, 429].includes(status) || LIMIT_WORDS.test(message)) return { kind: 'usage_limit', message, resetsAt };
  if (status >= 500 || OUTAGE_WORDS.test(message)) return { kind: 'outage', message };
  if (REFUSAL_WORDS.test(message)) return { kind: 'refusal', message };
  return { kind: 'crash', message };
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
