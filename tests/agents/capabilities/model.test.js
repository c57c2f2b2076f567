import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DEFAULT_MODELS } from '../../../agents/capabilities/model/providers.ts';
import { artifactPath } from '../../../agents/store/artifacts.ts';
import { DAY, FULL, Home, QUESTION, until } from '../../support/home.js';
import { modelServer } from '../../support/model-server.js';
import { CLAIM, json, ROLES, withModel } from '../../support/models.js';
import { sampledTest } from '../../support/sampling.js';
import { serve } from '../../support/server.js';

test.each([
  ['anthropic', DEFAULT_MODELS.anthropic, 0.000404],
  ['openai', DEFAULT_MODELS.openai, 0.000404],
  ['google', DEFAULT_MODELS.google, 0.000448],
])(
  '%s’s real client gives cited prose, priced from the table, with its prompt on record',
  async (provider, model, usd) => {
    const { home, server } = await withModel(
      { research: CLAIM },
      { model: { provider, model, price: undefined, api_key_env: 'MY_KEY' } },
    );
    home.write('.env', 'MY_KEY=dummy-key-0123456789\n');
    const { output, calls, cost_usd } = await home.json('run', QUESTION);
    expect(output).toMatchObject({
      answer: expect.stringMatching(/^On Tuesdays. \[1\]/),
      citations: [{ quote: 'rotated every Tuesday', line: 5 }],
    });
    expect(calls).toMatchObject([{ role: 'research', tokens: { input: 100, cache_read: 40, output: 20 } }]);
    expect(cost_usd).toBeCloseTo(usd, 7);
    expect(JSON.stringify(server.calls[0].headers)).toContain('dummy-key');
    expect(readFileSync(artifactPath(home.state, calls[0].prompt), 'utf8')).toContain(QUESTION);
    await home.expectSound();
  },
);

test.each([
  [
    'fenced and chatty',
    [{ text: `<think>{"claims":[]}</think>Sure:\n\`\`\`json\n${CLAIM.text}\n\`\`\`\nAnything else?` }],
    1,
    false,
  ],
  ['cut off, then repaired', [{ text: CLAIM.text.slice(0, -3), finish: 'length' }, CLAIM], 2, false],
  [
    'rate-limited for a moment',
    [{ status: 429, error: { message: 'slow' }, headers: { 'retry-after': '1' } }, CLAIM],
    2,
    false,
  ],
  ['empty twice', [{ text: '' }, { text: '' }], 2, true],
  [
    'an invented quote, twice',
    Array(2).fill(json({ claims: [{ text: 'Never.', passage: 1, quote: 'Backups are never rotated' }] })),
    2,
    true,
  ],
  ['a lasting server error', { status: 500, error: { message: 'down' }, headers: { 'retry-after': '0' } }, 4, true],
])('a reply that is %s', async (_, research, calls, fellBack) => {
  const { home, server } = await withModel({ research });
  const { output, remarks } = await home.json('run', QUESTION);
  expect([server.calls.length, output.answer.startsWith('On Tuesdays'), remarks.length]).toEqual([
    calls,
    !fellBack,
    Number(fellBack),
  ]);
  expect(output.answer).toContain('every Tuesday');
});

test('a role falls back from a model that times out to a coding agent', async () => {
  const agents = { cli: { kind: 'command', command: ['echo', CLAIM.text] } };
  const { home } = await withModel(
    { research: 'hang' },
    { model: { timeout: '1s' }, agents, roles: { research: ['main', 'cli'] } },
  );
  const { output, calls } = await home.json('run', QUESTION);
  expect([output.answer.slice(0, 11), calls.map(({ name }) => name)]).toEqual(['On Tuesdays', ['main', 'cli']]);
});

