/** What the loop must know of one coding agent's program: how to start it, and how to read what it prints. */

import type { Finished } from '../../../executors/capabilities/sandbox.ts';
import type { AgentConfig, Tokens } from '../../../schemas/index.ts';
import type { AgentFailure } from './failures.ts';

/** What an agent said of its own run. */
export interface AgentReport {
  answer: string;
  tokens?: Tokens;
  usd?: number;
  model?: string;
  failure?: AgentFailure;
}

export interface Launch {
  config: AgentConfig;
  cwd: string;
  /** The brief is on standard input too. */
  briefFile: string;
  /** The variables that the agent's `env` setting names, and that are set. */
  env: Record<string, string>;
  /** The configured `base_url`, or else the value of the adapter's `urlVariable`. */
  baseUrl?: string;
  maxUsd?: number;
}

/** One line of an agent's JSON output. Its shape is the agent's own, and every use of it allows for absence. */
// biome-ignore lint/suspicious/noExplicitAny: each adapter reads a few fields from another program's format
export type AgentEvent = Record<string, any>;

export interface Adapter {
  /** Empty for an agent of the kind `command`, whose output is not read as events. */
  program: string;
  /** The hosts that it may reach, unless a base URL replaces them. */
  hosts: string[];
  /** The variable that holds its API key. */
  keyVariable?: string;
  /** The variable that sets its API's base URL. */
  urlVariable?: string;
  /** Where it keeps its login, relative to the user's home folder. */
  loginFile?: string;
  loginHint: string;
  /** `files` are written into the run's HOME. An argument that starts with `~/` is a path in that HOME. */
  launch(launch: Launch): { args: string[]; env?: Record<string, string>; files?: Record<string, string> };
  /** Only the agent's own structured events decide a failure, never words in a tool's output. */
  read(events: AgentEvent[], finished: Finished, now: number): AgentReport;
  /** For an agent that would retry for hours. It sees each line of standard error, and a failure stops the agent. */
  givesUpOn?(logLine: string): AgentFailure | undefined;
}

/** An option and its value, or no arguments if there is no value. */
export const flag = (name: string, value: string | number | undefined): string[] =>
  value === undefined ? [] : [name, String(value)];

/** The first of these variables whose name says that it holds an API key. */
export const keyVariableIn = (env: Launch['env']): string | undefined =>
  Object.keys(env).find((name) => name.endsWith('_KEY'));

/** The count comes from another program's output, so it may be anything. */
const wholeCount = (count: unknown): number => Math.max(0, Math.round(Number(count) || 0));

export function tokensOf(input = 0, output = 0, cacheRead = 0, cacheWrite = 0): Tokens {
  return {
    input: wholeCount(input),
    output: wholeCount(output),
    cache_read: wholeCount(cacheRead),
    cache_write: wholeCount(cacheWrite),
  };
}
