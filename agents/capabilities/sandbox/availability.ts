/** Whether this machine can enforce the sandbox. */

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { needsSetup } from '../../../executors/contract.ts';
import { tolerating } from '../../../executors/shared/system-errors.ts';
import type { Blocked, PoliciesConfig } from '../../../schemas/index.ts';
import { findProgram } from '../../base/programs.ts';
import { oneLine } from '../../base/text.ts';
import { runtimeFiles } from './policy.ts';

type Settings = PoliciesConfig['sandbox'];

const TURN_OFF_HINT = 'Or set sandbox.mode to off in config/policies.yaml, and lose its protection.';
const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const APPARMOR_HINT =
  'AppArmor restricts user namespaces here, as on Ubuntu 24.04 and later. Run ' +
  '`sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`, and put that setting in /etc/sysctl.d/ to keep it; ' +
  'or give bwrap an AppArmor profile that grants `userns`.';

/** Only success is remembered, so that a process that keeps running notices when the machine has been set up. */
const knownToWork = new Set<string>();

export const cannotEnforce = (cause: string, remedy: string): Blocked =>
  needsSetup(`The sandbox cannot be enforced: ${cause}`, `${remedy} ${TURN_OFF_HINT}`);

/** The namespaces that sandbox-runtime makes. To block Unix sockets, its helper makes more inside those. */
function trialArguments({ unix_sockets, in_container }: Settings): string[] {
  const namespaces = ['--unshare-net', '--unshare-pid', '--unshare-user', '--cap-drop', 'ALL'];
  const proc = in_container ? ['--bind', '/proc', '/proc'] : ['--proc', '/proc'];
  const forRoot = process.geteuid?.() === 0 ? ['--cap-add', 'CAP_SETFCAP'] : [];
  const helper = unix_sockets ? [] : [...forRoot, join(runtimeFiles(), 'seccomp', process.arch, 'apply-seccomp')];
  return ['--ro-bind', '/', '/', ...namespaces, ...proc, ...helper, 'true'];
}

/** `appArmor` is the content of the kernel's switch, if it has one. */
export function remedyFor(complaint: string, appArmor: string | undefined): string {
  if (/mount proc/i.test(complaint))
    return 'In a container, set `in_container: true` under sandbox in config/policies.yaml.';
  return appArmor?.trim() === '1' ? APPARMOR_HINT : 'Allow unprivileged user namespaces for bwrap.';
}

/** Null if the sandbox works. It blocks while it tries bwrap, because `Sandbox.unavailable` is synchronous. */
export function sandboxObstacle(settings: Settings): Blocked | null {
  const isMac = process.platform === 'darwin';
  const trial = trialArguments(settings);
  if (knownToWork.has(trial.join())) return null;
  const needed = isMac ? ['sandbox-exec'] : ['bwrap', 'socat', 'rg'];
  const missing = needed.filter((program) => !findProgram(program, process.env.PATH));
  if (missing.length) {
    const remedy = isMac ? 'Put /usr/bin on PATH.' : 'Install bubblewrap, socat and ripgrep.';
    return cannotEnforce(`${missing.join(', ')} is not on PATH.`, remedy);
  }
  if (!isMac) {
    const { status, stderr } = spawnSync('bwrap', trial, { encoding: 'utf8' });
    const appArmor = tolerating(['ENOENT', 'EACCES'], () => readFileSync(APPARMOR_SWITCH, 'utf8'));
    if (status !== 0) return cannotEnforce(oneLine(stderr, 200), remedyFor(stderr, appArmor));
  }
  knownToWork.add(trial.join());
  return null;
}
