/** The built-in agent in this process, with its real tool host, against servers that enforce the providers' rules. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import { describe, expect, test } from 'vitest';
import { runBuiltin } from '../../../agents/capabilities/coding-agents/builtin/index.ts';
import { createSandbox } from '../../../agents/capabilities/sandbox/index.ts';
import { failed, Setback } from '../../../executors/contract.ts';
import { modelAt, openCall } from '../../support/call-context.js';
import { FULL, scratch, until, writeFiles } from '../../support/home.js';
import { httpProxy } from '../../support/proxy.js';
import { serve } from '../../support/server.js';
import { PROVIDERS, strictProvider } from '../../support/strict-providers.js';

const DONE = { text: 'Done.' };
const shell = (command, more) => ({ tool: 'shell', input: { command, ...more } });

async function prepare(provider, steps, options = {}) {
  const { files = {}, model, mcp, mode = 'off', environment, env, timeMs, ...limits } = options;
  const server = await strictProvider(provider, steps, limits);
  const agents = { models: { main: modelAt(server, provider, model) }, ...(mcp && { mcp }) };
  const call = await openCall({ agents, policies: { sandbox: { mode } } }, { env, timeMs });
  const { context } = call;
  const folder = writeFiles(context.scratch.folder(), files);
  const reportFile = join(context.scratch.folder(), 'report.json');
  const task = { brief: 'Do it.', cwd: folder, write: folder, workspace: null, reportFile, environment };
  const ofKind = (wanted) => call.entries().filter(({ kind }) => kind === wanted);
  return {
    ...call,
    server,
    folder,
    ofKind,
    texts: (kind) => ofKind(kind).map(({ text }) => text),
    start: () => runBuiltin(context, createSandbox(context), { model: 'main', max_turns: 40 }, task, 'own'),
  };
}

async function runAgent(...args) {
  const run = await prepare(...args);
  return { ...run, ...(await run.start()) };
}

const LONG_FILE = { 'long.txt': 'some words in a line\n'.repeat(150) };
const READS = Array(20).fill({ tool: 'read', input: { path: 'long.txt' } });

describe.each(FULL ? PROVIDERS : ['anthropic'])('with %s', (provider) => {
  test('a long run is compacted seldom, and a cut-off turn is not run or taken for the end', async () => {
    const cutOff = { tool: 'write', input: { path: 'cut.txt', content: 'half' }, thinking: 9999, once: true };
    const steps = [...READS.slice(10), cutOff, ...READS.slice(10), DONE];
    const model = { context_tokens: 12_000, max_output_tokens: 4000 };
    const { server, answer, setback, folder, texts, ofKind } = await runAgent(provider, steps, {
      files: LONG_FILE,
      model,
    });
    expect([answer, setback, server.refusals]).toEqual(['Done.', null, []]);
    expect(readdirSync(folder)).toEqual(['long.txt']);
    expect(texts('note').filter((text) => text.includes('cut off'))).toHaveLength(1);
    expect([1, 2, 3]).toContain(texts('note').filter((text) => text.includes('compacted')).length);
    expect(Math.max(...server.bodies.map((body) => JSON.stringify(body).length / 4))).toBeLessThan(13_000);
    expect([ofKind('tool_result').length, ofKind('reasoning').length, ofKind('tokens').length]).toEqual([20, 22, 22]);
  });

  test.runIf(FULL)(
    'whole turns are dropped when dropping results is not enough, and their calls are recalled',
    async () => {
      const write = (_, index) => ({ tool: 'write', input: { path: `${index}.txt`, content: 'word '.repeat(800) } });
      const steps = [...Array.from({ length: 12 }, write), DONE];
      const { server, answer } = await runAgent(provider, steps, { model: { context_tokens: 6000 } });
      expect([answer, server.refusals]).toEqual(['Done.', []]);
      expect(JSON.stringify(server.bodies.at(-1))).toMatch(/leaves out your first \d+ turns.*- write 0.txt/);
    },
  );
});

test('Claude reads all but the newest turn from its cache, and is paid at the cache’s rates', async () => {
  const { home, id, ofKind } = await runAgent('anthropic', [...READS.slice(15), DONE], { files: LONG_FILE });
  const turns = ofKind('tokens').map(({ tokens }) => tokens);
  for (const [index, turn] of turns.slice(1).entries()) {
    expect(turn).toMatchObject({ input: 0, cache_read: turns[index].cache_read + turns[index].cache_write });
  }
  const { cache_read, cache_write, output } = turns.at(-1);
  expect(home.show(id).calls.at(-1).usd).toBeCloseTo((cache_read * 0.1 + cache_write * 2.5 + output * 10) / 1e6, 7);
});

test.runIf(FULL)(
  'a window that is smaller than context_tokens is found out, and the run goes on within it',
  async () => {
    const options = { files: LONG_FILE, window: 8000 };
    const { answer, server } = await runAgent('openai-compatible', [...READS, DONE], options);
    expect([answer, server.refusals.length]).toEqual(['Done.', 1]);
  },
);

test.each([
  ['agent_cut_off', [{ ...DONE, thinking: 200 }], { model: { max_output_tokens: 100 } }],
  ['agent_context', [DONE], { window: 100 }],
])('a run that cannot go on fails as %s, and its transcript says so', async (code, steps, options) => {
  const { setback, entries } = await runAgent('anthropic', steps, options);
  expect(setback.code).toBe(code);
  expect(entries().at(-1)).toEqual({ kind: 'note', text: setback.message });
});

const SERVER_FILES = {
  'server.js': `const server = require('http').createServer((_, response) => response.end('pong'));
server.listen(0, '127.0.0.1', () => require('fs').writeFileSync('port', String(server.address().port)));`,
  'ask.js': `const port = require('fs').readFileSync('port', 'utf8');
require('http').get({ host: '127.0.0.1', port, agent: false }, (response) => response.pipe(process.stdout));`,
};
const START_SERVER = shell('node server.js "$PWD" & until [ -s port ]; do sleep 0.05; done');

/** The command lines that name the folder. */
const processesIn = (folder) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(folder));

