import type { Readable, Writable } from 'node:stream';
import type { Blocked, Workspace, WorkspaceConfig } from '../../schemas/index.ts';

/** What a command gets because it runs in a project's checkout. */
export interface ProjectEnvironment {
  /** Adds the package registries, with the owner's settings for them. */
  packageHosts?: boolean;
  /** They are set after the workspace's own `env`, and before the command's. */
  projectVariables?: Readonly<Record<string, string>>;
  /** Each is started in the command's own sandbox, is ready before the command starts, and ends with it. */
  services?: WorkspaceConfig['services'];
  /** If a service does not start, the command is run all the same. */
  mayLackServices?: boolean;
}

/** The start of the line that is printed if a service does not start. Its own output follows. */
export const SERVICE_FAILED = 'fileloop: the service';

/**
 * A command, and all that it may reach. It always gets a HOME and a temp folder of its own, the system's files and
 * the toolchains on PATH. It never sees the loop's secrets and state, or the rest of the user's home folder.
 */
export interface Confined extends ProjectEnvironment {
  /** The program and its arguments. For a shell line, `['sh', '-c', line]`. */
  command: readonly string[];
  /** Readable, and writable only if it is also in `write`. */
  cwd: string;
  write?: readonly string[];
  /** A scratch folder that it may also write to, for files that the caller reads afterwards. */
  outbox?: string;
  read?: readonly string[];
  /** Hosts that it may connect to, besides `sandbox.allow_hosts`. */
  hosts?: readonly string[];
  /** Adds the hosts that installers download tools from, for set-up commands. */
  downloadHosts?: boolean;
  env?: Readonly<Record<string, string>>;
  /** Adds this workspace's `env`, `allow_read` and `allow_hosts`, and hides its checkout unless that is `cwd`. */
  workspace?: Workspace | null;
  /** A scratch folder to use as HOME, so that checks find the caches that set-up filled. By default, a new one. */
  home?: string;
}

export interface Job extends Confined {
  stdin?: string;
  timeoutMs?: number;
  /** Called for every line, even one that is cut from the result. Returning `stop` ends the command. */
  onLine?(line: string, stream: 'stdout' | 'stderr'): 'stop' | undefined;
}

export interface Finished {
  /** As a shell gives it: 127 for a program that was not found, 128 plus the number of a fatal signal. */
  exitCode: number;
  /** If it is long, only its start and its end are kept. */
  stdout: string;
  /** Both streams, in the order that they arrived. */
  output: string;
  timedOut: boolean;
  /** For a failed command, each access that the sandbox denied and that the output mentions, with its remedy. */
  denied: string[];
  /** The workspace's settings that would allow those accesses, each as a line of YAML. */
  allowing?: string[];
  /** Every host that it was kept from, whether or not it failed. */
  deniedHosts?: string[];
}

/** A running command with open streams. The caller must read both `stdout` and `stderr`. */
export interface Running {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Resolves with the exit code, once all of its processes have ended. */
  exited: Promise<number>;
  /** The hosts that it has been kept from so far. */
  deniedHosts: ReadonlySet<string>;
  stop(): void;
}

/** Where the sandbox cannot be enforced, `run` and `start` throw a `Setback` that waits for set-up. */
export interface Sandbox {
  unavailable(): Blocked | null;
  /** Says that a command is likely to follow, so that its sandbox can start meanwhile. */
  warmUp(): void;
  /** A non-zero exit or a timeout is a result. If the step is stopped it rejects, once the processes are gone. */
  run(job: Job): Promise<Finished>;
  start(command: Confined): Running;
}
