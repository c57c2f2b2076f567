import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FULL, HOUR, ROOT, until, writeFiles } from '../../support/home.js';
import { modelServer } from '../../support/model-server.js';
import { codeHome, FIX_NOTE, scripted } from '../../support/projects.js';

const BIN = join(ROOT, 'tests/agent-clis/node_modules/.bin');
const RESETS_AT = Math.floor(Date.now() / 60_000) * 60 + 7200;
// A tool's output that speaks of a limit is not a limit.
const SHELL = `${FIX_NOTE}; echo "429 rate limit exceeded"`;

const AGENTS = {
  claude: {
    config: { env: ['CLAUDE_CODE_OAUTH_TOKEN'], billing: 'metered' },
    shell: { tool: 'Bash', input: { command: SHELL } },
    limit: {
      headers: {
        'anthropic-ratelimit-unified-status': 'rejected',
        'anthropic-ratelimit-unified-reset': RESETS_AT,
        'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      },
    },
  },
  codex: {
    config: { env: ['OPENAI_API_KEY'], model: 'mock-model', price: { input: 3, output: 15 } },
    shell: { tool: 'exec_command', input: { cmd: SHELL } },
    limit: { error: { type: 'usage_limit_reached', code: null, message: 'limit', resets_at: RESETS_AT } },
  },
  gemini: { config: { env: ['GEMINI_API_KEY'] }, shell: { tool: 'run_shell_command', input: { command: SHELL } } },
  opencode: {
    config: { env: ['OPENAI_API_KEY'], model: 'm1', price: { input: 3, output: 15 } },
    shell: { tool: 'bash', input: { command: SHELL, description: 'fix' } },
  },
};

const limited = ({ limit }) => ({
  status: 429,
  error: { type: 'rate_limit_error', message: 'Rate limit reached' },
  ...limit,
  headers: limit?.error ? {} : { 'retry-after': '7200', ...limit?.headers },
});
const UNAUTHORISED = { status: 401, error: { type: 'authentication_error', message: 'Invalid API key' } };

async function homeFor(kind, script, { config, others, ...options } = {}) {
  const server = await modelServer(script);
  const agent = {
    kind,
    base_url: server.url + (['codex', 'opencode'].includes(kind) ? '/v1' : ''),
    ...AGENTS[kind].config,
    ...config,
  };
  const home = codeHome('', {
    ...options,
    agents: { agents: { [kind]: agent, ...others }, order: [kind, ...Object.keys(others ?? {})] },
  });
  home.env.PATH = `${BIN}:${home.env.PATH}`;
  for (const name of agent.env) home.env[name] = 'dummy-key-0123456789';
  return { home, server };
}

describe.each(Object.entries(AGENTS))('the real %s, in the sandbox', (kind, agent) => {
  test('makes a change that lands, and its tokens and cost are recorded', async () => {
    const { home } = await homeFor(kind, ({ toolResults }) => (toolResults ? { text: 'Mended it.' } : agent.shell));
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({
      status: 'done',
      output: { files: ['note.txt'] },
      summary: expect.stringContaining('Mended it.'),
    });
    expect(loop.calls).toMatchObject([{ cost: 'priced', tokens: { input: 200, cache_read: 80, output: 40 } }]);
    expect(loop.cost_usd).toBeGreaterThan(0);
    expect(loop.cost_usd).toBeLessThan(0.01);
  });

  test.runIf(FULL)('can write its report, as an author and as a challenger', async () => {
    const script = ({ text, toolResults }) => {
      if (toolResults) return { text: 'Done.' };
      const report = text.includes('You are challenging')
        ? { objections: [] }
        : { outcome: 'finished', summary: 'Mine.' };
      const line = `${FIX_NOTE}; echo '${JSON.stringify(report)}' > "$LOOP_REPORT"`;
      const input = Object.entries(agent.shell.input).map(([key, value]) => [key, value === SHELL ? line : value]);
      return { tool: agent.shell.tool, input: Object.fromEntries(input) };
    };
    const { home } = await homeFor(kind, script);
    home.write('config/agents.yaml', `${home.read('config/agents.yaml')}roles: { challenger: ${kind} }\n`);
    const loop = await home.fix();
    expect(loop, JSON.stringify(loop.checks)).toMatchObject({ status: 'done', grade: 'confirmed', account: 'Mine.' });
    expect(loop.challenger_usd).toBeCloseTo(loop.cost_usd / 2);
  });

  test('is paused by a 401, with one alert and no attempt used', async () => {
    const { home, server } = await homeFor(kind, () => UNAUTHORISED);
    const first = await home.fix();
    const calls = server.calls.length;
    for (const loop of [first, await home.fix()])
      expect(loop, loop.why).toMatchObject({ waiting_for: 'setup', attempts: 0, cost_usd: 0 });
    expect([server.calls.length, home.alerts().length]).toEqual([calls, 1]);
  });

  test('waits out a usage limit, with no attempt used', async () => {
    const { home, server } = await homeFor(kind, () => limited(agent));
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ waiting_for: 'usage_limit', attempts: 0 });
    const { wake_at } = JSON.parse(home.read(`state/loops/${loop.id}.json`));
    if (agent.limit) expect(Math.abs(Date.parse(wake_at) / 1000 - RESETS_AT)).toBeLessThanOrEqual(60);
    const calls = server.calls.length;
    home.setClock(new Date(Date.parse(wake_at) - 60_000).toISOString());
    await home.fix();
    expect(server.calls).toHaveLength(calls);
  });

  test('is ended by its timeout, and keeps its reservation', async () => {
    const { home } = await homeFor(kind, () => 'hang', { policies: { timeouts: { action: '7s' } } });
    expect(await home.fix()).toMatchObject({ status: 'failed', failure: { code: 'timeout' }, cost_usd: 2 });
  });
});

