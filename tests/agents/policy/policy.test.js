import { describe, expect, test } from 'vitest';
import { holderOf, leaseState, newLease } from '../../../agents/base/leases.ts';
import { parseWhen } from '../../../agents/base/time.ts';
import { executorFor } from '../../../agents/policy/routing.ts';

test.each([
  ['fix the login bug', 'code'],
  ['Could you please add a --verbose flag?', 'code'],
  ['find the leak and fix it', 'code'],
  ['the date test is failing', 'code'],
  ['write tests for the parser', 'code'],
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
  expect(executorFor(text)).toBe(executor);
});

describe('times', () => {
  const now = new Date(2030, 4, 1, 10).getTime();
  const local = (...parts) => new Date(2030, 4, ...parts).toISOString();

  test.each([
    ['+2h', local(1, 12)],
    ['in 90 minutes', local(1, 11, 30)],
    ['09:00', local(2, 9)],
    ['5pm', local(1, 17)],
    ['tomorrow at 9', local(2, 9)],
    ['on Friday at 17:30', local(3, 17, 30)],
    ['2030-05-07', local(7)],
    ['2030-05-07T08:00+02:00', '2030-05-07T06:00:00.000Z'],
  ])('%s', (words, instant) => {
    expect(parseWhen(words, now)).toBe(instant);
  });

  test.each(['2030-02-30', '01/02/2030', '25:00', '9', 'soon', ''])('"%s" is refused', (words) => {
    expect(() => parseWhen(words, now)).toThrow('is not a time');
  });
});

test('a lease is judged by its holder’s identity, not by its pid', () => {
  const lease = newLease(1000);
  const heldBy = (changes) => leaseState({ ...lease, holder: { ...holderOf(process.pid), ...changes } });
  expect(heldBy({})).toBe('held');
  expect(heldBy({ started: '1' })).toBe('dead');
  expect(heldBy({ boot: 'earlier' })).toBe('dead');
  expect(heldBy({ boot: 'other', host: 'elsewhere' })).toBe('held');
  expect(leaseState({ ...lease, deadline: 0 })).toBe('overdue');
});
