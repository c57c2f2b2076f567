import { describe, expect, test } from 'vitest';
import { ADAPTERS } from '../../../agents/capabilities/coding-agents/adapters/index.ts';
import { pauseAfter } from '../../../agents/capabilities/coding-agents/availability.ts';
import { classify, deniedHostIn, statedWait } from '../../../agents/capabilities/coding-agents/failures.ts';
import { PATIENCE_MS, RunObserver } from '../../../agents/capabilities/coding-agents/observer.ts';
import { MINUTE } from '../../support/home.js';

const NOW = Date.UTC(2027, 0, 15, 12);
const BILLING = 'You exceeded your current quota, please check your plan and billing details.';

test.each([
  ['Rate limit reached for tokens per min: Limit 30000, Used 401. Please try again in 1.2s.', 429, 'rate_limit'],
  ['exceeded retry limit, last status: 429 Too Many Requests', undefined, 'rate_limit'],
  [`${BILLING} See https://ai.google.dev/gemini-api/docs/rate-limits. Please retry in 41.5s.`, 429, 'rate_limit'],
  ['Server is temporarily limiting requests (not your usage limit)', 429, 'rate_limit'],
  ['Resource has been exhausted (e.g. check quota).', 429, 'rate_limit'],
  ['Rate limit reached on tokens per day. Please try again in 1h7m12s.', 429, 'usage_limit'],
  ['You have exhausted your daily quota on this model.', 429, 'usage_limit'],
  ['You’ve hit your usage limit.', undefined, 'usage_limit'],
  [BILLING, 429, 'credit'],
  ['Quota exceeded. Check your plan and billing details.', undefined, 'credit'],
  ['Your workspace is out of credits. Add credits to continue.', undefined, 'credit'],
  ['You hit your spend cap set in your workspace. Increase your spend cap to continue.', undefined, 'credit'],
  ['Credit balance is too low', 400, 'credit'],
  ['Selected model is at capacity. Please try a different model.', undefined, 'outage'],
  ['Overloaded: the authentication service is down', 529, 'outage'],
  ['API key not valid. Please pass a valid API key.', 400, 'login'],
  ['Your refresh token was already used. Please log out and sign in again.', undefined, 'login'],
  ['The model `gpt-5` does not exist or you do not have access to it.', undefined, 'model'],
  ['This model models/gemini-2.5-pro is no longer available to new users.', 404, 'model'],
  ['Invalid value for max_tokens', 400, 'crash'],
])('"%s" with the status %s is a %s', (message, status, kind) => {
  expect(classify(message, NOW, { status }).kind).toBe(kind);
});

test.each([
  ['Please try again in 20ms.', 20],
  ['Please retry in 2.5s.', 2500],
  ['Try again in 7m12s. Visit our site.', 432_000],
  ['Please retry after 30 seconds', 30_000],
  ['Your quota will reset after 2h3m.', 7_380_000],
  ['Try again in a while.', undefined],
])('"%s" states a wait of %s ms', (message, waitMs) => {
  expect(statedWait(message)).toBe(waitMs);
});

test.each([
  [{ kind: 'rate_limit' }, 1],
  [{ kind: 'rate_limit', resetsAt: NOW + 3 * MINUTE }, 3],
  [{ kind: 'usage_limit' }, 30],
  [{ kind: 'usage_limit', resetsAt: NOW - MINUTE }, 1],
  [{ kind: 'usage_limit', resetsAt: 1e30 }, 31 * 24 * 60],
])('%j pauses an agent for %s minutes', (failure, minutes) => {
  const surroundings = {
    env: {},
    secrets: { redact: (text) => text },
    clock: { now: () => NOW },
    config: { policies: { notify: {} } },
  };
  const pause = pauseAfter(surroundings, 'it', { kind: 'command', env: [] }, { message: 'No.', ...failure });
  expect(Date.parse(pause.until)).toBe(NOW + minutes * MINUTE);
});

test.each([
  ['API Error: 403 Connection blocked by network allowlist', 403, ['far.test'], 'host'],
  ['Connection failed: error sending request', undefined, ['far.test'], 'host'],
  ['Forbidden', 403, [], undefined],
  ['Invalid API key', 401, ['far.test'], undefined],
  ['upstream connect error', 503, ['far.test'], undefined],
])('"%s" with the status %s, when %j was denied, is blamed on: %s', (message, status, denied, kind) => {
  expect(deniedHostIn(classify(message, NOW, { status }), denied)?.kind).toBe(kind);
});

describe('an agent that does not say how long it waits', () => {
  function watchOpencode(error) {
    const clock = { elapsed: 0, now: () => NOW, monotonic: () => clock.elapsed };
    const observer = new RunObserver({
      adapter: ADAPTERS.opencode,
      transcript: { add() {} },
      clock,
      redact: (line) => line,
    });
    observer.addLine(`level=ERROR message="stream error" error.error="AI_APICallError: ${error}"`, 'stderr');
    const verdictAfter = (ms) => {
      clock.elapsed = ms;
      observer.checkPatience();
      return observer.signal.reason?.kind;
    };
    return { observer, verdictAfter };
  }

  test('is left to wait out a minute, and no more than its due', () => {
    const { verdictAfter } = watchOpencode('Rate limit reached');
    expect([verdictAfter(MINUTE), verdictAfter(PATIENCE_MS)]).toEqual([undefined, 'usage_limit']);
  });

  test('is left alone once its retry has been answered', () => {
    const { observer, verdictAfter } = watchOpencode('Rate limit reached');
    observer.addLine('{"type":"step_start"}', 'stdout');
    expect(verdictAfter(10 * PATIENCE_MS)).toBeUndefined();
  });

  test('is stopped at once by an allowance that is used up', () => {
    expect(watchOpencode('The usage limit has been reached').verdictAfter(0)).toBe('usage_limit');
  });
});
