import { spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { GitResult } from '../../executors/capabilities/git.ts';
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

const LARGEST_OUTPUT = 128 * 2 ** 20;

/** One of the owner's own programs, outside the sandbox. Failing to start counts as failing. */
export function runProgram(
  program: string,
  args: string[],
  options: { cwd: string; env: Env; input?: string | Buffer; timeout: number },
): Promise<GitResult> {
  const { input, ...rest } = options;
  return new Promise((resolve) => {
    const child = spawn(program, args, rest);
    const result = { ok: false, stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        result[stream] += text;
        if (result[stream].length > LARGEST_OUTPUT) child.kill();
      });
    }
    child.stdin.on('error', () => {}).end(input);
    child.on('error', (error) => resolve({ ...result, stderr: error.message }));
    child.on('close', (code) => resolve({ ...result, ok: code === 0 }));
  });
}
