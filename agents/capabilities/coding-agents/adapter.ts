import type { Finished } from '../../../executors/capabilities/sandbox.ts';
import type { AgentConfig, Tokens } from '../../../schemas/index.ts';

export interface Failure {
  kind: 'usage_limit' | 'login' | 'outage' | 'timeout' | 'refusal' | 'crash';
  message: string;
  /** When a usage limit ends, in milliseconds. */
  resetsAt?: number;
}

export interface Reading {
  answer: string;
  tokens?: Tokens;
  usd?: number;
  model?: string;
  failure?: Failure;
}

export interface Launch {
  config: AgentConfig;
  cwd: string;
  /** The brief is on standard input too. */
  briefFile: string;
  /** The variables that are passed on to it. */
  env: Record<string, string>;
  /** `base_url`, or what its own variable says. */
  baseUrl?: string;
  maxUsd?: number;
}

/** One line of an agent's JSON output. Its shape is the agent's own, and every use of it allows for absence. */
// biome-ignore lint/suspicious/noExplicitAny: each adapter reads a few fields from another program's format
export type AgentEvent = Record<string, any>;

export interface Adapter {
  program: string;
  hosts: string[];
  /** The variable that holds its API key, and the one that moves its endpoint. */
  keyVariable?: string;
  urlVariable?: string;
  /** From the user's home folder. */
  loginFile?: string;
  loginHint: string;
  launch(launch: Launch): { args: string[]; env?: Record<string, string>; files?: Record<string, string> };
  /** Only the agent's own structured events decide a failure, never words in a tool's output. */
  read(events: AgentEvent[], finished: Finished): Reading;
  /** For an agent that would wait out a failure for hours: one line of its log that means it should be stopped. */
  givesUpOn?(logLine: string): Failure | undefined;
}

export const flag = (name: string, value: string | number | undefined): string[] =>
  value === undefined ? [] : [name, String(value)];

export const tokensOf = (input = 0, output = 0, cache_read = 0, cache_write = 0): Tokens => {
  const whole = (count: number): number => Math.max(0, Math.round(Number(count) || 0));
  return { input: whole(input), output: whole(output), cache_read: whole(cache_read), cache_write: whole(cache_write) };
};

/** For the error of a provider's API, as an agent reports it. */
export function classify(message: string, status?: number, resetsAt?: number): Failure {
  const is = (statuses: number[], words: RegExp): boolean => statuses.includes(status ?? 0) || words.test(message);
  if (
    is(
      [401, 403],
      /\b401\b|unauthori[sz]ed|(invalid|incorrect|missing)[ \w-]{0,200}(key|credentials|token)|key not valid|(log|sign) ?in again|not logged in|authentication/i,
    )
  )
    return { kind: 'login', message };
  if (is([402, 429], /\b429\b|(usage|rate)[ _]?limit|quota|credit balance|exhausted/i))
    return { kind: 'usage_limit', message, resetsAt };
  if ((status ?? 0) >= 500 || is([], /\b5\d\d\b|connect|overloaded|fetch failed|high demand/i))
    return { kind: 'outage', message };
  return { kind: is([], /content[ _](filter|policy)|safety|refus/i) ? 'refusal' : 'crash', message };
}

export const crashOf = ({ exitCode, output, denied }: Finished): Failure => ({
  kind: 'crash',
  message:
    `It exited with ${exitCode}.${denied.length ? ` The sandbox denied ${denied.join('; ')}.` : ''} ${output.trim().slice(-600)}`.trim(),
});
