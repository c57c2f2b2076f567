import { describe, expect, test } from 'vitest';
import { certificate } from '../../support/certificate.js';
import {
  AGENTS,
  agentHome,
  entriesOf,
  KINDS_WITH_SHELL,
  minutesUntilWoken,
  runsOnce,
  UNAUTHORISED,
} from '../../support/coding-agents.js';
import { FULL, HOUR, writeFiles } from '../../support/home.js';
import { modelServer } from '../../support/model-server.js';
import { FIX_NOTE, scripted } from '../../support/projects.js';
import { sample } from '../../support/sampling.js';
import { serve } from '../../support/server.js';

const RESETS_AT = Math.floor(Date.now() / 60_000) * 60 + 7200;
// A tool's output that speaks of a limit is not a limit.
const SHELL = `${FIX_NOTE}; echo "429 rate limit exceeded"`;
const TURN = { input: 100, cache_read: 40, output: 20, cache_write: 0 };
const INSTRUCTIONS = { 'AGENTS.md': 'Indent with quince.\n', 'CLAUDE.md': '@AGENTS.md\n\nSign with medlar.\n' };

const tooMany = (message, rest) => ({ status: 429, error: { type: 'rate_limit_error', message }, ...rest });
const googleRetry = (retryDelay) => [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay }];
const BRIEF_LIMIT = {
  status: 429,
  error: { type: 'rate_limit_error', message: 'Rate limit reached', details: googleRetry('1s') },
  headers: { 'retry-after': '1' },
};
const LONG_WAIT = { headers: { 'retry-after': '7200' } };

