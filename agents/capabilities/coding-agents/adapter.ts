/** What the loop must know of one coding agent's program: how to start it, and how to read what it prints. */

import type { Finished } from '../../../executors/capabilities/sandbox.ts';
import type { AgentConfig, Tokens, TranscriptEntry } from '../../../schemas/index.ts';
import { isObject } from '../../base/values.ts';
import type { AgentFailure } from './failures.ts';

/** What an agent said of its own run. */
export interface AgentReport {
  /** By default, what it said after its last tool call. */
  answer?: string;
  /** For the whole run. By default, the sum of the turns in its transcript. */
  tokens?: Tokens;
  /** True if `tokens` is known to leave some requests out, so that the run cannot be priced from it. */
  lacksRequests?: boolean;
  usd?: number;
  model?: string;
  failure?: AgentFailure;
}

/** JSON that another program wrote: an event, its settings or its login. Every use of it allows for absence. */
// biome-ignore lint/suspicious/noExplicitAny: each adapter reads a few fields from another program's format
export type Foreign = Record<string, any>;

export interface Launch {
  config: AgentConfig;
  cwd: string;
  /** The run's HOME. */
  home: string;
  /** It is on standard input too, and in `briefFile`. */
  brief: string;
  briefFile: string;
  /** The variables that the agent's `env` setting names, and that are set. */
  env: Record<string, string>;
  /** The configured `base_url`, or else the value of the adapter's `urlVariable`. */
  baseUrl?: string;
  hasLoginFile: boolean;
  preferences: Foreign;
  /** Shell lines that the work must pass. */
  checks: string[];
  maxUsd?: number;
}

/** What is taken from the settings that the owner keeps for the program itself. */
export interface OwnSettings {
  model?: string;
  /** Present if the model is on a server that the settings define. `loop init --agent` copies it. */
  server?: { baseUrl: string; keyVariable?: string };
  /** Settings that choose how the model works, and run nothing. */
  preferences?: Foreign;
}

/** A request that failed, and that the agent will send again. */
export interface Retry {
  kind: 'retry';
  message: string;
  status?: number;
  /** Left out if the agent does not say. */
  waitMs?: number;
}

interface EntryMarks {
  /** It is joined to the pieces of the same kind that follow it. */
  isPiece?: boolean;
  /** Pairs a tool's result with its call. */
  callId?: string;
  /** Only the first entry with this key counts, for an agent that repeats itself. */
  onceKey?: string;
}

/** What one event tells. With `web`, the agent reads text from the web, and `source` says by which tool. */
export type Observation = (TranscriptEntry & EntryMarks) | Retry | { kind: 'web'; source: string };

export type Transcriber = (event: Foreign) => Observation[];

export interface Adapter {
  /** Empty if the agent's `command` setting must name it. */
  program: string;
  /** The version that the tests run. */
  testedVersion?: string;
  /** The hosts that it may reach, unless a base URL replaces them. */
  hosts: string[];
  /** The variable that holds its API key. An agent that can use several providers has none. */
  keyVariable?: string;
  /** The variable that sets its API's base URL. */
  urlVariable?: string;
  /** Where it keeps its login. Like each path below, it is relative to a home folder. */
  loginFile?: string;
  loginHint: string;
  /** `expiresAt` is given only for a login whose refresh token works once. */
  describeLogin?(
    login: Foreign,
    agent: Pick<Launch, 'config' | 'preferences'>,
  ): { isApiKey?: boolean; expiresAt?: number };
  /** From a folder to the variable with which the owner may have moved it. */
  movedBy?: Record<string, string>;
  /** What it writes in the run's HOME. All of that is removed when the run ends. */
  statePaths?: string[];
  /** Where its installer puts files that it needs, besides those on PATH. */
  installPaths?: string[];
  /** The owner's settings for it. `read` gets the files that exist, merged, with the later ones winning. */
  ownSettings?: { files: string[]; read(settings: Foreign): OwnSettings };
  /** The owner's instructions to it for all projects. The first of these that exists counts. */
  ownInstructions?: string[];
  /** A file that it takes in place of an AGENTS.md beside it. */
  overrideFile?: string;
  /** The project's instruction files that it cannot be kept from reading by itself. */
  readsItself?: string[];
  /** For when neither agents.yaml nor its own settings name a model. */
  defaultModel?(config: AgentConfig): string | undefined;
  /** It must not be left to choose a model. */
  needsModel?: boolean;
  /** It can edit files and nothing else, so it cannot write a report. */
  lacksShell?: boolean;
  /** A folder in which it appends more events to `.jsonl` files as it runs. */
  eventFolder?: string;
  /** Its standard output is text, even where a line of it is JSON. */
  printsText?: boolean;
  /** It waits as long as a provider asks, and does not say how long that is. */
  hidesWaits?: boolean;
  /** `files` are written into the run's HOME. */
  launch(launch: Launch): { args: string[]; env?: Record<string, string>; files?: Record<string, string> };
  /** Called once for each run. An agent that gives no events has none. */
  createTranscriber?(): Transcriber;
  /** True for an event that later ones repeat, and that is therefore left out of the log. */
  isTransient?(event: Foreign): boolean;
  /** Sees each line of standard error. */
  retryIn?(logLine: string): Retry | undefined;
  /** Only the agent's own events and errors decide a failure, never words in a tool's output. */
  read(events: Foreign[], finished: Finished, now: number): AgentReport;
}

/** An option and its value, or no arguments if there is no value. */
export const flag = (name: string, value: string | number | undefined): string[] =>
  value === undefined ? [] : [name, String(value)];

/** The first of these variables whose name says that it holds an API key. */
export const keyVariableIn = (env: Launch['env']): string | undefined =>
  Object.keys(env).find((name) => name.endsWith('_KEY'));

/** The count comes from another program's output, so it may be anything. */
function wholeCount(count: unknown): number {
  const rounded = Math.round(Number(count));
  return Number.isSafeInteger(rounded) ? Math.max(0, rounded) : 0;
}

export function tokensOf(input = 0, output = 0, cacheRead = 0, cacheWrite = 0): Tokens {
  return {
    input: wholeCount(input),
    output: wholeCount(output),
    cache_read: wholeCount(cacheRead),
    cache_write: wholeCount(cacheWrite),
  };
}

export const stringIn = (value: unknown): string | undefined => (typeof value === 'string' && value) || undefined;

export const objectsIn = (value: unknown): Foreign[] => (Array.isArray(value) ? value.filter(isObject) : []);

/** Those of the keys that `settings` has. */
export const pick = (settings: Foreign | undefined, keys: string[]): Foreign =>
  Object.fromEntries(Object.entries(settings ?? {}).filter(([key]) => keys.includes(key)));

/** The text of a string, of a content block, or of a list of blocks. A block without text is named by its type. */
export function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map(textOf).join('\n');
  if (!isObject(content)) return String(content ?? '');
  if (typeof content.text === 'string') return content.text;
  return typeof content.type === 'string' ? `[${content.type}]` : JSON.stringify(content);
}

/** The arguments that say most about a tool call. The first that is present leads its description. */
const LEADING_ARGUMENTS = ['command', 'cmd', 'pattern', 'query', 'url', 'file_path', 'filePath', 'path', 'dir_path'];

/** A tool's arguments in words: the command or the path, and then a line for each of the others. */
export function describeInput(input: unknown): string {
  if (!isObject(input)) return String(input ?? '');
  const leading = LEADING_ARGUMENTS.find((name) => typeof input[name] === 'string');
  const others = Object.entries(input)
    .filter(([name]) => name !== leading)
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`);
  return (leading ? [input[leading], ...others] : others).join('\n');
}
