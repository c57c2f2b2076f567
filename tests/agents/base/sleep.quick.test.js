import { afterEach, expect, test, vi } from 'vitest';
import { afterAwakeTime } from '../../../agents/base/awake.ts';
import { leaseState, newLease } from '../../../agents/base/leases.ts';
import { HOUR, MINUTE } from '../../support/home.js';

afterEach(() => vi.restoreAllMocks());

/** Runs timers as a Mac does: one that falls due during the sleep fires on waking. Returns when the limit was reached. */
function timeOfLimit(limitMs, sleep, countsSleep) {
  let now = 0;
  let next;
  let reachedAt;
  vi.spyOn(globalThis, 'setTimeout').mockImplementation((callback, ms) => {
    next = { callback, due: now + ms };
  });
  afterAwakeTime(
    limitMs,
    () => {
      reachedAt = now;
    },
    countsSleep,
  );
  while (reachedAt === undefined) {
    now = next.due > sleep.from ? Math.max(next.due, sleep.until) : next.due;
    next.callback();
  }
  return reachedAt;
}

test('a time limit goes on after a sleep from where it was', () => {
  const sleep = { from: 4 * MINUTE, until: 8 * HOUR };
  expect(timeOfLimit(10 * MINUTE, sleep, false)).toBe(8 * HOUR);
  expect(timeOfLimit(10 * MINUTE, sleep, true)).toBe(8 * HOUR + 6 * MINUTE - 1000);
  expect(timeOfLimit(2500, sleep, true)).toBe(2500);
});

test('where the clock counts sleep, a lease is overdue only once the machine has been awake for its length', () => {
  let now = HOUR;
  let wokeAt = 0;
  const clock = { now: () => now, monotonic: () => now, sinceWaking: () => now - wokeAt };
  const lease = newLease(clock, 9 * MINUTE);
  now += 11 * MINUTE;
  expect(leaseState(clock, lease)).toBe('overdue');
  wokeAt = 8 * HOUR;
  now = wokeAt + 9 * MINUTE;
  expect(leaseState(clock, lease)).toBe('held');
  now += 2 * MINUTE;
  expect(leaseState(clock, lease)).toBe('overdue');
});
