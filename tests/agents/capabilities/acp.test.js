import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  AGENTS,
  BIN,
  entriesOf,
  failsOnceThenMends,
  KEY,
  PRICE,
  runsOnce,
  UNAUTHORISED,
} from '../../support/coding-agents.js';
import { FULL, filesIn, ROOT, until } from '../../support/home.js';
import { modelServer } from '../../support/model-server.js';
import { codeHome, FIX_NOTE } from '../../support/projects.js';

function opencodeVariables(url) {
  const model = { cost: PRICE, limit: { context: 100_000, output: 1000 } };
  const provider = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: `${url}/v1` },
    models: { m1: model, m2: model },
  };
  const settings = { enabled_providers: ['mock'], model: 'mock/m1', provider: { mock: provider } };
  return {
    OPENCODE_CONFIG_CONTENT: JSON.stringify(settings),
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    npm_config_offline: 'true',
  };
}

const SPEAKERS = {
  gemini: {
    config: { command: ['gemini', '--acp'], model: 'gemini-3.1-pro-preview' },
    variables: (url) => ({ GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url }),
  },
  opencode: {
    config: { command: ['opencode', 'acp'], model: 'mock/m2', billing: 'metered' },
    variables: opencodeVariables,
  },
};

async function acpHome(speaker, script, { config, ...options } = {}) {
  const server = await modelServer(script);
  const variables = SPEAKERS[speaker].variables(server.url);
  const agent = {
    kind: 'acp',
    ...SPEAKERS[speaker].config,
    env: Object.keys(variables),
    allow_hosts: [server.address],
    ...config,
  };
  const home = codeHome('', { ...options, agents: { agents: { [speaker]: agent } } });
  Object.assign(home.env, variables, { PATH: `${BIN}:${home.env.PATH}` });
  return { home, server };
}

describe.runIf(FULL).each(['gemini', 'opencode'])('the real %s, over ACP', (speaker) => {
  test('has figures for what it reports, and none for the rest', async () => {
    const { home } = await acpHome(speaker, failsOnceThenMends(speaker));
    const { id } = await home.fix();
    const [run] = (await home.json('show', id)).runs;
    // Gemini gives no exit codes here, and opencode counts the tokens of its last request alone.
    const reported = {
      gemini: { tokens: { input: 300, output: 60 }, tools: [{ calls: 2, failures: null }] },
      opencode: { tokens: null, tools: [{ calls: 2, failures: 1 }] },
    };
    expect(run).toMatchObject({ turns: null, ...reported[speaker] });
    expect(run.cost_usd).toBeGreaterThan(0);
  });

  test('is given permission, and leaves a change, its cost and a transcript', async () => {
    const { home, server } = await acpHome(speaker, runsOnce(speaker, `${FIX_NOTE}; echo echoed`));
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({
      status: 'done',
      untrusted: false,
      summary: expect.stringContaining('Mended it.'),
    });
    const lastCall = server.calls.at(-1);
    expect(lastCall.body.model ?? lastCall.path).toMatch(/m2|gemini-3.1-pro-preview/);
    // Both requests are paid for: 200 tokens of input, 80 from the cache and 40 of output.
    expect(loop.calls).toMatchObject([{ cost: 'priced' }]);
    expect(loop.cost_usd).toBeCloseTo(speaker === 'gemini' ? 0.000896 : 0.0012, 6);
    const entries = await entriesOf(home, loop);
    expect(entries.filter(({ kind }) => /^(tool_|said)/.test(kind))).toMatchObject([
      { kind: 'tool_call', input: expect.stringContaining(FIX_NOTE) },
      { kind: 'tool_result', text: expect.stringContaining('echoed') },
      { kind: 'said', text: 'Mended it.' },
    ]);
  });

  test('is paused by a 401, at no cost', async () => {
    const { home } = await acpHome(speaker, () => UNAUTHORISED);
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ waiting_for: 'setup', attempts: 0, cost_usd: 0 });
  });

  test('answers a cancellation in the middle of a command', async () => {
    const { home } = await acpHome(speaker, () => AGENTS[speaker].shell('echo begun; sleep 600'));
    const id = await home.enqueue('fix the bug');
    const cycle = home.start(['cycle']);
    await until(async () => (await home.loop('transcript', id)).stdout.includes('sleep 600'), 1000);
    await home.json('cancel', id);
    await cycle;
    expect((await home.show(id)).status).toBe('cancelled');
    const logs = filesIn(join(home.state, 'artifacts')).filter((file) => file.endsWith('.log'));
    expect(logs.map((file) => readFileSync(file, 'utf8')).join()).toContain('"stopReason":"cancelled"');
  });
});

test.runIf(FULL)('a search through the provider’s own host marks the loop as untrusted', async () => {
  const script = ({ path, toolResults }) => {
    if (path.endsWith(':generateContent')) return { text: 'What the web says.' };
    const search = { tool: 'google_web_search', input: { query: 'notes' } };
    return [search, AGENTS.gemini.shell(FIX_NOTE)][toolResults] ?? { text: 'Done.' };
  };
  const { home, server } = await acpHome('gemini', script);
  const loop = await home.fix();
  expect(server.calls.at(-1).text).toContain('What the web says.');
  expect(loop.untrusted).toBe(true);
});

test.runIf(FULL)('a model that the agent does not offer is refused, with those that it does', async () => {
  const { home, server } = await acpHome('opencode', runsOnce('opencode'), { config: { model: 'mock/m9' } });
  const loop = await home.fix();
  expect(loop).toMatchObject({ waiting_for: 'setup', attempts: 0, why: expect.stringContaining('mock/m1, mock/m2') });
  expect(server.calls).toEqual([]);
});

describe('a scripted agent, over ACP', () => {
  function homeWith(ending, { billing = 'subscription', ...options } = {}) {
    const command = [process.execPath, join(ROOT, 'tests/support/acp-agent.cjs'), ending];
    return codeHome('', { ...options, agents: { agents: { it: { kind: 'acp', command, billing } } } });
  }

  test('is refused a web tool, and is charged the cost that it reports', async () => {
    const loop = await homeWith('fetch', { billing: 'metered' }).fix();
    expect(loop, loop.why).toMatchObject({ status: 'done', cost_usd: 0.25, untrusted: false });
    expect(loop.summary).toContain('I was told reject_once.');
  });

  test.runIf(FULL)('that refuses has failed', async () => {
    const failure = { code: 'agent_refusal', message: expect.stringContaining('refused') };
    expect(await homeWith('refusal').fix()).toMatchObject({ status: 'failed', failure });
  });

  test.runIf(FULL).each([
    ['max_tokens', 'limit of tokens'],
    ['max_turn_requests', 'limit of requests'],
    ['exit', 'exited with 3'],
  ])('that ends with %s has not finished, so its work is held', async (ending, words) => {
    const loop = await homeWith(ending).fix();
    expect(loop).toMatchObject({ waiting_for: 'approval', why: expect.stringContaining(words) });
  });

  test.runIf(FULL)('is asked to stop at the timeout, and is killed if it goes on', async () => {
    const home = homeWith('hang', { policies: { timeouts: { action: '8s' } } });
    const loop = await home.fix();
    expect(loop).toMatchObject({ waiting_for: 'approval', why: expect.stringContaining('8s') });
    expect(await entriesOf(home, loop)).toContainEqual(
      expect.objectContaining({ text: 'Half way. I was asked to stop.' }),
    );
  });
});