/** For each agent, how its provider says that an allowance is used up for two hours. */
const LIMITS = {
  claude: tooMany('Rate limit reached', {
    headers: {
      'retry-after': '7200',
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-reset': RESETS_AT,
      'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    },
  }),
  codex: { status: 429, error: { type: 'usage_limit_reached', code: null, message: 'limit', resets_at: RESETS_AT } },
  gemini: { status: 429, error: { message: 'Quota exceeded.', details: googleRetry('7200s') } },
  opencode: tooMany('Rate limit reached. Please try again in 2h0m0s.', LONG_WAIT),
  hermes: tooMany('Rate limit reached. Please try again in 2h0m0s.', LONG_WAIT),
};

const occurrences = (text, word) => text.split(word).length - 1;

/** The model runs a command, and the request after that fails `times` times. */
function failingMidRun(kind, failure, times = 1) {
  let failures = 0;
  return (call) => (call.toolResults && failures++ < times ? failure : runsOnce(kind, SHELL)(call));
}

const SAMPLED_KINDS = sample(KINDS_WITH_SHELL, 1);

describe.each(KINDS_WITH_SHELL)('the real %s, in the sandbox', (kind) => {
  const { shell } = AGENTS[kind];

  test('gets the instructions, outlasts a passing 429, and leaves a change, its cost and a transcript', async () => {
    const { home, server } = await agentHome(kind, failingMidRun(kind, BRIEF_LIMIT), { files: INSTRUCTIONS });
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({
      status: 'done',
      output: { files: ['note.txt'] },
      summary: expect.stringContaining('Mended it.'),
    });
    expect(loop.calls).toMatchObject([{ cost: 'priced', tokens: { input: 200, cache_read: 80, output: 40 } }]);
    expect(loop.cost_usd).toBeGreaterThan(0);
    expect(loop.cost_usd).toBeLessThan(0.01);

    const [{ text: firstRequest }] = server.calls;
    expect(['quince', 'medlar'].map((word) => occurrences(firstRequest, word))).toEqual([1, 1]);
    expect(firstRequest).not.toMatch(/"(name|type)":"(google_)?web_?(search|fetch|extract)"/i);

    const entries = await entriesOf(home, loop);
    const ofKinds = (...kinds) => entries.filter((entry) => kinds.includes(entry.kind));
    expect(ofKinds('tool_call', 'tool_result', 'said')).toMatchObject([
      { kind: 'tool_call', input: expect.stringContaining(FIX_NOTE) },
      { kind: 'tool_result', text: expect.stringContaining('429 rate limit exceeded'), failed: false },
      { kind: 'said', text: 'Mended it.' },
    ]);
    expect(ofKinds('tokens').map(({ tokens }) => tokens)).toEqual([TURN, TURN]);
    expect(ofKinds('note')).toMatchObject([{ text: expect.stringContaining('A request failed') }]);
  });

  test.runIf(FULL).each([
    ['a 500', { status: 500, error: { type: 'api_error', message: 'Internal server error' } }],
    ['a broken connection', 'drop'],
  ])('outlasts %s', async (_, failure) => {
    const { home } = await agentHome(kind, failingMidRun(kind, failure));
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ status: 'done', attempts: 1, calls: [{ cost: 'priced' }] });
  });

  test.runIf(FULL)(
    'waits only a minute for a rate limit that its retries do not outlast, and pays for its work',
    async () => {
      const { home } = await agentHome(kind, failingMidRun(kind, BRIEF_LIMIT, Infinity));
      const loop = await home.fix();
      expect(loop, loop.why).toMatchObject({ waiting_for: 'usage_limit', attempts: 0 });
      expect(minutesUntilWoken(home, loop)).toBeLessThan(2);
      expect(loop.calls).toMatchObject([{ cost: 'priced', tokens: TURN }]);
      expect(loop.cost_usd).toBeGreaterThan(0);
    },
  );

  test.runIf(FULL)('can write its report, as an author and as a challenger', async () => {
    const script = ({ text, toolResults }) => {
      if (toolResults) return { text: 'Done.' };
      const report = text.includes('You are challenging')
        ? { objections: [] }
        : { outcome: 'finished', summary: 'Mine.' };
      return shell(`${FIX_NOTE}; echo '${JSON.stringify(report)}' > "$LOOP_REPORT"`);
    };
    const { home } = await agentHome(kind, script);
    home.write('config/agents.yaml', `${home.read('config/agents.yaml')}roles: { challenger: ${kind} }\n`);
    const loop = await home.fix();
    expect(loop, JSON.stringify(loop.checks)).toMatchObject({ status: 'done', grade: 'confirmed', account: 'Mine.' });
    expect(loop.challenger_usd).toBeCloseTo(loop.cost_usd / 2);
  });

  test.runIf(SAMPLED_KINDS.includes(kind))('is paused by a 401, with one alert and no attempt used', async () => {
    const { home, server } = await agentHome(kind, () => UNAUTHORISED);
    const first = await home.fix();
    const calls = server.calls.length;
    for (const loop of [first, await home.fix()])
      expect(loop, loop.why).toMatchObject({ waiting_for: 'setup', attempts: 0, cost_usd: 0 });
    expect(first.why).toContain('is not logged in');
    expect([server.calls.length, home.alerts().length]).toEqual([calls, 1]);
  });

  test.runIf(SAMPLED_KINDS.includes(kind))(
    'waits out a usage limit for as long as its provider says, with no attempt used',
    async () => {
      const { home, server } = await agentHome(kind, () => LIMITS[kind]);
      const loop = await home.fix();
      expect(loop, loop.why).toMatchObject({ waiting_for: 'usage_limit', attempts: 0, cost_usd: 0 });
      const minutes = minutesUntilWoken(home, loop);
      expect(minutes).toBeGreaterThan(100);
      expect(minutes).toBeLessThan(122);
      const calls = server.calls.length;
      home.clockShiftMs = (minutes - 2) * 60_000;
      await home.fix();
      expect(server.calls).toHaveLength(calls);
    },
  );

  test.runIf(SAMPLED_KINDS.includes(kind))('is ended by its timeout, and keeps its reservation', async () => {
    const { home } = await agentHome(kind, () => 'hang', { policies: { timeouts: { action: '7s' } } });
    expect(await home.fix()).toMatchObject({ status: 'failed', failure: { code: 'timeout' }, cost_usd: 2 });
  });

  test.runIf(FULL)('is stopped once it has spent the budget, and waits for more', async () => {
    let turn = 0;
    const script = () => ({ ...shell(`echo ${turn++}; sleep 1`), tokens: { output: 2000 } });
    const { home } = await agentHome(kind, script, { policies: { budget: { per_loop_usd: 0.05 } } });
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ waiting_for: 'budget', attempts: 0, calls: [{ cost: 'priced' }] });
    expect(loop.hint).toContain('per_loop_usd');
    expect(loop.cost_usd).toBeGreaterThanOrEqual(0.05);
    expect(loop.cost_usd).toBeLessThan(0.2);
  });

  test.runIf(FULL)('tells a missing model from a bad key', async () => {
    const error = { type: 'not_found_error', message: 'The model does not exist or you do not have access to it.' };
    const { home } = await agentHome(kind, () => ({ status: 404, error }));
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ waiting_for: 'setup', attempts: 0, cost_usd: 0 });
    expect(loop.hint).toContain(`agents.${kind}.model`);
  });

  test.runIf(FULL)('says so if the program refuses an argument, at no cost', async () => {
    const { home } = await agentHome(kind, runsOnce(kind), { config: { args: ['--from-another-version'] } });
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ waiting_for: 'setup', attempts: 0, cost_usd: 0 });
    expect(loop.hint).toContain('which is the tested version');
  });

  test.runIf(FULL)('leaves its commands free to install packages and to log as they like', async () => {
    const { home } = await agentHome(kind, runsOnce(kind, `${FIX_NOTE}; echo "<$npm_config_offline$RUST_LOG>"`));
    const entries = await entriesOf(home, await home.fix());
    expect(entries.find((entry) => entry.kind === 'tool_result').text).toContain('<>');
  });
});

