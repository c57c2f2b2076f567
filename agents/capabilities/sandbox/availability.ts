/** Whether this machine can enforce the sandbox. */

import { spawnSync } from 'node:child_process';
import { needsSetup } from '../../../executors/contract.ts';
import type { Blocked } from '../../../schemas/index.ts';
import { findProgram } from '../../base/programs.ts';
import { oneLine } from '../../base/text.ts';

const TURN_OFF_HINT = 'Or set sandbox.mode to off in config/policies.yaml, and lose its protection.';
const TRIAL_ARGS = ['--ro-bind', '/', '/', '--unshare-net', '--unshare-pid', '--proc', '/proc', 'true'];

/** Only success is remembered, so that a process that keeps running notices when the machine has been set up. */
let isKnownToWork = false;

export const cannotEnforce = (cause: string, remedy: string): Blocked =>
  needsSetup(`The sandbox cannot be enforced: ${cause}`, `${remedy} ${TURN_OFF_HINT}`);

/** Null if the sandbox works. It blocks while it tries bwrap, because `Sandbox.unavailable` is synchronous. */
export function sandboxObstacle(): Blocked | null {
  if (isKnownToWork) return null;
  const isMac = process.platform === 'darwin';
  const needed = isMac ? ['sandbox-exec', 'rg'] : ['bwrap', 'socat', 'rg'];
  const missing = needed.filter((program) => !findProgram(program, process.env.PATH));
  if (missing.length) {
    const remedy = 'Install bubblewrap, socat and ripgrep (on macOS, only ripgrep).';
    return cannotEnforce(`${missing.join(', ')} is not on PATH.`, remedy);
  }
  if (!isMac) {
    const { status, stderr } = spawnSync('bwrap', TRIAL_ARGS, { encoding: 'utf8' });
    if (status !== 0) return cannotEnforce(oneLine(stderr, 200), 'Allow unprivileged user namespaces for bwrap.');
  }
  isKnownToWork = true;
  return null;
}
