import { expect, test } from 'vitest';
import { systemClock } from '../../../agents/base/clock.ts';
import { leaseState, newLease } from '../../../agents/base/leases.ts';
import { holderOf } from '../../../agents/base/processes.ts';
import { ExecutorTable } from '../../../agents/policy/executor-table.ts';
import { executorByWording } from '../../../agents/policy/wording.ts';
import { EXECUTORS } from '../../../executors/index.ts';

test.each([
  ['fix the login bug', 'code'],
  ['Could you please add a --verbose flag?', 'code'],
  ['find the leak and fix it', 'code'],
  ['the date test is failing', 'code'],
  ['write tests for the parser', 'code'],
  ['write to stderr that the flag is deprecated', 'code'],
  ['make screenshot tests less flaky', 'code'],
  ["summarise Monday's notes", 'research'],
  ['How do I fix a detached HEAD?', 'research'],
  ['tell me about the fixtures', 'research'],
  ['write a summary of the meeting', 'research'],
  ['prefix rules for addresses', undefined],
  ['tell team: fix is deployed', 'messaging'],
  ['remind me tomorrow at 9 to call the bank', 'messaging'],
  ['Screenshot https://example.com', 'browser'],
  ['review PR #42', 'dispatch'],
])('"%s" is for %s', (text, executor) => {
  expect(executorByWording(new ExecutorTable(EXECUTORS), text)).toBe(executor);
});

test('a lease is judged by its holder’s identity, not by its pid', () => {
  const lease = newLease(systemClock, 1000);
  const heldBy = (changes) => leaseState(systemClock, { ...lease, holder: { ...holderOf(process.pid), ...changes } });
  expect(heldBy({})).toBe('held');
  expect(heldBy({ started: '1' })).toBe('dead');
  expect(heldBy({ boot: 'earlier' })).toBe('dead');
  expect(heldBy({ boot: 'other', host: 'elsewhere' })).toBe('held');
  expect(leaseState(systemClock, { ...lease, deadline: 0 })).toBe('overdue');
});