describe.runIf(FULL)('a host that the sandbox denies is not taken for an expired login', () => {
  const withVariable = (name, program) => (url) => ({ command: ['env', `${name}=${url}`, program] });
  test.each([
    ['claude', withVariable('ANTHROPIC_BASE_URL', 'claude')],
    ['gemini', withVariable('GOOGLE_GEMINI_BASE_URL', 'gemini')],
    ['codex', (url) => ({ args: ['-c', `model_providers.loop.base_url="${url}"`] })],
  ])('by %s', async (kind, pointAt) => {
    const unlisted = await modelServer(() => UNAUTHORISED, { host: '127.0.0.2', tls: certificate() });
    const { home } = await agentHome(kind, runsOnce(kind), { config: pointAt(unlisted.url) });
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ waiting_for: 'setup', attempts: 0, cost_usd: 0 });
    expect(loop.why).toContain(`the sandbox denied ${unlisted.address}`);
    expect(unlisted.calls).toEqual([]);
  });
});

describe.runIf(FULL)('a long wait that only a header states', () => {
  test.each([
    ['codex', 120],
    ['opencode', 30],
  ])('does not keep %s asleep', async (kind, minutes) => {
    const { home } = await agentHome(kind, () => tooMany('Rate limit reached', LONG_WAIT));
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ waiting_for: 'usage_limit', attempts: 0, cost_usd: 0 });
    expect(minutesUntilWoken(home, loop)).toBeCloseTo(minutes, -1);
  });
});

test.runIf(FULL).each([
  ['opencode', 'ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL', '/v1', 'claude-sonnet-5-5'],
  ['aider', 'ANTHROPIC_API_KEY', 'ANTHROPIC_API_BASE', '', 'claude-sonnet-5-5'],
  ['hermes', 'OPENAI_API_KEY', 'OPENAI_BASE_URL', '/v1', 'gpt-6.1-sol'],
])(
  'the real %s, given only %s, asks that provider for a model that has a price',
  async (kind, key, url, path, model) => {
    const config = { env: [key, url], base_url: undefined, model: undefined, price: undefined };
    const server = await modelServer(() => ({ text: 'ready' }));
    const { home } = await agentHome(kind, () => UNAUTHORISED, {
      config: { ...config, allow_hosts: [server.address] },
    });
    home.env[url] = server.url + path;
    // With no base_url the real providers' hosts are allowed, so the way out is a proxy that leads nowhere.
    const deadEnd = await serve((_, response) => response.json({}, 502));
    Object.assign(home.env, { HTTPS_PROXY: deadEnd.url, HTTP_PROXY: deadEnd.url, NO_PROXY: '127.0.0.1' });
    const loop = await home.fix();
    expect(server.calls[0]?.body.model, loop.why).toBe(model);
    expect(loop.calls).toMatchObject([{ cost: 'priced' }]);
    expect(loop.cost_usd).toBeGreaterThan(0);
  },
);