describe.each(FULL ? ['required', 'off'] : ['required'])('with sandbox.mode %s', (mode) => {
  test('a server lasts from call to call, outlives a command that hangs, and ends with the run', async () => {
    const steps = [START_SERVER, shell('echo before; sleep 600', { timeout_seconds: 1 }), shell('node ask.js'), DONE];
    const { answer, ofKind, folder } = await runAgent('anthropic', steps, { mode, files: SERVER_FILES });
    expect(answer).toBe('Done.');
    expect(ofKind('tool_result').slice(1)).toMatchObject([
      { failed: true, text: expect.stringMatching(/^Timed out after 1s.*\nbefore\n$/) },
      { failed: false, text: 'Exit code 0\npong' },
    ]);
    await until(() => !processesIn(folder).length);
  });

  test.runIf(FULL)('a run that is stopped leaves no process, and keeps its transcript', async () => {
    const steps = [START_SERVER, shell('touch waiting; sleep 600')];
    const { start, folder, stopping, entries } = await prepare('anthropic', steps, { mode, files: SERVER_FILES });
    const run = start();
    await until(() => existsSync(join(folder, 'waiting')));
    expect(processesIn(folder)).not.toEqual([]);
    stopping.abort(new Setback(failed({ code: 'timeout', message: 'It timed out.', retryable: true })));
    expect((await run).setback.code).toBe('timeout');
    expect(entries().slice(-2)).toMatchObject([{ kind: 'tool_call' }, { kind: 'note', text: 'It timed out.' }]);
    await until(() => !processesIn(folder).length);
  });
});

test.runIf(FULL)('a command gets half of the time that is left, and a lost tool host is started again', async () => {
  const steps = [shell('sleep 600'), shell('echo kept > a; kill -9 $PPID'), shell('cat a'), DONE];
  const { texts } = await runAgent('anthropic', steps, { mode: 'required', timeMs: 2000 });
  expect(texts('tool_result')).toEqual([
    expect.stringMatching(/^Timed out after 1s/),
    expect.stringContaining('the sandbox ended'),
    'Exit code 0\nkept\n',
  ]);
});

test.runIf(FULL)(
  'commands get the task’s environment, and files in any encoding are edited in the sandbox',
  async () => {
    const files = { 'a.txt': Buffer.from('caf\xe9\r\n1', 'latin1') };
    const environment = { projectVariables: { GREETING: 'hello', NODE_OPTIONS: '--require ./missing.js' } };
    const edit = { tool: 'edit', input: { path: 'a.txt', old: 'é\n1', new: 'é\n€' } };
    const steps = [shell('echo $GREETING $NODE_OPTIONS'), edit, DONE];
    const { texts, folder } = await runAgent('anthropic', steps, { mode: 'required', files, environment });
    expect(texts('tool_result')[0]).toBe('Exit code 0\nhello --require ./missing.js\n');
    expect(readFileSync(join(folder, 'a.txt'), 'latin1')).toBe('caf\xe9\r\n\x80');
  },
);

