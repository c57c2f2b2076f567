import { spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { GitBytesResult, GitResult } from '../../executors/capabilities/git.ts';
import type { Env } from '../config/env.ts';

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

interface ProgramOptions {
  cwd: string;
  env: Env;
  input?: string | Buffer;
  timeout: number;
}

/**
 * One of the owner's own programs, outside the sandbox. If it cannot start, is ended or prints too much, it has failed:
 * `stderr` then starts with the reason, and `stdout` is empty.
 */
export function runProgramForBytes(program: string, args: string[], options: ProgramOptions): Promise<GitBytesResult> {
  const { input, ...rest } = options;
  return new Promise((resolve) => {
    const child = spawn(program, args, rest);
    const chunks: Record<'stdout' | 'stderr', Buffer[]> = { stdout: [], stderr: [] };
    const errorText = (): string => Buffer.concat(chunks.stderr).toString();
    const fail = (reason: string): void =>
      resolve({ ok: false, stdout: Buffer.alloc(0), stderr: `${reason}\n${errorText()}`.trim() });
    let printed = 0;
    let isOverLimit = false;
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].on('data', (chunk: Buffer) => {
        printed += chunk.length;
        isOverLimit = printed > LARGEST_OUTPUT_MIB * 2 ** 20;
        if (!isOverLimit) {
          chunks[stream].push(chunk);
          return;
        }
        child.kill();
        // A child of the program may be the one that is printing.
        child[stream].destroy();
      });
    }
    child.stdin.on('error', () => {}).end(input);
    child.on('error', (error) => fail(error.message));
    child.on('close', (code, signal) => {
      if (isOverLimit) fail(`${program} printed more than ${LARGEST_OUTPUT_MIB} MiB, which is the most that is read.`);
      else if (signal && child.killed) fail(`${program} timed out after ${options.timeout / 1000} seconds.`);
      else if (signal) fail(`${program} was ended by ${signal}.`);
      else resolve({ ok: code === 0, stdout: Buffer.concat(chunks.stdout), stderr: errorText() });
    });
  });
}

/** As `runProgramForBytes`, with the output read as UTF-8. */
export async function runProgram(program: string, args: string[], options: ProgramOptions): Promise<GitResult> {
  const result = await runProgramForBytes(program, args, options);
  return { ...result, stdout: result.stdout.toString() };
}
