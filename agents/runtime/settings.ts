import { join } from 'node:path';
import type { Executor } from '../../executors/contract.ts';
import { EXECUTORS, RESERVED_NAMES } from '../../executors/index.ts';
import type { Clock } from '../base/clock.ts';
import { asLoopError, LoopError, usageError } from '../base/errors.ts';
import { isPresent } from '../base/lists.ts';
import type { Env } from '../base/programs.ts';
import type { HomeSecrets, SecretForm } from '../base/secrets.ts';
import { createSecrets } from '../base/secrets.ts';
import type { Zone } from '../base/time.ts';
import type { Channels } from '../channels/index.ts';
import { createChannels } from '../channels/index.ts';
import { readUserFile } from '../config/document.ts';
import { parseEnv } from '../config/env.ts';
import type { Config } from '../config/index.ts';
import { loadConfig } from '../config/index.ts';
import type { ExecutorNames } from '../config/references.ts';
import { ExecutorTable } from '../policy/executor-table.ts';
import type { Summary } from '../policy/summary.ts';
import { ownersZone } from '../policy/zones.ts';
import { loadHomeExecutors } from './home-executors.ts';

/** What a program that embeds the loop may add or replace. */
export interface Extensions {
  executors?: Executor[];
  /** Chooses a request's executor. Undefined leaves it to the rules. */
  route?(text: string): string | undefined;
  /** A ready loop's score, given the usual one. The highest goes first. */
  rank?(loop: Summary, score: number): number;
}

export interface SettingsOptions {
  extensions?: Extensions;
  clock: Clock;
  /** In place of the built-in ones. */
  channels?: Channels;
  /** Every attempt runs on this machine, whatever config/agents.yaml says of remote workers. */
  localOnly?: boolean;
  /** In place of the configured one. */
  timezone?: string;
}

export function readEnvFile(home: string): Env {
  const file = join(home, '.env');
  const bytes = readUserFile(file);
  if (bytes === null)
    throw usageError('bad_config', `${file} is not a regular file of at most 1 MB.`, 'Replace it with one.');
  return bytes ? parseEnv(bytes, file) : {};
}

/** Variables that the configuration says are secrets, whatever they are called. */
function namedSecrets({ policies, agents }: Config): string[] {
  const modelKeys = [...Object.values(agents.models), agents.transcription].map((model) => model?.api_key_env);
  return [...Object.keys(policies.browser.secrets), ...modelKeys.filter(isPresent)];
}

/** A built-in executor whose name is not reserved leaves it to the owner's own, and goes on as `builtin-NAME`. */
function withFreeName(executor: Executor, takenNames: string[]): Executor {
  const { name, traits } = executor;
  const keepsName = !takenNames.includes(name) || RESERVED_NAMES.includes(name) || traits?.preliminary;
  return keepsName ? executor : { ...executor, name: `builtin-${name}` };
}

/** All that the owner's files say: .env, config/ and executors/. It is read when it is made, and again on `reload`. */
export class Settings {
  /** Only what .env gives, which is all that a timer has. */
  envFile: Env = {};
  /** The process's own variables, over those in .env. */
  env: Env = process.env;
  private readonly learnedSecrets: SecretForm[] = [];
  secrets: HomeSecrets = createSecrets({}, [], this.learnedSecrets);
  executors = new ExecutorTable(EXECUTORS);
  /** Why the files on disk cannot be used, if they cannot. */
  error: LoopError | null = null;
  readonly route: Extensions['route'];
  readonly rank: Extensions['rank'];
  private lastGoodConfig?: Config;

  constructor(
    readonly home: string,
    private readonly options: SettingsOptions,
  ) {
    const { extensions } = options;
    this.route = extensions?.route?.bind(extensions);
    this.rank = extensions?.rank?.bind(extensions);
    this.reload();
  }

  /**
   * The last configuration that was valid, so that work in flight goes on if the files turn invalid under it.
   * It throws `error` if there has been none.
   */
  get config(): Config {
    if (!this.lastGoodConfig) throw this.error;
    return this.lastGoodConfig;
  }

  /** The owner's. It is the machine's until there has been a valid configuration. */
  get zone(): Zone {
    return this.lastGoodConfig && ownersZone(this.lastGoodConfig.policies);
  }

  get channels(): Channels {
    return this.options.channels ?? createChannels(this.env, this.options.clock);
  }

  /** For whatever must not start under files that cannot be used. */
  requireValid(): void {
    if (this.error) throw this.error;
  }

  goesToWorker(executor: string): boolean {
    return !this.options.localOnly && (this.config.agents.remote?.executors.includes(executor) ?? false);
  }

  /** It never throws: a fault in the files becomes `error`. */
  reload(): void {
    try {
      this.envFile = readEnvFile(this.home);
      this.env = { ...this.envFile, ...process.env };
      this.secrets = createSecrets(this.env, [], this.learnedSecrets);
      this.executors = this.loadExecutors();
      this.lastGoodConfig = loadConfig(this.home, this.executorNames(), this.lastGoodConfig);
      if (this.options.timezone) this.lastGoodConfig.policies.timezone = this.options.timezone;
      this.secrets = createSecrets(this.env, namedSecrets(this.lastGoodConfig), this.learnedSecrets);
      this.error = null;
    } catch (error) {
      const { code, message, hint, exitCode } = asLoopError(error);
      this.error = new LoopError(code, this.secrets.redact(message), hint, exitCode);
    }
  }

  private loadExecutors(): ExecutorTable {
    const own = loadHomeExecutors(this.home, () => this.env, RESERVED_NAMES);
    const added = [...own.executors, ...(this.options.extensions?.executors ?? [])];
    const takenNames = [...added.map(({ name }) => name), ...own.broken.keys()];
    const builtIn = EXECUTORS.map((executor) => withFreeName(executor, takenNames));
    return new ExecutorTable([...builtIn, ...added], own.broken);
  }

  private executorNames(): ExecutorNames {
    const all = this.executors.names();
    return { all, forWorkers: all.filter((name) => !this.executors.traitsOf(name).homeOnly) };
  }
}
