/** What each system scheduler provides, and how it runs the system's programs. */

import { spawnSync } from 'node:child_process';
import { LoopError } from '../../../agents/api/basics.ts';
import type { TimerView } from '../../../schemas/index.ts';
import type { Job } from './job.ts';

export interface Scheduler {
  /** What `install` would write. */
  files(job: Job): TimerView['files'];
  isInstalled(job: Job): boolean;
  /** Replaces the job if it is already installed. */
  install(job: Job): void;
  uninstall(job: Job): void;
  /** What the user should know about when it runs. */
  notes: string[];
}

/** Whether the program succeeded. */
export const tryProgram = (program: string, args: string[]): boolean => spawnSync(program, args).status === 0;

/** Throws a `LoopError` if the program fails or is missing. */
export function runProgram(program: string, args: string[], input?: string): void {
  const { status, stderr, error } = spawnSync(program, args, { input, encoding: 'utf8' });
  if (status === 0) return;
  const cause = error ? 'it is not installed' : stderr.trim();
  const hint = 'Choose another with --with, or install what `loop timer print` shows by hand.';
  throw new LoopError('timer', `\`${program} ${args.join(' ')}\` failed: ${cause}`, hint);
}
