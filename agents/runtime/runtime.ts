import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Executor } from '../../executors/contract.ts';
import { EXECUTORS } from '../../executors/index.ts';
import { Chores } from '../base/chores.ts';
import { cannotWrite } from '../base/disk.ts';
import { asLoopError, LoopError, usageError } from '../base/errors.ts';
import { scaffoldHome } from '../base/paths.ts';
import type { Env } from '../base/programs.ts';
import { createSecrets, type HomeSecrets } from '../base/secrets.ts';
import { createSigner, type Signer } from '../base/signing.ts';
import { oneLine } from '../base/text.ts';
import { uptime } from '../base/time.ts';
import { readUserFile } from '../config/document.ts';
import { parseEnv } from '../config/env.ts';
import { type Config, loadConfig } from '../config/index.ts';
import { noticeCopy } from '../loops/copying.ts';
import { adopted } from '../policy/adoption.ts';
import type { Summary } from '../policy/summary.ts';
import { Inbox } from '../store/inbox.ts';
import { openStore } from '../store/open.ts';
import type { Store } from '../store/store.ts';
import { guardSource } from './faults.ts';
import { homeExecutors } from './home-executors.ts';

/** Variables that the configuration says are secrets, whatever they are called. */
const namedSecrets = ({ policies, agents }: Config): string[] => [
  ...Object.keys(policies.browser.secrets),
  ...Object.values(agents.models).flatMap(({ api_key_env }) => api_key_env ?? []),
];

export function readEnvFile(home: string): Env {
  const file = join(home, '.env');
  const bytes = readUserFile(file);
  if (bytes === null)
    throw usageError('bad_config', `${file} is not a regular file of at most 1 MB.`, 'Replace it with one.');
  return bytes ? parseEnv(bytes, file) : {};
}

/** What a program that embeds the loop may add or replace. */
export interface Extensions {
  executors?: Executor[];
  /** Chooses a request's executor. Undefined leaves it to the rules. */
  route?(text: string): string | undefined;
  /** A ready loop's score, given the usual one. The highest goes first. */
  rank?(loop: Summary, score: number): number;
}

interface Options extends Extensions {
  /** A throwaway folder to use in place of state/. No source is listened to, and nothing is sent. */
  rehearsal?: string;
}

/** An open home: all that stages and operations work with. */
export class Runtime {
  store!: Store;
  readonly inbox: Inbox;
  readonly signer: Signer;
  executors = new Map<string, Executor>();
  /** The home's own executors that cannot be loaded, each with the reason. They hold up only their own loops. */
  brokenExecutors = new Map<string, LoopError>();
  /** The process's own variables, over those in .env. */
  env: Env = process.env;
  /** Only what .env gives, which is all that a timer has. */
  envFile: Env = {};
  /** The files that opening it made. */
  furnished: string[] = [];
  /** What was found wrong along the way, for the command to print. */
  readonly warnings: string[] = [];
  secrets: HomeSecrets = createSecrets({});
  /** Why the configuration on disk cannot be used, if it cannot. */
  configError: LoopError | null = null;
  /** Aborted when the process is asked to end. */
  readonly stopping = new AbortController();
  readonly chores = new Chores((name, work) => guardSource(this, name, work));
  /** The latest word from each loop that this process is running. */
  readonly doing = new Map<string, string>();
  /** These two are on the clock of `uptime`. */
  listensUntil = 0;
  outboxRestsUntil = 0;

  onProgress: (loop: string, line: string) => void = () => {};
  private lastGoodConfig?: Config;
  private readonly lastDone = new Map<string, number>();

  private constructor(
    readonly home: string,
    readonly options: Options,
  ) {
    this.inbox = new Inbox(options.rehearsal ?? join(home, 'state'));
    this.signer = createSigner(home);
  }

  /** Makes the home if this is its first use. */
  static async open(home: string, options: Options = {}): Promise<Runtime> {
    const runtime = new Runtime(home, options);
    const isNew = !options.rehearsal && !existsSync(join(home, 'state/journal'));
    runtime.reloadIfOlderThan(0);
    runtime.store = await openStore(options.rehearsal ?? join(home, 'state'), adopted);
    await runtime.noticeCopy().catch((error) => {
      // It can still be looked at. A cycle would try again before anything else, and so fail.
      if (!cannotWrite(error)) throw error;
    });
    if (isNew) runtime.furnished = scaffoldHome(home);
    return runtime;
  }

  /** Work in flight keeps the last good configuration if the files turn invalid under it. */
  get config(): Config {
    if (!this.lastGoodConfig) throw this.configError;
    return this.lastGoodConfig;
  }

  get executorNames(): string[] {
    return [...new Set([...this.executors.keys(), ...this.brokenExecutors.keys()])];
  }

  async noticeCopy(): Promise<void> {
    if (this.store.writeError) throw this.store.writeError;
    this.warnings.push(...(await noticeCopy(this.store, this.inbox)));
  }

  /** With LOOP_DEBUG, has the command print the stack of an exception that was caught. */
  keepStack(error: unknown): void {
    const stack = this.env.LOOP_DEBUG && error instanceof Error && this.secrets.redact(error.stack ?? '');
    if (stack && !this.warnings.includes(stack)) this.warnings.push(stack);
  }

  reloadIfOlderThan(ageMs: number): void {
    if (!this.isDue('reload', ageMs)) return;
    try {
      this.envFile = readEnvFile(this.home);
      this.env = { ...this.envFile, ...process.env };
      this.secrets = createSecrets(this.env);
      const own = homeExecutors(
        this.home,
        () => this.env,
        EXECUTORS.map(({ name }) => name),
      );
      this.brokenExecutors = own.broken;
      this.executors = new Map(
        [
          ...EXECUTORS.filter(({ traits }) => !traits?.preliminary),
          ...own.executors,
          ...(this.options.executors ?? []),
        ].map((executor) => [executor.name, executor]),
      );
      this.lastGoodConfig = loadConfig(this.home, this.executorNames, this.lastGoodConfig);
      this.secrets = createSecrets(this.env, namedSecrets(this.lastGoodConfig));
      this.configError = null;
    } catch (error) {
      const { code, message, hint, exitCode } = asLoopError(error);
      this.configError = new LoopError(code, this.secrets.redact(message), hint, exitCode);
    }
  }

  progress(loop: string, line: string): void {
    this.doing.set(loop, oneLine(this.secrets.redact(line), 200));
    this.onProgress(loop, this.doing.get(loop) ?? '');
  }

  /** For a process that stays open between runs: the next cycle looks at everything, as a new process would. */
  beginAfresh(): void {
    this.lastDone.clear();
  }

  /** True the first time, and then at most once in each interval: for chores that a run of quick cycles can share. */
  isDue(chore: string, intervalMs: number): boolean {
    const now = uptime();
    if (now - (this.lastDone.get(chore) ?? -Infinity) < intervalMs) return false;
    this.lastDone.set(chore, now);
    return true;
  }
}
