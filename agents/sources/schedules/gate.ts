/** A gate is a command that says, by its exit code, whether a schedule's instant should make a loop. */

import { runProgram } from '../../base/programs.ts';
import { MINUTE } from '../../base/time.ts';
import { workspaceFor } from '../../runtime/requirements.ts';
import type { Settings } from '../../runtime/settings.ts';

export type Gate = { kind: 'open' } | { kind: 'shut' } | { kind: 'broken'; reason: string };

const TIMEOUT_MS = MINUTE;
/** How a shell says that a command cannot be run, or is not there. */
const COMMAND_NOT_FOUND = [126, 127];

/** It is the owner's own command, so it runs as the owner, outside the sandbox. */
export async function askGate(settings: Settings, command: string, workspace: string | undefined): Promise<Gate> {
  const cwd = workspaceFor(settings, workspace)?.path ?? settings.home;
  const options = { cwd, env: settings.env, timeoutMs: TIMEOUT_MS, detached: true };
  const { ending, exitCode } = await runProgram('/bin/sh', ['-c', command], options);
  if (ending === 'not found' || ending === 'not started')
    return { kind: 'broken', reason: `its gate could not be started in ${cwd}.` };
  if (exitCode === null) return { kind: 'broken', reason: 'its gate did not finish within a minute.' };
  if (COMMAND_NOT_FOUND.includes(exitCode)) return { kind: 'broken', reason: 'its gate’s command was not found.' };
  return { kind: exitCode === 0 ? 'open' : 'shut' };
}
