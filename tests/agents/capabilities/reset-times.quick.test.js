import { expect, test } from 'vitest';
import { codex } from '../../../agents/capabilities/coding-agents/adapters/codex.ts';
import { opencode } from '../../../agents/capabilities/coding-agents/adapters/opencode.ts';
import { pauseBeforeRetry } from '../../../agents/capabilities/model/failures.ts';

const NOON = new Date(2027, 0, 15, 12, 0).getTime();
const FAILED = { exitCode: 1, output: '', denied: [] };

test.each([
  ['3:30 PM', new Date(2027, 0, 15, 15, 31).getTime()],
  ['8:02 AM', new Date(2027, 0, 16, 8, 3).getTime()],
  ['May 3rd, 2027 8:02 AM', new Date(2027, 4, 3, 8, 3).getTime()],
  ['some point', undefined],
])('codex’s "try again at %s" is read against the time that is passed in', (when, resetsAt) => {
  const events = [{ type: 'turn.failed', error: { message: `You hit your usage limit. Try again at ${when}.` } }];
  const { failure } = codex.read(events, FAILED, NOON);
  expect(failure.kind).toBe('usage_limit');
  expect(failure.resetsAt).toBe(resetsAt);
});

test('opencode’s Retry-After counts from the time that is passed in', () => {
  const data = { message: 'Slow down.', statusCode: 429, responseHeaders: { 'retry-after': '90' } };
  const { failure } = opencode.read([{ type: 'error', error: { data } }], FAILED, NOON);
  expect(failure.resetsAt).toBe(NOON + 90_000);
});

test.each([
  ['seconds', '5', 5000],
  ['a date', new Date(NOON + 30_000).toUTCString(), 30_000],
  ['a date that has passed', new Date(NOON - 60_000).toUTCString(), 0],
  ['neither', 'soon', 1000],
])('a provider’s Retry-After that holds %s', (_, header, waitMs) => {
  const error = { statusCode: 429, responseHeaders: { 'retry-after': header } };
  expect(pauseBeforeRetry(error, { retries: 0, now: NOON, timeLeftMs: 3_600_000 })).toBe(waitMs);
});
