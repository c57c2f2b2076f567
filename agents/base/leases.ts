import { execFileSync } from 'node:child_process';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import type { Holder, Lease } from '../../schemas/index.ts';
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

export function bootId(): string {
  boot ??= LINUX
    ? readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()
    : ask('/usr/sbin/sysctl', '-n', 'kern.bootsessionuuid');
  return boot;
}

let ownNamespace: string | undefined;

/**
 * Names the set of pids that this process sees. A container has its own, and a pid means nothing outside it. Where
 * /proc shows another namespace's pids, none can be looked up, so the process is given a name that no other shares.
 */
export function pidNamespace(): string {
  if (!LINUX) return '';
  ownNamespace ??=
    readlinkSync('/proc/self') === String(process.pid)
      ? readlinkSync('/proc/self/ns/pid').replace(/\D/g, '')
      : randomHex();
  return ownNamespace;
}

export const holderOf = (pid: number): Holder => ({
  host: hostname(),
  boot: bootId(),
  namespace: pidNamespace(),
  pid,
  started: startTime(pid) ?? '',
});

/**
 * `unknown` is for a process on another host, or in another pid namespace. The boot id is compared first, because a
 * laptop's name can change.
 */
export function liveness({
  host,
  boot,
  namespace = pidNamespace(),
  pid,
  started,
}: Holder): 'alive' | 'dead' | 'unknown' {
  if (boot !== bootId()) return host === hostname() ? 'dead' : 'unknown';
  if (namespace !== pidNamespace()) return 'unknown';
  const isThisProcess = pid === process.pid && started === holderOf(pid).started;
  return isThisProcess || startTime(pid) === started ? 'alive' : 'dead';
}

/** Shared by the processes of one boot. On Linux it stands still while the machine sleeps. */
const monotonic = (): number => Number(process.hrtime.bigint() / 1_000_000n);

export function newLease(workMs: number): Lease {
  const length = workMs + MINUTE;
  const [deadline, expires_at] = [monotonic() + length, instant(Date.now() + length)];
  return { token: randomHex(), holder: holderOf(process.pid), deadline, expires_at };
}

/** A holder that cannot be seen from here counts as dead once its deadline has passed. */
export function leaseState(lease: Lease): 'held' | 'overdue' | 'dead' {
  const holder = liveness(lease.holder);
  if (holder === 'dead') return 'dead';
  const isSameBoot = lease.holder.boot === bootId();
  const isPast = isSameBoot ? monotonic() > lease.deadline : Date.now() > Date.parse(lease.expires_at);
  if (!isPast) return 'held';
  return holder === 'alive' ? 'overdue' : 'dead';
}
