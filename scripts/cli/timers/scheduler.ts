/** What each system scheduler provides, and how it runs the system's programs. */

import { LoopError, runProgram, succeeded } from '../../../agents/api/basics.ts';
import type { TimerView } from '../../../schemas/index.ts';
import type { Job } from './job.ts';

export interface Scheduler {
  /** What `install` would write. */
  files(job: Job): TimerView['files'];
  isInstalled(job: Job): Promise<boolean>;
  /** Replaces the job if it is already installed. */
  install(job: Job): Promise<void>;
  uninstall(job: Job): Promise<void>;
  /** What the user should know about when it runs. */
  notes: string[];
}

/** Whether the program succeeded. */
export async function tryProgram(program: string, args: string[]): Promise<boolean> {
  return succeeded(await runProgram(program, args, { env: process.env }));
}

/** Throws a `LoopError` if the program fails or is missing. */
export async function runOrThrow(program: string, args: string[], input?: string): Promise<void> {
  const result = await runProgram(program, args, { env: process.env, input });
  if (succeeded(result)) return;
  const cause = result.ending === 'not found' ? 'it is not installed' : result.stderr.trim();
  const hint = 'Choose another with --with, or install what `loop timer print` shows by hand.';
  throw new LoopError('timer', `\`${program} ${args.join(' ')}\` failed: ${cause}`, hint);
}
