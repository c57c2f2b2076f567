/** A lease says which process is working on a loop, and until when. */

import type { Lease } from '../../schemas/index.ts';
import type { Clock } from './clock.ts';
import { randomHex } from './hashing.ts';
import { bootId, holderOf, liveness } from './processes.ts';
import { instant, MINUTE } from './time.ts';

/** For recording the outcome after the work's own time limit has passed. */
const MARGIN_MS = MINUTE;

/** `overdue` means that the holder is alive and past its deadline. */
export type LeaseState = 'held' | 'overdue' | 'dead';

/** For this process. The deadline is on the monotonic clock, so the machine's sleep does not count against it. */
export function newLease(clock: Clock, workMs: number): Lease {
  const length = workMs + MARGIN_MS;
  return {
    token: randomHex(),
    holder: holderOf(process.pid),
    deadline: clock.monotonic() + length,
    expires_at: instant(clock.now() + length),
    ...(clock.sinceWaking && { length }),
  };
}

/** The same lease, with time from now for the next piece of work. */
export const renewLease = (clock: Clock, { token }: Lease, workMs: number): Lease => ({
  ...newLease(clock, workMs),
  token,
});

/** A holder that cannot be seen from here counts as dead once its deadline has passed. */
export function leaseState(clock: Clock, lease: Lease): LeaseState {
  const holder = liveness(lease.holder);
  if (holder === 'dead') return 'dead';
  const isSameBoot = lease.holder.boot === bootId();
  const isPast = isSameBoot ? clock.monotonic() > lease.deadline : clock.now() > Date.parse(lease.expires_at);
  if (!isPast) return 'held';
  // How long the machine slept is not known, so after a sleep the holder gets the lease's whole length again.
  if (isSameBoot && lease.length && clock.sinceWaking && clock.sinceWaking() < lease.length) return 'held';
  return holder === 'alive' ? 'overdue' : 'dead';
}
