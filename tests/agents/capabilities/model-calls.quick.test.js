import { describe, expect, test } from 'vitest';
import { ModelSession } from '../../../agents/capabilities/model/call.ts';
import { Outage, pauseBeforeRetry } from '../../../agents/capabilities/model/failures.ts';
import { contextWindowOf, listModels } from '../../../agents/capabilities/model/listing.ts';
import { timeoutOf } from '../../../agents/capabilities/model/output-limit.ts';
import { costOf, costOfRequests, costOfTotal } from '../../../agents/capabilities/prices.ts';
import { NO_TOKENS } from '../../../agents/policy/budget.ts';
import { KEY, modelAt, openCall } from '../../support/call-context.js';
import { certificate } from '../../support/certificate.js';
import { MINUTE } from '../../support/home.js';
import { httpProxy } from '../../support/proxy.js';
import { serve } from '../../support/server.js';
import { PROVIDERS, strictProvider } from '../../support/strict-providers.js';

const READY = { text: 'ready' };
const AT_ONCE = { 'retry-after': '0' };

const googleLimit = (quotaId, retryDelay, message = 'You exceeded your current quota, please check your billing.') => ({
  status: 429,
  error: {
    code: 429,
    status: 'RESOURCE_EXHAUSTED',
    message,
    details: [
      { '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations: [{ quotaId }] },
      { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay },
    ],
  },
});

/** `outcome` is the reply, or the setback's outcome, or the error. */
async function callOnce(provider, steps, { model, policies, env, content = 'Hello.', ...limits } = {}) {
  const server = await strictProvider(provider, steps, limits);
  const main = modelAt(server, provider, typeof model === 'function' ? model(server) : model);
  const { home, id, context } = await openCall({ agents: { models: { main } }, policies }, { env });
  const session = await ModelSession.open(context, 'main');
  const outcome = await session
    .call({ role: 'research', messages: [{ role: 'user', content }] })
    .catch((error) => error.outcome ?? error);
  return { server, outcome, ...home.show(id) };
}

describe('a passing failure', () => {
  test.each([
    ['anthropic', { status: 529, error: { type: 'overloaded_error', message: 'Overloaded' }, headers: AT_ONCE }],
    [
      'openai',
      { status: 429, error: { message: 'Rate limit' }, headers: { 'retry-after-ms': '5', 'retry-after': '900' } },
    ],
    ['google', googleLimit('GenerateRequestsPerMinutePerProjectPerModel', '0.01s')],
    ['openai-compatible', { status: 502, error: { message: 'Bad gateway' }, headers: AT_ONCE }],
  ])('of %s is retried in place, and only the answered request is paid for', async (provider, failure) => {
    const { outcome, calls, cost_usd } = await callOnce(provider, [failure, READY]);
    expect(outcome.text).toBe('ready');
    expect(calls).toMatchObject([{ usd: 0, cost: 'priced' }, { cost: 'priced' }]);
    expect(cost_usd).toBe(calls[1].usd);
    expect(cost_usd).toBeGreaterThan(0);
  });

  test('that drops the connection is retried, and its reservation stands', async () => {
    const { outcome, calls } = await callOnce('anthropic', [(response) => response.destroy(), READY]);
    expect([outcome.text, ...calls.map(({ cost }) => cost)]).toEqual(['ready', 'estimated', 'priced']);
  });

  test('that lasts is an outage after three retries, and costs nothing', async () => {
    const failure = { status: 500, error: { message: 'down' }, headers: AT_ONCE };
    const { outcome, calls, cost_usd } = await callOnce('openai', Array(5).fill(failure));
    expect(outcome).toBeInstanceOf(Outage);
    expect([calls.length, cost_usd]).toEqual([4, 0]);
  });

  test('that is a timeout is not retried, keeps its reservation, and names the setting', async () => {
    const { outcome, calls } = await callOnce('anthropic', [() => {}], { model: { timeout: '50ms' } });
    expect(outcome.message).toContain('raise models.main.timeout');
    expect(calls).toMatchObject([{ cost: 'estimated' }]);
  });

  const now = Date.parse('2030-01-01T00:00:00Z');
  test.each([
    [{}, 0, 30 * MINUTE, 1000],
    [{}, 2, 30 * MINUTE, 9000],
    [{}, 3, 30 * MINUTE, undefined],
    [{ 'retry-after': '59' }, 0, 30 * MINUTE, 59_000],
    [{ 'retry-after': '59' }, 0, MINUTE, undefined],
    [{ 'retry-after': '600' }, 0, 30 * MINUTE, undefined],
    [{ 'retry-after': 'Tue, 01 Jan 2030 00:00:07 GMT' }, 0, 30 * MINUTE, 7000],
    [{ 'retry-after': 'soon' }, 0, 30 * MINUTE, 1000],
  ])('with %j after %i retries and with %i ms left pauses for %s ms', (responseHeaders, retries, timeLeftMs, pause) => {
    expect(pauseBeforeRetry({ statusCode: 429, responseHeaders }, { retries, now, timeLeftMs })).toBe(pause);
  });

  test.each([
    ['getaddrinfo EAI_AGAIN api.test', 1000],
    ['the proxy p:1 answered 503', 1000],
    ['getaddrinfo ENOTFOUND api.test', undefined],
  ])('after "%s" pauses for %s ms', (message, pause) => {
    expect(pauseBeforeRetry(new Error(message), { retries: 0, now, timeLeftMs: 30 * MINUTE })).toBe(pause);
  });
});

test.each([
  ['anthropic', 401, { type: 'authentication_error', message: 'invalid x-api-key' }, /valid TEST_MODEL_KEY/],
  ['anthropic', 404, { type: 'not_found_error', message: 'model: old' }, /retired.*such as claude-sonnet-5-5/],
  ['anthropic', 400, { type: 'invalid_request_error', message: 'Your credit balance is too low.' }, /Add credit/],
  ['openai', 429, { code: 'insufficient_quota', message: 'You exceeded your current quota.' }, /Add credit/],
  ['openai', 403, { code: 'model_not_found', message: 'Project does not have access to model' }, /models.main.model/],
  ['openai', 403, { message: 'Country, region, or territory not supported' }, /may use old/],
  ['google', 400, { code: 400, message: 'API key not valid.', status: 'INVALID_ARGUMENT' }, /valid TEST_MODEL_KEY/],
  ['google', 404, { code: 404, message: 'No longer available to new users.', status: 'NOT_FOUND' }, /retired/],
  ['google', 429, googleLimit('FreeTier', '9s', 'Quota exceeded, limit: 0, model: old').error, /Add credit/],
  ['openai-compatible', 402, { message: 'Insufficient credits' }, /Add credit/],
])('%s’s %i, %j, waits for set-up with its own remedy', async (provider, status, error, hint) => {
  const model = { model: 'old', price: { input: 1, output: 1 } };
  const { outcome, calls } = await callOnce(provider, [{ status, error }], { model });
  expect(outcome).toMatchObject({ waiting_for: 'setup', hint: expect.stringMatching(hint) });
  expect(outcome.message).toContain(error.message);
  expect(calls).toMatchObject([{ usd: 0 }]);
});

test.each([
  ['GenerateRequestsPerMinutePerProjectPerModel', '120s', '10:02'],
  ['GenerateRequestsPerDayPerProjectPerModel-FreeTier', '3s', '11:00'],
])('Google’s %s, with a delay of %s, is waited out until %s', async (quota, delay, time) => {
  const { outcome } = await callOnce('google', [googleLimit(quota, delay)]);
  expect(outcome).toMatchObject({ waiting_for: 'usage_limit', until: `2030-05-14T${time}:00.000Z` });
});

describe('the limit on a reply', () => {
  test.each([
    ['anthropic', [25_000], 0.2],
    ['openai', [25_000], 0.2],
    ['google', [25_000], 0.24],
    ['openai-compatible', [4096, 16_384], 0.19],
  ])(
    'of %s leaves room to reason within the default budget, and reasoning is paid for',
    async (provider, limits, usd) => {
      const thinking = provider === 'openai-compatible' ? 15_000 : 20_000;
      const { server, outcome, calls, cost_usd } = await callOnce(provider, [{ ...READY, thinking }]);
      expect([outcome.text, server.limits]).toEqual(['ready', limits]);
      expect(calls.at(-1).tokens.output).toBe(thinking + 20);
      expect(cost_usd).toBeCloseTo(usd, 2);
    },
  );

  test.each(PROVIDERS)('that the owner has set for %s is never raised', async (provider) => {
    const model = { max_output_tokens: 100 };
    const { server, outcome } = await callOnce(provider, [{ ...READY, thinking: 200 }], { model });
    expect([outcome.finishReason, server.limits]).toEqual(['length', [100]]);
  });

  test.each([
    [0.1, [6250], { text: 'ready' }],
    [0.045, [4096], { text: 'ready' }],
    [0.04, [], { waiting_for: 'budget' }],
  ])('shrinks to fit a budget of $%d', async (per_loop_usd, limits, expected) => {
    const { server, outcome } = await callOnce('anthropic', [READY], { policies: { budget: { per_loop_usd } } });
    expect(outcome).toMatchObject(expected);
    expect(server.limits).toEqual(limits);
  });

  test('shrinks for a model that allows less', async () => {
    const { server, outcome } = await callOnce('openai', [READY], { mostOutput: 16_384 });
    expect([outcome.text, server.limits]).toEqual(['ready', [25_000, 12_500]]);
  });

  test('sets the time that a request may take, unless the owner has', () => {
    const minutes = (...args) => Math.round(timeoutOf(...args) / MINUTE);
    expect([minutes({}, 4096, 30 * MINUTE), minutes({}, 25_000, 30 * MINUTE)]).toEqual([2, 10]);
    expect([minutes({}, 25_000, 10 * MINUTE), minutes({ timeout: '15m' }, 4096, MINUTE)]).toEqual([5, 15]);
  });
});

test('a reservation covers input at the price of writing it to a cache', async () => {
  const model = { price: { input: 1, cache_write: 100, output: 0 } };
  const options = { model, content: 'word '.repeat(6000), policies: { budget: { per_loop_usd: 0.5 } } };
  expect((await callOnce('anthropic', [READY], options)).outcome.waiting_for).toBe('budget');
});

test('three long requests are each priced at the short rate, though their sum is past the long one', async () => {
  const priced = { model: 'gemini-3.1-pro-preview', provider: 'google' };
  const request = { ...NO_TOKENS, input: 80_000 };
  const sum = { ...NO_TOKENS, input: 240_000 };
  expect(await costOfRequests(priced, [request, request, request])).toBeCloseTo(0.48);
  expect(await costOfTotal(priced, sum)).toBeCloseTo(0.48);
  expect(await costOf(priced, sum)).toBeCloseTo(0.96);
  expect(await costOfTotal({ model: 'no-such-model' }, sum)).toBeUndefined();
});

test.each([
  [4096, 1],
  [11_000, 0],
])('a server that read %i tokens of a prompt of 12,500 gets %i remarks on its window', async (prompt_tokens, count) => {
  const choices = [{ message: { content: 'ready' }, finish_reason: 'stop' }];
  const reply = (response) => response.json({ choices, usage: { prompt_tokens, completion_tokens: 1 } });
  const { remarks } = await callOnce('openai-compatible', [reply], { content: 'word '.repeat(10_000) });
  expect(remarks).toEqual(Array(count).fill(expect.stringContaining('OLLAMA_CONTEXT_LENGTH')));
});

test('a call goes through the owner’s proxy, and waits for set-up until the server’s authority is trusted', async () => {
  const tls = certificate();
  const proxy = await httpProxy();
  const model = ({ port }) => ({ base_url: `https://far.test:${port}/v1` });
  const env = { HTTPS_PROXY: proxy.url, https_proxy: proxy.url };
  const untrusted = await callOnce('anthropic', [READY], { tls, model, env });
  expect(untrusted.outcome).toMatchObject({ waiting_for: 'setup', message: expect.stringContaining('not trusted') });
  expect(untrusted.cost_usd).toBe(0);
  const trusted = await callOnce('anthropic', [READY], { tls, model, env: { ...env, SSL_CERT_FILE: tls.files.cert } });
  expect(trusted.outcome.text).toBe('ready');
  expect(proxy.seen.at(-1)).toBe(`CONNECT far.test:${trusted.server.port}`);
});

test.each([
  ['anthropic', 'x-api-key', { data: [{ id: 'new' }, { id: 'old' }] }, ['new', 'old']],
  [
    'openai',
    'authorization',
    {
      data: [
        { id: 'old', created: 1, shutdown_date: '2031-01-01' },
        { id: 'closed', created: 2, shutdown_date: '2029-12-11' },
        { id: 'text-embedding-3', created: 3 },
        { id: 'new', created: 4, shutdown_date: null },
      ],
    },
    ['new', 'old'],
  ],
  [
    'google',
    'x-goog-api-key',
    {
      models: [
        { name: 'models/gemini-2.5-pro', supportedGenerationMethods: ['generateContent'] },
        { name: 'models/aqa', supportedGenerationMethods: ['generateAnswer'] },
        { name: 'models/gemini-3.1-pro', supportedGenerationMethods: ['generateContent'] },
      ],
    },
    ['gemini-3.1-pro', 'gemini-2.5-pro'],
  ],
])('%s’s list gives the models that write text, the newest first', async (provider, header, body, names) => {
  const server = await serve((_request, response) => response.json(body));
  expect(await listModels(modelAt(server, provider), KEY, {}, Date.parse('2030-01-01'))).toEqual(names);
  expect(server.requests[0].url).toMatch(/^\/v1\/models/);
  expect(server.requests[0].headers[header]).toContain(KEY);
});

test.each([
  [
    '/api/ps',
    {
      models: [
        { name: 'other', context_length: 9 },
        { name: 'local:latest', context_length: 4096 },
      ],
    },
    4096,
  ],
  ['/props', { default_generation_settings: { n_ctx: 8192 } }, 8192],
  ['/elsewhere', {}, undefined],
])('a local server’s window is read from %s', async (path, body, window) => {
  const server = await serve(({ url }, response) => response.json(url === path ? body : {}, url === path ? 200 : 404));
  expect(await contextWindowOf(modelAt(server, 'openai-compatible'), {})).toBe(window);
});