test.runIf(FULL)(
  'a background process that keeps swapping in a link gets no file read or written outside',
  async () => {
    const outside = writeFiles(scratch(), { 'a.txt': 'private' });
    const swap = `const fs = require('fs');
fs.mkdirSync('folder'); fs.writeFileSync('folder/a.txt', 'inside'); fs.symlinkSync(process.argv[2], 'link');
for (;;) for (const name of ['folder', 'link']) try { fs.renameSync(name, 'x'); fs.renameSync('x', name); } catch { fs.rmSync('x', { recursive: true, force: true }); }`;
    const write = { tool: 'write', input: { path: 'x/a.txt', content: 'changed' } };
    const tries = Array(15).fill([{ tool: 'read', input: { path: 'x/a.txt' } }, write]);
    const steps = [shell(`node swap.js ${outside} & sleep 0.5`), ...tries.flat(), DONE];
    const { answer, texts } = await runAgent('anthropic', steps, { mode: 'required', files: { 'swap.js': swap } });
    expect([answer, readFileSync(join(outside, 'a.txt'), 'utf8')]).toEqual(['Done.', 'private']);
    expect(texts('tool_result').join()).not.toContain('\tprivate');
  },
);

test.runIf(FULL)(
  'the project’s services run beside the agent’s commands, and one that fails waits for set-up',
  async () => {
    const services = { web: { command: 'node server.js', ready: 'node ask.js' } };
    const options = { mode: 'required', files: SERVER_FILES };
    const steps = [shell('node ask.js'), DONE];
    const { texts } = await runAgent('anthropic', steps, { ...options, environment: { services } });
    expect(texts('tool_result')).toEqual(['Exit code 0\npong']);

    const broken = { web: { command: 'echo no licence; exit 1', ready: 'false' } };
    const { setback } = await runAgent('anthropic', steps, { ...options, environment: { services: broken } });
    expect(setback).toMatchObject({ waiting_for: 'setup', message: expect.stringContaining('no licence') });
  },
);

function createPagedServer() {
  const server = new Server({ name: 'paged', version: '1' }, { capabilities: { tools: {} } });
  const tool = (name) => ({ name, inputSchema: { type: 'object' } });
  server.setRequestHandler('tools/list', ({ params }) =>
    params?.cursor ? { tools: [tool('second')] } : { tools: [tool('first')], nextCursor: 'more' },
  );
  const resource = { type: 'resource', resource: { uri: 'wiki://page', text: 'embedded words' } };
  server.setRequestHandler('tools/call', ({ params }) =>
    params.name === 'second'
      ? { content: [resource], structuredContent: { count: 7 } }
      : { content: [{ type: 'text', text: 'It broke.' }], isError: true },
  );
  return server;
}

test.runIf(FULL)(
  'an MCP server that speaks only 2026-07-28, behind a proxy, gives all its pages and all of a result',
  async () => {
    const handler = createMcpHandler(createPagedServer, { legacy: 'reject' });
    const remote = await serve(async ({ method, headers, body }, response) => {
      const reply = await handler.fetch(new Request('http://far.test/', { method, headers, body }));
      response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
    });
    const proxy = await httpProxy();
    const env = { HTTP_PROXY: proxy.url, http_proxy: proxy.url, NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' };
    const mcp = { wiki: { url: `http://far.test:${remote.port}`, read_only: ['first', 'second', 'third'] } };
    const steps = [{ tool: 'wiki_second', input: {} }, { tool: 'wiki_first', input: {} }, DONE];
    const { setback, ofKind, texts } = await runAgent('anthropic', steps, { mcp, env });
    expect(setback).toBeNull();
    expect(ofKind('tool_result')).toMatchObject([
      { text: '[wiki://page]\nembedded words\n{"count":7}', failed: false },
      { text: 'Error: It broke.', failed: true },
    ]);
    expect(texts('note')).toEqual(['The MCP server wiki lacks third.']);
  },
);