describe('a budget', () => {
  const fortyCents = { price: { input: 0, output: 20_000 }, max_output_tokens: 20 };
  const budgeted = (research, budget) =>
    withModel({ research }, { model: fortyCents, home: new Home({ policies: { concurrency: 4, budget } }) });

  sampledTest('of $1 a day never starts the third call of $0.40, with cycles side by side', async () => {
    const { home, server } = await budgeted(CLAIM, { per_day_usd: 1 });
    for (const _ of [1, 2, 3, 4]) await home.enqueue();
    await Promise.all([1, 2, 3].map(() => home.drain()));
    expect([server.calls.length, home.alerts().length]).toEqual([2, 1]);
    expect(await home.json('list')).toMatchObject(Array(2).fill({ waiting_for: 'budget', attempts: 0 }));
    home.clockShiftMs = DAY;
    await home.drain();
    expect(await home.json('status')).toMatchObject({ counts: { done: 4 }, incidents: [] });
  });

  sampledTest('of $1 a month adds up its days, and starts afresh with the next month', async () => {
    const { home, server } = await budgeted(CLAIM, { per_month_usd: 1 });
    for (const day of ['01', '15']) {
      home.setClock(`2030-05-${day}T12:00:00Z`);
      await home.json('run', QUESTION);
    }
    home.setClock('2030-05-31T12:00:00Z');
    const { id, waiting_for, hint } = await home.exits(3, 'run', QUESTION);
    expect([waiting_for, hint]).toEqual(['budget', expect.stringContaining('per_month_usd')]);
    expect(server.calls).toHaveLength(2);

    home.setClock('2030-06-01T00:01:00Z');
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 1, cost_usd: 0.4 });
  });

  sampledTest('keeps the reservation of a call that was killed, until it is raised', async () => {
    const { home, server } = await budgeted(['hang', CLAIM], { per_loop_usd: 0.5 });
    const id = await home.enqueue();
    const cycle = home.start(['cycle']);
    await until(() => server.calls.length);
    const reserved = { spent_today_usd: 0.4, settled_today_usd: 0, reserved_today_usd: 0.4, estimated_today_usd: 0 };
    expect(await home.json('status')).toMatchObject(reserved);
    cycle.child.kill('SIGKILL');
    await cycle;
    await home.drain();
    expect(await home.show(id)).toMatchObject({ waiting_for: 'budget', cost_usd: 0.4 });
    home.configure({ policies: { budget: { per_loop_usd: 1 } } });
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', cost_usd: 0.8 });
    const { stdout } = await home.loop('status');
    expect(stdout).toContain('$0.40 spent today, $0.40 counted for calls whose cost is not known');
  });

  test('covers a parent’s children together', async () => {
    const { home, server } = await budgeted(CLAIM, { per_loop_usd: 1 });
    home.write('flow.json', JSON.stringify({ steps: ['a', 'b', 'c'].map((id) => ({ id, text: QUESTION })) }));
    expect((await home.exits(3, 'run', '--file', join(home.dir, 'flow.json'))).cost_usd).toBe(0.8);
    expect(server.calls).toHaveLength(2);
  });

  test('does not take a model with no known price for free', async () => {
    const { home, server } = await withModel({ research: CLAIM }, { model: { price: undefined, model: 'gpt-5' } });
    expect(await home.exits(3, 'run', QUESTION)).toMatchObject({
      waiting_for: 'setup',
      why: 'The price of gpt-5 is not known.',
    });
    expect(server.calls).toEqual([]);
  });
});

test('with every role configured, idle cycles call nothing', async () => {
  const scripts = Object.fromEntries(ROLES.map((role) => [role, { text: '' }]));
  const { home, server } = await withModel(scripts);
  await home.json('run', QUESTION);
  await home.exits(3, 'run', 'tell team: hi');
  const before = [server.calls.length, home.git('rev-parse', 'HEAD')];
  for (let hour = 1; hour < 6; hour++) {
    home.clockShiftMs = hour * 3_600_000;
    await home.drain();
  }
  expect([server.calls.length, home.git('rev-parse', 'HEAD')]).toEqual(before);
});

test('init --model keeps the key, sets the roles and the built-in agent, and makes one call', async () => {
  const server = await modelServer(() => ({ text: 'ready' }));
  const home = new Home();
  const { code, stderr } = await home.start(['init', '--model', 'anthropic', '--base-url', `${server.url}/v1`], {
    stdin: 'dummy-key-0123456789\n',
  });
  expect([code, server.calls.length], stderr).toEqual([0, 1]);
  expect(home.read('.env')).toContain('ANTHROPIC_API_KEY=dummy-key');
  expect(home.read('config/agents.yaml')).toMatch(
    /^ {2}builtin: [\s\S]*^ {2}planner: main[\s\S]*^ {2}chat: main\n {2}vision: main[\s\S]*^ {2}challenger: builtin/m,
  );
});

test.runIf(FULL)(
  'init --model offers the provider’s own list when its usual model has gone, and tells that from a bad key',
  async () => {
    const server = await serve(({ method, body }, response) => {
      if (method === 'GET') return response.json({ data: [{ id: 'claude-opus-5-5' }, { id: 'claude-haiku-5-5' }] });
      const error = { type: 'not_found_error', message: `model: ${JSON.parse(body).model}` };
      return response.json({ type: 'error', error }, 404);
    });
    const home = new Home({}, { ANTHROPIC_API_KEY: 'dummy-key-0123456789' });
    const { code, stderr } = await home.start(['init', '--model', 'anthropic', '--base-url', `${server.url}/v1`], {
      stdin: '2\n',
    });
    expect(stderr).toMatch(/does not offer claude-sonnet-5-5.\n +1 +claude-opus-5-5\n +2 +claude-haiku-5-5\n/);
    expect(stderr).toMatch(/has no model claude-haiku-5-5 for you.*\nIt may be retired/);
    expect([code, stderr.includes('API_KEY')]).toEqual([1, false]);
  },
);

test.runIf(FULL)('init --model ollama keeps the conversation within the window that Ollama has given', async () => {
  const replies = {
    '/v1/models': { data: [{ id: 'small:latest' }] },
    '/v1/chat/completions': { choices: [{ index: 0, message: { content: 'ready' }, finish_reason: 'stop' }] },
    '/api/ps': { models: [{ name: 'small:latest', context_length: 4096 }] },
  };
  const server = await serve(({ url }, response) => response.json(replies[url]));
  const home = new Home();
  const { stdout } = await home.start(['init', '--model', 'ollama', '--base-url', `${server.url}/v1`], {
    stdin: '1\n',
  });
  expect(stdout).toContain('OLLAMA_CONTEXT_LENGTH');
  expect(home.read('config/agents.yaml')).toContain('context_tokens: 3072');
});
