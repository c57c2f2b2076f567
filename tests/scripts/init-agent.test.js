import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { AGENTS, BIN, KEY, UNAUTHORISED } from '../support/coding-agents.js';
import { FULL, Home, writeFiles } from '../support/home.js';
import { modelServer } from '../support/model-server.js';

const needsKey = ({ headers }) => (headers.authorization === `Bearer ${KEY}` ? { text: 'ready' } : UNAUTHORISED);

function newHome(env = {}) {
  const home = new Home({ agents: '# my notes\n' }, { PATH: `${BIN}:${process.env.PATH}`, ...env });
  home.agents = () => load(home.read('config/agents.yaml')).agents;
  home.init = (args, stdin) => home.start(['init', '--agent', ...args], { stdin });
  return home;
}

function addProgram(folder, name, script) {
  writeFiles(folder, { [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, name), 0o755);
}

/** Puts a program of that name on PATH that fails, for tests of what is stored before the test call. */
function withStandIn(home, name) {
  addProgram(join(home.root, 'bin'), name, 'exit 1');
  home.env.PATH = `${home.root}/bin:${home.env.PATH}`;
  return home;
}

test('init lists the agents on PATH, and --agent keeps a token and proves it with one call', async () => {
  const server = await modelServer(needsKey);
  const home = newHome({ ANTHROPIC_BASE_URL: server.url });
  expect((await home.json('init')).notes.join()).toContain('claude, codex, gemini, opencode');
  const { code, stdout, stderr } = await home.init(['claude'], `${KEY}\n`);
  expect(code, stderr).toBe(0);
  expect(home.read('config/agents.yaml')).toMatch(/# my notes[\s\S]*CLAUDE_CODE_OAUTH_TOKEN/);
  expect(home.read('config/agents.yaml')).toContain('challenger: claude');
  expect(stdout).toMatch(/also the challenger.*double what a task costs/);
  expect(home.read('.env')).toContain(`CLAUDE_CODE_OAUTH_TOKEN=${KEY}`);
  expect(server.calls).toHaveLength(1);
});

test('--agent command takes its command line from a flag, and names a script of this folder in full', async () => {
  const home = newHome({ GREETING: 'ready' });
  addProgram(home.workspace, 'my agent.sh', 'test "$1" = "two words" && echo "$GREETING"');
  const { code, stderr } = await home.init([
    'command',
    '--command',
    `'./my agent.sh' "two words"`,
    '--agent-env',
    'GREETING',
  ]);
  expect(code, stderr).toBe(0);
  const command = [join(home.workspace, 'my agent.sh'), 'two words'];
  expect(load(home.read('config/agents.yaml'))).toEqual({
    agents: { command: { kind: 'command', command, env: ['GREETING'] } },
  });
  expect(home.read('.env')).toContain('GREETING=ready');
});

test('--agent saves the key of an agent that was configured by hand, for the timer to find', async () => {
  const home = newHome({ MINE_API_KEY: KEY });
  const mine = { kind: 'command', command: ['sh', '-c', 'echo ready'], env: ['MINE_API_KEY'] };
  home.configure({ agents: { agents: { mine } } });
  expect((await home.init(['mine'])).code).toBe(0);
  expect(home.read('.env')).toContain(`MINE_API_KEY=${KEY}`);
});

describe.runIf(FULL)('loop init --agent', () => {
  test('command asks for a command line, and a second run can correct it', async () => {
    const home = newHome();
    expect((await home.init(['command'], 'cat > /dev/null; exit 4\n')).stderr).toContain('exited with 4');
    expect((await home.init(['command', '--command', 'echo ready'])).code).toBe(0);
    expect(home.agents().command.command).toEqual(['echo', 'ready']);
  });

  test.each([
    [['command'], '--command'],
    [['acp', '--command', 'no-such-agent'], 'not a program on PATH'],
    [['command', '--command', 'echo "ready'], 'open quote'],
    [['command', '--command', 'cat', '--agent-env', 'MY_KEY=secret-value'], 'only its name'],
    [['command', '--command', 'cat', '--allow-host', 'https://far.test/'], 'is not a host'],
  ])('%j is refused, and nothing is stored', async (args, words) => {
    const home = newHome();
    const { code, stderr } = await home.init(args);
    expect([code, home.read('config/agents.yaml')]).toEqual([2, '# my notes\n']);
    expect(stderr).toContain(words);
    expect(stderr).not.toContain('secret-value');
  });

  test('adds variables and hosts to those that an agent has', async () => {
    const home = newHome({ FIRST_KEY: KEY, SECOND: 'two' });
    const agent = { kind: 'command', command: ['echo', 'ready'], env: ['FIRST_KEY'], allow_hosts: ['one.test'] };
    home.configure({ agents: { agents: { mine: agent } } });
    await home.init(['mine', '--agent-env', 'SECOND', 'FIRST_KEY', '--allow-host', 'two.test']);
    expect(home.agents().mine).toEqual({
      ...agent,
      env: ['FIRST_KEY', 'SECOND'],
      allow_hosts: ['one.test', 'two.test'],
    });
  });

  test('acp sets up a real agent', async () => {
    const server = await modelServer(() => ({ text: 'ready' }));
    const home = newHome({ GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: server.url });
    const variables = ['--agent-env', 'GEMINI_API_KEY', 'GOOGLE_GEMINI_BASE_URL'];
    const options = [
      '--command',
      'gemini --acp',
      '--agent-model',
      'gemini-3.1-pro-preview',
      '--allow-host',
      server.address,
    ];
    const { code, stdout, stderr } = await home.init(['acp', ...options, ...variables]);
    expect(code, stderr).toBe(0);
    expect(stdout).toContain('billed to GEMINI_API_KEY');
  });

  test.each([
    ['opencode', 'sk-ant-api03-dummy', 'ANTHROPIC_API_KEY', 'anthropic/claude-sonnet-5-5'],
    ['aider', 'AIzaDummy', 'GEMINI_API_KEY', 'gemini/gemini-3.1-pro-preview'],
    ['hermes', 'sk-proj-dummy', 'OPENAI_API_KEY', 'gpt-6.1-sol'],
    ['aider', 'sk-dummy\ndeepseek\ndeepseek/deepseek-chat', 'DEEPSEEK_API_KEY', 'deepseek/deepseek-chat'],
    ['codex', 'sk-dummy', 'OPENAI_API_KEY', 'gpt-6.1-sol'],
    ['claude', 'sk-ant-api03-dummy', 'ANTHROPIC_API_KEY', 'claude-sonnet-5-5'],
  ])('%s stores %j under its own provider’s name, with a model', async (kind, typed, variable, model) => {
    const home = withStandIn(newHome(), kind);
    await home.init([kind], `${typed}\n`);
    expect(home.agents()[kind]).toEqual({ kind, env: [variable], model });
    expect(home.read('.env')).toContain(`${variable}=${typed.split('\n')[0]}`);
  });

  test('codex refuses another provider’s key', async () => {
    const home = withStandIn(newHome(), 'codex');
    expect((await home.init(['codex'], 'sk-ant-api03-dummy\n')).stderr).toContain('a key of anthropic');
    expect(home.read('config/agents.yaml')).toBe('# my notes\n');
  });

  test('gemini prefers a key to a login that was left behind, also for an agent that has that login', async () => {
    const server = await modelServer(() => ({ text: 'ready' }));
    const home = newHome({ GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: server.url });
    writeFiles(home.env.HOME, { '.gemini/oauth_creds.json': '{"access_token":"old"}' });
    expect((await home.init(['gemini'])).code).toBe(0);
    expect(home.agents().gemini.env).toContain('GEMINI_API_KEY');

    const command = ['sh', '-c', 'test -n "$GEMINI_API_KEY" || exit 41; exec gemini "$@"', 'sh'];
    home.configure({ agents: { agents: { gemini: { kind: 'gemini', command } } } });
    const { code, stderr } = await home.init(['gemini']);
    expect(code, stderr).toBe(0);
    expect(home.agents().gemini.env).toContain('GEMINI_API_KEY');
  });

  test('codex does not move from a subscription to a key unasked', async () => {
    const home = newHome({ OPENAI_API_KEY: KEY });
    const command = ['sh', '-c', `echo '{"type":"turn.failed","error":{"message":"Please sign in again."}}'`];
    home.configure({ agents: { agents: { codex: { kind: 'codex', command } } } });
    expect((await home.init(['codex'])).stderr).toContain('is not logged in');
    expect(home.agents().codex.env).toBeUndefined();
    await home.init(['codex'], 'y\n');
    expect(home.agents().codex.env).toEqual(['OPENAI_API_KEY']);
  });

  test('hermes works as its installer leaves it, with the server, model and key of its own files', async () => {
    const server = await modelServer(needsKey);
    const home = newHome();
    const user = home.env.HOME;
    const variable = 'MY_SERVER_KEY';
    const settings = `model:\n  provider: custom\n  default: gpt-6.1-sol\n  base_url: ${server.url}/v1\n  api_key: \${${variable}}\n`;
    writeFiles(user, { '.hermes/config.yaml': settings, '.hermes/.env': `${variable}=${KEY}\n` });
    const startIfKeysAreHidden = `test -e ${user}/.hermes/.env || exec ${AGENTS.hermes.bin}/hermes "$@"`;
    addProgram(join(user, '.hermes/hermes-agent/venv/bin'), 'hermes', startIfKeysAreHidden);
    addProgram(join(user, '.local/bin'), 'hermes', `exec "${user}/.hermes/hermes-agent/venv/bin/hermes" "$@"`);
    home.env.PATH = `${user}/.local/bin:${AGENTS.hermes.bin}:${home.env.PATH}`;
    const { code, stderr } = await home.init(['hermes']);
    expect(code, stderr).toBe(0);
    expect(home.agents().hermes).toEqual({
      kind: 'hermes',
      base_url: `${server.url}/v1`,
      env: [variable],
      model: 'gpt-6.1-sol',
    });
  });
});
