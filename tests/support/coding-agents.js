/** The real coding agents, each set up to talk to a scripted model server. */
import { join } from 'node:path';
import { pythonAgentBin } from '../../scripts/setup/tools.ts';
import { FULL, ROOT, writeFiles } from './home.js';
import { modelServer } from './model-server.js';
import { codeHome, commitAll, FIX_NOTE } from './projects.js';

export const BIN = join(ROOT, 'tests/agent-clis/node_modules/.bin');
export const KEY = 'dummy-key-0123456789';
export const PRICE = { input: 3, output: 15 };
export const UNAUTHORISED = { status: 401, error: { type: 'authentication_error', message: 'Invalid API key' } };

/** `shell` gives the model's call of the agent's shell tool. `path` is what its base URL needs after the server's. */
export const AGENTS = {
  claude: {
    config: { env: ['CLAUDE_CODE_OAUTH_TOKEN'], billing: 'metered' },
    shell: (command) => ({ tool: 'Bash', input: { command } }),
  },
  codex: {
    config: { env: ['OPENAI_API_KEY'], model: 'mock-model', price: PRICE },
    path: '/v1',
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
  },
  gemini: {
    config: { env: ['GEMINI_API_KEY'] },
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  },
  opencode: {
    config: { env: ['OPENAI_API_KEY'], model: 'm1', price: PRICE },
    path: '/v1',
    shell: (command) => ({ tool: 'bash', input: { command, description: 'fix' } }),
  },
  hermes: {
    config: { env: ['OPENAI_API_KEY'], model: 'm1', price: PRICE },
    path: '/v1',
    bin: pythonAgentBin('hermes'),
    shell: (command) => ({ tool: 'terminal', input: { command } }),
  },
  aider: {
    config: { env: ['OPENAI_API_KEY'], model: 'openai/m1', price: PRICE },
    path: '/v1',
    bin: pythonAgentBin('aider'),
  },
};

/** Those that are written in Python are installed only for the full suite. */
export const KINDS = Object.keys(AGENTS).filter((kind) => FULL || !AGENTS[kind].bin);
export const KINDS_WITH_SHELL = KINDS.filter((kind) => AGENTS[kind].shell);

/** A model that runs one shell line, and then says that it is done. */
export const runsOnce =
  (kind, line = FIX_NOTE) =>
  ({ toolResults }) =>
    toolResults ? { text: 'Mended it.' } : AGENTS[kind].shell(line);

/** A model that runs a shell line which fails, then one which mends the note, and then says that it is done. */
export const failsOnceThenMends =
  (kind) =>
  ({ toolResults }) =>
    [AGENTS[kind].shell('ls no-such-file'), AGENTS[kind].shell(FIX_NOTE)][toolResults] ?? { text: 'Mended it.' };

/** A code home whose first agent is the real program of that kind. `files` are committed to its project. */
export async function agentHome(kind, script, { config, others, files, ...options } = {}) {
  const server = await modelServer(script);
  const { path = '', bin = BIN } = AGENTS[kind];
  const given = { kind, base_url: server.url + path, ...AGENTS[kind].config, ...config };
  const agent = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const home = codeHome('', {
    ...options,
    agents: { agents: { [kind]: agent, ...others }, order: [kind, ...Object.keys(others ?? {})] },
  });
  home.env.PATH = `${bin}:${home.env.PATH}`;
  for (const name of agent.env) home.env[name] = KEY;
  if (files) home.base = commitAll(writeFiles(home.workspace, files));
  return { home, server };
}

/** The entries of a loop's first run of an agent. */
export async function entriesOf(home, { id }) {
  const { runs } = await home.json('transcript', id);
  return runs[0].entries.map((each) => each.entry ?? each);
}

/** How many minutes from now a waiting loop is woken. */
export function minutesUntilWoken(home, { id }) {
  const { wake_at } = JSON.parse(home.read(`state/loops/${id}.json`));
  return (Date.parse(wake_at) - Date.now()) / 60_000;
}
