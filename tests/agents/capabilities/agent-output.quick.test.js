import { appendFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createSecrets } from '../../../agents/base/secrets.ts';
import { ADAPTERS } from '../../../agents/capabilities/coding-agents/adapters/index.ts';
import { costOfRun } from '../../../agents/capabilities/coding-agents/cost.ts';
import { followEventFiles } from '../../../agents/capabilities/coding-agents/event-files.ts';
import { RunObserver } from '../../../agents/capabilities/coding-agents/observer.ts';
import { ROOT, scratch, writeFiles } from '../../support/home.js';
import { SEED } from '../../support/seed.js';

const tokens = (input, output, cache_read = 0) => ({ input, output, cache_read, cache_write: 0 });

function observe(kind, lines, redact = (line) => line) {
  const entries = [];
  const observer = new RunObserver({
    adapter: ADAPTERS[kind],
    transcript: { add: (entry) => entries.push(entry) },
    clock: { now: () => 0, monotonic: () => 0 },
    redact,
    beforeRequest() {},
    onWebAccess() {},
  });
  for (const line of lines) {
    if (typeof line === 'string') observer.addLine(line, 'stderr');
    else observer.addLine(JSON.stringify(line), 'stdout');
  }
  observer.narrator.flush();
  return { entries, observer };
}

describe('a transcript', () => {
  test('joins streamed text, whatever is printed or counted between its pieces', () => {
    const piece = (content) => ({ type: 'message', role: 'assistant', content });
    const counted = { type: 'gemini', id: 'm1', tokens: { input: 140, cached: 40, output: 20, thoughts: 30 } };
    const { entries, observer } = observe('gemini', [piece('It is'), 'A warning.', counted, piece(' done.'), counted]);
    expect(entries).toEqual([
      { kind: 'output', text: 'A warning.' },
      { kind: 'said', text: 'It is done.' },
      { kind: 'tokens', tokens: tokens(100, 50, 40) },
    ]);
    expect(observer.narrator.lastWords).toBe('It is done.');
  });

  test('has each line of a command as it is, even if it is JSON', () => {
    expect(observe('command', [{ type: 'text' }, 'A warning.']).entries).toEqual([
      { kind: 'output', text: '{"type":"text"}' },
      { kind: 'output', text: 'A warning.' },
    ]);
  });

  test('shows no line of a secret that has several, and no part of one where a text is cut', () => {
    const lines = [
      '-----BEGIN PRIVATE KEY-----',
      'MIIEvQIBADANBgkq0123456789abcdef',
      'c2hvcnQ1Zw==',
      '-----END PRIVATE KEY-----',
    ];
    const { redact } = createSecrets({ DEPLOY_KEY: lines.join('\n'), API_KEY: 'zq-0123456789-0123456789' });
    const struck = '[redacted DEPLOY_KEY]';
    expect(observe('command', lines, redact).entries.map(({ text }) => text)).toEqual([
      lines[0],
      struck,
      struck,
      lines[3],
    ]);
    const retry = `Attempt 1 failed: ${'x'.repeat(270)} zq-0123456789-0123456789`;
    expect(JSON.stringify(observe('gemini', [retry], redact).entries)).not.toContain('zq-');
  });

  test('names the tool that a result is from, and gives its input in words', () => {
    const call = { type: 'tool_use', id: 't', name: 'Edit', input: { old_string: 'a', file_path: 'sum.js' } };
    const result = { type: 'tool_result', tool_use_id: 't', is_error: true, content: [{ type: 'text', text: 'No.' }] };
    const events = [
      { type: 'assistant', message: { content: [{ type: 'thinking', thinking: 'Hm.' }, call] } },
      { type: 'user', message: { content: [result] } },
    ];
    expect(observe('claude', events).entries).toEqual([
      { kind: 'reasoning', text: 'Hm.' },
      { kind: 'tool_call', name: 'Edit', input: 'sum.js\nold_string: a' },
      { kind: 'tool_result', name: 'Edit', text: 'No.', failed: true },
    ]);
  });

  test('is kept, and the run is read, whatever another version puts in its events', () => {
    const types = [
      'assistant',
      'result',
      'item.completed',
      'turn.completed',
      'turn.failed',
      'tool_use',
      'step_finish',
      'error',
    ];
    const fields = [
      'message',
      'content',
      'usage',
      'item',
      'part',
      'tokens',
      'stats',
      'error',
      'data',
      'params',
      'update',
      'result',
    ];
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.jsonValue({ maxDepth: 1 }),
        fc.dictionary(fc.constantFrom(...fields), tie('value'), { maxKeys: 4 }),
      ),
    }));
    const event = fc
      .tuple(fc.constantFrom(...types), fc.dictionary(fc.constantFrom(...fields), value))
      .map(([type, rest]) => ({ ...rest, type }));
    const property = fc.property(
      fc.constantFrom('claude', 'codex', 'gemini', 'opencode', 'acp'),
      fc.array(event, { maxLength: 4 }),
      (kind, events) => {
        const { entries, observer } = observe(kind, events);
        for (const entry of entries) expect(typeof (entry.text ?? entry.input ?? '')).toBe('string');
        const report = observer.read({ exitCode: 0, denied: [] });
        expect(typeof (report.answer ?? '')).toBe('string');
      },
    );
    fc.assert(property, { seed: SEED, numRuns: 300 });
  });
});

