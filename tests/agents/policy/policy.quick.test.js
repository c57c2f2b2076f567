import { describe, expect, test } from 'vitest';
import { systemClock } from '../../../agents/base/clock.ts';
import { leaseState, newLease } from '../../../agents/base/leases.ts';
import { holderOf } from '../../../agents/base/processes.ts';
import { parseWhen, parseWhenInSentence } from '../../../agents/base/when/index.ts';
import { ExecutorTable } from '../../../agents/policy/executor-table.ts';
import { executorByWording } from '../../../agents/policy/wording.ts';
import { EXECUTORS } from '../../../executors/index.ts';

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
  expect(executorByWording(new ExecutorTable(EXECUTORS), text)).toBe(executor);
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
    ['in half an hour', local(1, 10, 30)],
    ['May 7', local(7, 9)],
    ['on the 7th of May 2030 at 5pm', local(7, 17)],
    ['March 3', new Date(2031, 2, 3, 9).toISOString()],
    ['29 February', new Date(2032, 1, 29, 9).toISOString()],
    ['2030-05-07T08:00+02:00', '2030-05-07T06:00:00.000Z'],
  ])('%s', (words, instant) => {
    expect(parseWhen(words, { now })).toBe(instant);
  });

  test.each(['2030-02-30', '01/02/2030', '25:00', '9', 'soon', ''])('"%s" is refused', (words) => {
    expect(() => parseWhen(words, { now })).toThrow('is not a time');
  });

  test.each(['March', 'February 30', '3 March 17', 'Monday May 7', 'May 7 to May 9', 'every May 7'])(
    'the date "%s" is not guessed at',
    (words) => {
      expect(() => parseWhen(words, { now })).toThrow('is not a time');
    },
  );

  test('looking back, a date without a year is the start of the latest such day', () => {
    expect(parseWhen('March 3', { now }, -1)).toBe(new Date(2030, 2, 3).toISOString());
  });

  test.each([
    ['on May 7', 'remind me on May 7 to book a table', local(7, 9)],
    ['on May 7', 'remind me tomorrow to cancel the trip on May 7', null],
    ['May 7', 'remind me to book a table for May 7', null],
    ['half an hour', 'remind me to run for half an hour', null],
  ])('"%s" in "%s"', (words, sentence, instant) => {
    expect(parseWhenInSentence(words, sentence, { now })).toBe(instant);
  });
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
