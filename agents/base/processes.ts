/** Names a process in a way that outlasts the reuse of its pid, and finds out whether it still lives. */

import { execFileSync } from 'node:child_process';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import type { Holder } from '../../schemas/index.ts';
import { randomHex } from './hashing.ts';

const IS_LINUX = process.platform === 'linux';

/** In /proc/PID/stat, counted from the first field after the command's name. */
const STATE_FIELD = 0;
const START_TIME_FIELD = 19;

/** Only macOS needs this. It is synchronous because leases are checked inside transactions. */
const outputOf = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: 'utf8', env: { LC_ALL: 'C', TZ: 'UTC' }, stdio: 'pipe' }).trim();

function startTimeFromProc(pid: number): string | null {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields[STATE_FIELD] === 'Z' ? null : (fields[START_TIME_FIELD] ?? null);
}

function startTimeFromPs(pid: number): string | null {
  const line = outputOf('/bin/ps', '-o', 'stat=,lstart=', '-p', String(pid));
  return /^[^Z]\S*\s+(.+)/.exec(line)?.[1] ?? null;
}

/** Null if the process has ended, even if its parent has yet to collect it. */
function startTimeOf(pid: number): string | null {
  try {
    return IS_LINUX ? startTimeFromProc(pid) : startTimeFromPs(pid);
  } catch {
    return null;
  }
}

let ownBootId: string | undefined;

export function bootId(): string {
  ownBootId ??= IS_LINUX
    ? readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()
    : outputOf('/usr/sbin/sysctl', '-n', 'kern.bootsessionuuid');
  return ownBootId;
}

/** On macOS, the date at which the machine last woke. It is 0 if it has not slept, or will not say. */
export function lastWakeTime(): number {
  try {
    const seconds = /\bsec = (\d+)/.exec(outputOf('/usr/sbin/sysctl', '-n', 'kern.waketime'))?.[1];
    return Number(seconds ?? 0) * 1000;
  } catch {
    return 0;
  }
}

let ownNamespace: string | undefined;

/**
 * Names the set of pids that this process sees. A container has its own, and a pid means nothing outside it. Where
 * /proc shows another namespace's pids, none can be looked up, so the process is given a name that no other shares.
 */
export function pidNamespace(): string {
  if (!IS_LINUX) return '';
  ownNamespace ??=
    readlinkSync('/proc/self') === String(process.pid)
      ? readlinkSync('/proc/self/ns/pid').replace(/\D/g, '')
      : randomHex();
  return ownNamespace;
}

/** `started` is empty if there is no such process. */
export const holderOf = (pid: number): Holder => ({
  host: hostname(),
  boot: bootId(),
  namespace: pidNamespace(),
  pid,
  started: startTimeOf(pid) ?? '',
});

/**
 * `unknown` is for a process on another host, or in another pid namespace. The boot id is compared first, because a
 * laptop's name can change.
 */
export function liveness(holder: Holder): 'alive' | 'dead' | 'unknown' {
  const { host, boot, namespace = pidNamespace(), pid, started } = holder;
  if (boot !== bootId()) return host === hostname() ? 'dead' : 'unknown';
  if (namespace !== pidNamespace()) return 'unknown';
  const isThisProcess = pid === process.pid && started === holderOf(pid).started;
  return isThisProcess || startTimeOf(pid) === started ? 'alive' : 'dead';
}