test('a file of events is followed by whole lines, and never through a link', () => {
  const home = writeFiles(scratch(), { 'events/2027/a.jsonl': 'one\ntw' });
  const elsewhere = writeFiles(scratch(), { 'private.jsonl': 'private\n' });
  symlinkSync(elsewhere, join(home, 'events/folder'));
  symlinkSync(join(elsewhere, 'private.jsonl'), join(home, 'events/file.jsonl'));
  const newLines = followEventFiles(home, 'events');
  expect(newLines()).toEqual(['one']);
  appendFileSync(join(home, 'events/2027/a.jsonl'), 'ö\n');
  expect([newLines(), newLines()]).toEqual([['twö'], []]);
  expect(followEventFiles(home, 'events/folder')()).toEqual([]);
});

describe('the cost of a run', () => {
  // A million tokens cost $2 as input and $12 as output, or $4 and $18 in a request of over 200,000.
  const model = 'gemini-3.1-pro-preview';
  const price = { input: 1, output: 1 };
  test.each([
    ['is that of each request at its own rate', { model }, { requests: [tokens(150_000, 0), tokens(250_000, 0)] }, 1.3],
    ['takes a bare total at the rate of short requests', { model }, { tokens: tokens(400_000, 0) }, 0.8],
    [
      'adds what the total has beyond the requests',
      { model },
      { requests: [tokens(1000, 0)], tokens: tokens(1000, 1000) },
      0.014,
    ],
    [
      'is found for a model that is named with its provider',
      { model: `mine/${model}` },
      { tokens: tokens(1000, 0) },
      0.002,
    ],
    ['is what the agent says', { model }, { usd: 0.5, tokens: tokens(1000, 0) }, 0.5],
    ['is by the owner’s price before that', { price }, { usd: 0.5, tokens: tokens(1000, 0) }, 0.001],
    ['is nothing if no request was answered', {}, { isFree: true }, 0],
  ])('%s', async (_, config, usage, usd) => {
    expect(await costOfRun(config, { requests: [], ...usage })).toBeCloseTo(usd, 8);
  });

  test.each([
    ['work with no count', { model }, {}],
    ['a model with no price', { model: 'mine' }, { tokens: tokens(1, 1) }],
    ['a count that leaves requests out', { price }, { tokens: tokens(1, 1), lacksRequests: true }],
  ])('is not known for %s', async (_, config, usage) => {
    expect(await costOfRun(config, { requests: [], ...usage })).toBeUndefined();
  });
});

test.each([
  [{ inputTokens: 140, cachedReadTokens: 40, outputTokens: 20, thoughtTokens: 30, totalTokens: 190 }],
  [{ inputTokens: 140, cachedReadTokens: 40, outputTokens: 50, thoughtTokens: 30, totalTokens: 190 }],
  [{ inputTokens: 100, cachedReadTokens: 40, outputTokens: 20, thoughtTokens: 30, totalTokens: 190 }],
  [{ inputTokens: 100, cachedReadTokens: 40, outputTokens: 50, totalTokens: 190 }],
  [{ inputTokens: 100, cachedReadTokens: 40, outputTokens: 20, thoughtTokens: 30 }],
])('an ACP agent’s %j counts each token once', (usage) => {
  expect(ADAPTERS.acp.read([{ result: { stopReason: 'end_turn', usage } }]).tokens).toEqual(tokens(100, 50, 40));
});

test.each(['from_a_later_version', 'constructor', undefined])(
  'an ACP agent that stops with %s has not finished',
  (stopReason) => {
    expect(ADAPTERS.acp.read([{ result: { stopReason } }]).failure.kind).toBe('crash');
  },
);

test('an error of aider’s library counts only after a request that got no answer, and not in a check’s output', () => {
  const finished = {
    exitCode: 0,
    stdout: 'Tokens: 1 sent, 1 received.\nlitellm.AuthenticationError: Invalid API key\n',
  };
  const answered = [{ event: 'message_send_starting' }, { event: 'message_send' }];
  expect(ADAPTERS.aider.read(answered, finished, 0).failure).toBeUndefined();
  expect(ADAPTERS.aider.read([...answered, answered[0]], finished, 0).failure.kind).toBe('login');
});

test('each adapter’s tested version is the one that the tests install', () => {
  const pinsIn = (name) => readFileSync(join(ROOT, 'tests/agent-clis', name), 'utf8');
  const { dependencies } = JSON.parse(pinsIn('package.json'));
  const pinned = {
    claude: dependencies['@anthropic-ai/claude-code'],
    codex: dependencies['@openai/codex'],
    gemini: dependencies['@google/gemini-cli'],
    opencode: dependencies['opencode-ai'],
    aider: /^aider-chat==(.*)/m.exec(pinsIn('aider.txt'))[1],
    hermes: /^hermes-agent==(.*)/m.exec(pinsIn('hermes.txt'))[1],
  };
  expect(
    Object.fromEntries(Object.entries(ADAPTERS).map(([kind, { testedVersion }]) => [kind, testedVersion])),
  ).toEqual(pinned);
});
