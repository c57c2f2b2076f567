/** Finds and runs programs as the owner, outside the sandbox. */
import { type ChildProcess, spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { systemCode } from './errors.ts';
import { SECOND } from './time.ts';

export type Env = Record<string, string | undefined>;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const foldersOn = (path = ''): string[] => path.split(':').filter(isAbsolute);

export const findProgram = (name: string, path?: string): string | undefined =>
  (name.includes('/') ? [name] : foldersOn(path).map((folder) => join(folder, name))).find(isProgram);

const LARGEST_OUTPUT_MIB = 128;

export interface ProgramOptions {
  cwd?: string;
  env: Env;
  input?: string | Buffer;
  timeoutMs?: number;
  /** Ends the program when it aborts. */
  signal?: AbortSignal;
  /**
   * For a command of which only the exit code matters. Its output is discarded, what it leaves running is not waited
   * for, and stopping it kills its whole process group.
   */
  detached?: boolean;
  /** It gets no terminal on which to prompt, and stopping it kills its whole process group. */
  ownSession?: boolean;
  onSpawn?(pid: number): void;
}

export type ProgramResult = { stdout: Buffer; stderr: string } & (
  | { ending: 'exited'; exitCode: number }
  /** It gave no exit code, so its output is not to be trusted: `stdout` is empty, and `stderr` starts with the reason. */
  | { ending: 'not found' | 'not started' | 'timed out' | 'aborted' | 'too much output' | 'killed'; exitCode: null }
);

type Interruption = { ending: Exclude<ProgramResult['ending'], 'exited'>; reason: string };

export const succeeded = ({ exitCode }: ProgramResult): boolean => exitCode === 0;

/** Gathers both streams as bytes, and calls `onOverflow` when together they pass the limit. */
function collectOutput(child: ChildProcess, onOverflow: () => void): Record<'stdout' | 'stderr', Buffer[]> {
  const chunks: Record<'stdout' | 'stderr', Buffer[]> = { stdout: [], stderr: [] };
  let printedBytes = 0;
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.on('data', (chunk: Buffer) => {
      printedBytes += chunk.length;
      if (printedBytes > LARGEST_OUTPUT_MIB * 2 ** 20) onOverflow();
      else chunks[stream].push(chunk);
    });
  }
  return chunks;
}

function stopChild(child: ChildProcess, isGroup: boolean): void {
  const { pid } = child;
  if (isGroup && pid) tolerating(['ESRCH'], () => process.kill(-pid, 'SIGKILL'));
  else child.kill();
  // A process that the program started may still hold these open.
  child.stdout?.destroy();
  child.stderr?.destroy();
}

/** Runs a program to its end. A failure is a result, so it does not reject. */
export async function runProgram(program: string, args: string[], options: ProgramOptions): Promise<ProgramResult> {
  const { cwd, env, input, timeoutMs, signal, detached = false, onSpawn } = options;
  const isGroup = detached || Boolean(options.ownSession);
  const child = spawn(program, args, { cwd, env, detached: isGroup, stdio: detached ? 'ignore' : 'pipe' });
  let interruption: Interruption | undefined;
  const stop = (ending: Interruption['ending'], reason: string): void => {
    interruption ??= { ending, reason: `${program} ${reason}.` };
    stopChild(child, isGroup);
  };
  const onAbort = (): void => stop('aborted', 'was stopped');
  const onTimeout = (): void => stop('timed out', `timed out after ${(timeoutMs ?? 0) / SECOND} seconds`);

  const output = collectOutput(child, () =>
    stop('too much output', `printed more than ${LARGEST_OUTPUT_MIB} MiB, which is the most that is read`),
  );
  child.on('error', (error) => {
    interruption ??= { ending: systemCode(error) === 'ENOENT' ? 'not found' : 'not started', reason: error.message };
  });
  // A program may end without reading its input.
  child.stdin?.on('error', () => {}).end(input);
  if (child.pid) onSpawn?.(child.pid);
  const timer = timeoutMs === undefined ? undefined : setTimeout(onTimeout, timeoutMs);
  signal?.addEventListener('abort', onAbort);
  if (signal?.aborted) onAbort();

  await new Promise((resolve) => child.on('close', resolve));
  clearTimeout(timer);
  signal?.removeEventListener('abort', onAbort);

  const stderr = Buffer.concat(output.stderr).toString();
  if (!interruption && child.exitCode !== null)
    return { ending: 'exited', exitCode: child.exitCode, stdout: Buffer.concat(output.stdout), stderr };
  const { ending, reason } = interruption ?? {
    ending: 'killed',
    reason: `${program} was ended by ${child.signalCode}.`,
  };
  return { ending, exitCode: null, stdout: Buffer.alloc(0), stderr: `${reason}\n${stderr}`.trim() };
}
