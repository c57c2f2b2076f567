import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import type { Holder, Lease } from '../schemas/index.ts';
import { randomHex } from './hashing.ts';
import { instant, MINUTE } from './time.ts';

const LINUX = process.platform === 'linux';

const ask = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: 'utf8', env: { LC_ALL: 'C', TZ: 'UTC' }, stdio: 'pipe' }).trim();

/** Null if the process has ended, even if its parent has yet to collect it. */
function startTime(pid: number): string | null {
  try {
    if (!LINUX) return /^[^Z]\S*\s+(.+)/.exec(ask('/bin/ps', '-o', 'stat=,lstart=', '-p', String(pid)))?.[1] ?? null;
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? null : (fields[19] ?? null);
  } catch {
    return null;
  }
}

let boot: string | undefined;

function bootId(): string {
  boot ??= LINUX
    ? readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()
    : ask('/usr/sbin/sysctl', '-n', 'kern.bootsessionuuid');
  return boot;
}

export const holderOf = (pid: number): Holder => ({
  host: hostname(),
  boot: bootId(),
  pid,
  started: startTime(pid) ?? '',
});

/** `unknown` is for a process on another host. The boot id is compared first, because a laptop's name can change. */
export function liveness(holder: Holder): 'alive' | 'dead' | 'unknown' {
  if (holder.boot === bootId()) return startTime(holder.pid) === holder.started ? 'alive' : 'dead';
  return holder.host === hostname() ? 'dead' : 'unknown';
}

/** Shared by the processes of one boot. On Linux it stands still while the machine sleeps. */
const monotonic = (): number => Number(process.hrtime.bigint() / 1_000_000n);

export function newLease(workMs: number): Lease {
  const length = workMs + MINUTE;
  const [deadline, expires_at] = [monotonic() + length, instant(Date.now() + length)];
  return { token: randomHex(), holder: holderOf(process.pid), deadline, expires_at };
}

/** A holder on another host counts as dead once its deadline has passed. */
export function leaseState(lease: Lease): 'held' | 'overdue' | 'dead' {
  const holder = liveness(lease.holder);
  if (holder === 'unknown') return Date.now() > Date.parse(lease.expires_at) ? 'dead' : 'held';
  if (holder === 'dead') return 'dead';
  return monotonic() > lease.deadline ? 'overdue' : 'held';
}
