/** The figures of agents' runs, what filled a brief, reading a transcript in stretches, and a measured task's steps. */
import { expect, test } from 'vitest';
import { approve } from '../../../agents/api/acting.ts';
import { list, showInFull, transcript, transcriptExcerpt } from '../../../agents/api/views.ts';
import { gemini } from '../../../agents/capabilities/coding-agents/adapters/gemini.ts';
import { sectionsOf } from '../../../agents/policy/brief-sections.ts';
import { renderLoop } from '../../../scripts/cli/render.ts';
import { openCall } from '../../support/call-context.js';
import { HOUR } from '../../support/home.js';
import { executorNamed } from '../../support/open.js';
import { effectOn, stagedHome } from '../../support/stage-by-stage.js';

const TOKENS = { input: 10, output: 2, cache_read: 0, cache_write: 0 };
const runsOf = ({ home, id }) => showInFull(home.runtime, id).runs;

function addTurn(run, name, { failed = false, text = 'Done.', ...marks } = {}) {
  run.add({ kind: 'tokens', tokens: TOKENS });
  run.add({ kind: 'tool_call', name, input: 'x' });
  run.add({ kind: 'tool_result', text, failed, ...marks });
}

async function reserve({ context }, name, role = null) {
  const prompt = await context.artifacts.save('brief.md', 'Do it.');
  return context.spending.reserve({ kind: 'agent', name, model: 'm', role, prompt, needs: 0.5 });
}

test('a brief’s sections add up to it, and headings in the request or in a skill start none', () => {
  const request = 'Mend it.\n\n## Acceptance checks\nIt works.';
  const parts = {
    'how to work': 'You are working unattended.\n\n',
    goal: `## Goal\n\n${request}\n\n`,
    skills: '## Skill: one\n## Steps\nFirst.\n\n## Skill: two\nSecond… [cut to fit]\n\n',
    memory: '## Remembered\n- Tabs.\n',
  };
  expect(sectionsOf(Object.values(parts).join(''), request)).toEqual(
    Object.entries(parts).map(([name, text]) => ({
      name,
      characters: text.length,
      cut: name === 'skills' || undefined,
    })),
  );
});

test('a run that is still going has its figures so far, and its own reservation in place of a cost', async () => {
  const call = await openCall();
  await reserve(call, 'first');
  const author = call.context.openTranscript('first', 'author');
  const settled = await reserve(call, 'first', 'challenger');
  await call.context.spending.settle(settled, { usd: 0.125, tokens: TOKENS, model: 'm', reply: null });
  call.context.openTranscript('first', 'challenger').close();
  addTurn(author, 'read');
  addTurn(author, 'shell', { failed: true });
  addTurn(author, 'shell');
  addTurn(author, 'execute', { unsure: true });
  call.home.pass(90_000);
  const tools = [
    { name: 'shell', calls: 2, failures: 1 },
    { name: 'read', calls: 1, failures: 0 },
    { name: 'execute', calls: 1, failures: null },
  ];
  expect(runsOf(call)).toMatchObject([
    { state: 'running', duration_ms: 90_000, turns: 4, tokens: { input: 40 }, cost_usd: null, counted_usd: 0.5, tools },
    { role: 'challenger', state: 'ended', turns: null, cost_usd: 0.125, tools: null, brief: null },
  ]);
  const text = renderLoop(showInFull(call.home.runtime, call.id));
  expect(text).toMatch(/time +1 min 30 s\n[\s\S]*not known yet; \$0.50 is set aside\n/);
  expect(text).toContain('execute: 1 call, failures not known');
  expect(call.home.show(call.id).runs).toBeUndefined();
});

test('the entries that a full transcript leaves out still count, and all that it keeps can be read in stretches', async () => {
  const call = await openCall();
  const { runtime } = call.home;
  const run = call.context.openTranscript('agent');
  for (let turn = 0; turn < 200; turn++) addTurn(run, 'read', { failed: turn % 2 === 0, text: 'é'.repeat(45_000) });

  const entries = [];
  let excerpt = { next: 0 };
  const readOn = () => {
    excerpt = transcriptExcerpt(runtime, call.id, 1, excerpt.next);
    entries.push(...excerpt.entries);
    return excerpt.rest;
  };
  expect(readOn()).toBe('ready');
  while (readOn() === 'ready');
  expect(excerpt.rest).toBe('awaited');
  run.close({ calls: [], turns: 200, reportsTools: true });
  while (readOn() === 'ready');
  expect(excerpt.rest).toBe('none');
  expect(entries).toEqual(transcript(runtime, call.id).runs[0].entries);
  expect(entries.length).toBeLessThan(600);
  expect(runsOf(call)).toMatchObject([{ tokens: { input: 2000 }, tools: [{ calls: 200, failures: 100 }] }]);
});

test('Gemini’s exit code follows its command’s output once, whichever of the two comes first', () => {
  const printed = { type: 'tool_result', tool_id: 'c1', status: 'success', output: 'No such file' };
  const result = [{ functionResponse: { response: { output: 'Output: No such file\nExit Code: 2\nPGID: 43' } } }];
  const saved = { type: 'gemini', toolCalls: [{ id: 'c1', name: 'run_shell_command', status: 'success', result }] };
  for (const events of [
    [printed, saved, saved],
    [saved, printed, saved],
  ]) {
    expect(events.flatMap(gemini.createTranscriber())).toMatchObject([
      { text: 'No such file', failed: false },
      { text: 'Exit code 2', failed: true, callId: 'c1' },
    ]);
  }
});

test('show says who approved, and when', async () => {
  const home = await stagedHome({ executors: [executorNamed('send', { effect: effectOn([]) })] });
  const id = await home.add({ executor: 'send' });
  await home.drain();
  home.pass(60_000);
  const view = await home.act(id, approve);
  expect(view.approvals).toMatchObject([{ by: 'test', granted_at: '2030-05-14T10:01:00.000Z' }]);
  expect(renderLoop(view)).toMatch(/^approved +by test, at 2030-05-14 \d\d:\d1$/m);
});

test('show has what a watch saw change, and no news when nothing did', async () => {
  const prices = [10, 10, 8];
  const execute = async () => ({ kind: 'produced', summary: 'Seen.', output: { price: prices.shift() }, evidence: [] });
  const schedules = {
    kettle: { every: '1h', loop: { text: 'Watch', executor: 'look' }, on_change: { field: 'price' } },
  };
  const home = await stagedHome({ executors: [executorNamed('look', { execute })] }, { loops: { schedules } });
  await home.drain();
  while (prices.length) {
    home.pass(HOUR);
    await home.drain();
  }
  const news = list(home.runtime, true).map(({ id }) => showInFull(home.runtime, id).news);
  expect(news.slice(-2)).toEqual([undefined, expect.stringMatching(/^Changed.*8.*Before:\s+10/s)]);
});