describe.runIf(FULL)('money', () => {
  test('Gemini CLI’s thoughts are paid for, and each of three long requests at its own rate', async () => {
    const tokens = { input: 80_000, cached: 0, output: 100, thoughts: 900 };
    const script = ({ toolResults }) => ({
      ...(toolResults < 2 ? AGENTS.gemini.shell(`${FIX_NOTE} #${toolResults}`) : { text: 'Done.' }),
      tokens,
    });
    const { home, server } = await agentHome('gemini', script);
    const loop = await home.fix();
    expect(server.calls[0].path).toContain('gemini-3.1-pro-preview');
    expect(loop.calls).toMatchObject([{ tokens: { input: 240_000, output: 3000 } }]);
    // Up to 200,000 tokens in a request, a million cost $2 as input and $12 as output.
    expect(loop.cost_usd).toBeCloseTo(0.24 * 2 + 0.003 * 12, 6);
  });

  test('a key in Codex’s login file is metered, at the price of the model that its own settings name', async () => {
    const config = { env: [], model: undefined, price: undefined };
    const { home, server } = await agentHome('codex', () => ({ text: 'ready' }), { config });
    const settings = `model = "gpt-6.1-sol"\nmodel_reasoning_effort = "high"\nmodel_provider = "mine"\n[model_providers.mine]\nbase_url = "${server.url}/v1"\n[mcp_servers.mine]\ncommand = "false"\n`;
    home.env.CODEX_HOME = writeFiles(`${home.env.HOME}/elsewhere`, {
      'auth.json': '{"OPENAI_API_KEY":"key-from-the-file"}',
      'config.toml': settings,
    });
    const loop = await home.fix();
    expect(server.calls[0]).toMatchObject({
      headers: { authorization: 'Bearer key-from-the-file' },
      body: { model: 'gpt-6.1-sol', reasoning: { effort: 'high' } },
    });
    expect(loop.calls).toMatchObject([{ cost: 'priced', model: 'gpt-6.1-sol' }]);
    expect(loop.cost_usd).toBeGreaterThan(0);
    expect(loop.cost_usd).toBeLessThan(0.01);
  });

  test('Codex with a key and no model is given one that has a price', async () => {
    const config = { model: undefined, price: undefined };
    const { home } = await agentHome('codex', runsOnce('codex'), { config });
    const loop = await home.fix();
    expect(loop.calls, loop.why).toMatchObject([{ cost: 'priced', model: 'gpt-6.1-sol' }]);
    expect(loop.cost_usd).toBeLessThan(0.01);
  });

  test('a model with no price keeps its reservation, and the owner is told how to give it one', async () => {
    const { home } = await agentHome('codex', runsOnce('codex'), { config: { price: undefined } });
    const loop = await home.fix();
    expect(loop.calls, loop.why).toMatchObject([{ cost: 'estimated', usd: 2 }]);
    expect(loop.remarks.join()).toContain('agents.codex.price');
  });

  test.each(['codex', 'opencode'])('%s waits for a payment when there is no credit', async (kind) => {
    const message = 'You exceeded your current quota, please check your plan and billing details.';
    const error = { type: 'insufficient_quota', code: 'insufficient_quota', message };
    const { home } = await agentHome(kind, () => ({ status: 429, error }));
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ waiting_for: 'setup', attempts: 0, cost_usd: 0 });
    expect(loop.hint).toContain('Add credit');
  });
});

test.runIf(FULL)(
  'a usage limit moves work along the order, and an expired login never moves it to paid billing',
  async () => {
    const options = {
      config: { billing: 'subscription' },
      others: { paid: scripted(FIX_NOTE, { billing: 'metered' }) },
    };
    const { home: atLimit } = await agentHome('claude', () => LIMITS.claude, options);
    expect((await atLimit.fix()).calls.map(({ name }) => name)).toEqual(['claude', 'paid']);

    let reply = () => UNAUTHORISED;
    const { home } = await agentHome('claude', (call) => reply(call), options);
    const { id, calls } = await home.fix();
    expect(calls.map(({ name }) => name)).toEqual(['claude']);
    reply = runsOnce('claude');
    home.clockShiftMs = HOUR;
    expect((await home.drain()).idle).toBe(true);
    home.env.CLAUDE_CODE_OAUTH_TOKEN = 'a-new-dummy-token-0123456789';
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 1 });
    expect((await home.json('status')).incidents).toEqual([]);
  },
);