test('a usage limit moves work along the order, and an expired login never moves it to paid billing', async () => {
  const options = { config: { billing: 'subscription' }, others: { paid: scripted(FIX_NOTE, { billing: 'metered' }) } };
  const { home: atLimit } = await homeFor('claude', () => limited(AGENTS.claude), options);
  expect((await atLimit.fix()).calls.map(({ name }) => name)).toEqual(['claude', 'paid']);

  let reply = () => UNAUTHORISED;
  const { home } = await homeFor('claude', (call) => reply(call), options);
  const { id, calls } = await home.fix();
  expect(calls.map(({ name }) => name)).toEqual(['claude']);
  reply = ({ toolResults }) => (toolResults ? { text: 'Done.' } : AGENTS.claude.shell);
  home.clockShiftMs = HOUR;
  expect((await home.drain()).idle).toBe(true);
  home.env.CLAUDE_CODE_OAUTH_TOKEN = 'a-new-dummy-token-0123456789';
  await home.drain();
  expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 1 });
  expect((await home.json('status')).incidents).toEqual([]);
});

test('only the login file is lent to an agent, and it comes back if refreshed', async () => {
  const refresh = `ls -A ~/.codex; grep -q old ~/.codex/auth.json && echo '{"token":"new"}' > ~/.codex/auth.json; ${FIX_NOTE}; echo '{"type":"turn.completed"}'`;
  const home = codeHome('', { agents: { agents: { codex: { kind: 'codex', command: ['sh', '-c', refresh] } } } });
  writeFiles(home.env.HOME, { '.codex/auth.json': '{"token":"old"}', '.codex/history.jsonl': '' });
  const { evidence } = await home.fix();
  expect(readFileSync(evidence[1].path, 'utf8')).not.toContain('history');
  expect(readFileSync(join(home.env.HOME, '.codex/auth.json'), 'utf8')).toBe('{"token":"new"}\n');
});

test('init lists the agents on PATH, and --agent keeps a token and proves it with one call', async () => {
  const server = await modelServer(({ headers }) =>
    headers.authorization === 'Bearer dummy-token-0123456789' ? { text: 'ready' } : UNAUTHORISED,
  );
  const home = codeHome('');
  home.configure({ agents: '# my notes\n' });
  Object.assign(home.env, { PATH: `${BIN}:${home.env.PATH}`, ANTHROPIC_BASE_URL: server.url });
  expect((await home.json('init')).notes.join()).toContain('claude, codex, gemini, opencode');
  const { code, stdout, stderr } = await home.start(['init', '--agent', 'claude'], {
    stdin: 'dummy-token-0123456789\n',
  });
  expect(code, stderr).toBe(0);
  expect(home.read('config/agents.yaml')).toMatch(/# my notes[\s\S]*CLAUDE_CODE_OAUTH_TOKEN/);
  expect(home.read('config/agents.yaml')).toContain('challenger: claude');
  expect(stdout).toMatch(/also the challenger.*double what a task costs/);
  expect(home.read('.env')).toContain('CLAUDE_CODE_OAUTH_TOKEN=dummy-token');
  await until(() => server.calls.length === 1);
});
