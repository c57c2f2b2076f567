import { describe, expect, test } from 'vitest';
import { agentHome, entriesOf, UNAUTHORISED } from '../../support/coding-agents.js';
import { FULL } from '../../support/home.js';

/** For a model that it does not know, aider asks for whole files. */
const writes = (content) => ({ text: `Here it is.\n\nnote.txt\n\`\`\`\n${content}\n\`\`\`\n` });

describe.runIf(FULL)('the real aider, in the sandbox', () => {
  test('gets the instructions, outlasts a 429 and a 500, and leaves a change, its cost and a transcript', async () => {
    const failures = [
      { status: 429, error: { message: 'Rate limit reached' }, headers: { 'retry-after': '1' } },
      { status: 500, error: { message: 'Internal server error' } },
    ];
    const script = () => failures.shift() ?? { ...writes('fixed'), tokens: { input: 12_345, cached: 0 } };
    const { home, server } = await agentHome('aider', script, { files: { 'AGENTS.md': 'Indent with quince.\n' } });
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ status: 'done', output: { files: ['note.txt'] } });
    expect(loop.calls).toMatchObject([{ cost: 'priced', tokens: { input: 12_345, output: 20 } }]);
    expect(loop.cost_usd).toBeCloseTo((12_345 * 3 + 20 * 15) / 1e6, 6);
    expect(server.calls[0].text.split('quince')).toHaveLength(2);
    expect(server.calls[0].text).not.toContain('LOOP_REPORT');
    const entries = await entriesOf(home, loop);
    expect(entries).toContainEqual(expect.objectContaining({ kind: 'output', text: 'Applied edit to note.txt' }));
    expect(entries.filter(({ kind }) => kind === 'tokens')).toHaveLength(1);
    expect((await home.show(loop.id)).runs).toMatchObject([{ turns: 1, cost_usd: loop.cost_usd, tools: null }]);
    expect(JSON.stringify(entries)).not.toContain('githubusercontent');
  });

  test('is shown a check that fails after its edit, and mends it', async () => {
    const script = ({ text }) =>
      writes(text.includes('note-is-WRONG') && text.includes('first try') ? 'fixed' : 'first try');
    const checks = ['grep -q fixed note.txt || { echo note-is-wrong | sed s/wrong/WRONG/; exit 1; }'];
    const { home, server } = await agentHome('aider', script, { workspace: { checks } });
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ status: 'done', attempts: 1 });
    expect(server.calls.length).toBeGreaterThan(1);
  });

  test('answers a question in a folder that it may only read', async () => {
    const { home } = await agentHome('aider', () => ({ text: 'It is broken.' }));
    const loop = await home.json(
      'run',
      'what state is it in?',
      '--executor',
      'dispatch',
      '--input',
      '{"schema":{"type":"string"}}',
    );
    expect(loop.summary).toBe('It is broken.');
  });

  test.each([
    ['a 401', UNAUTHORISED, 'is not logged in'],
    [
      'a 404',
      { status: 404, error: { message: `${'Sorry. '.repeat(20)}That model is retired.` } },
      'cannot use its model',
    ],
  ])('is paused by %s, although it exits with 0', async (_, failure, words) => {
    const { home } = await agentHome('aider', () => failure);
    const loop = await home.fix();
    expect(loop, loop.why).toMatchObject({ waiting_for: 'setup', attempts: 0, cost_usd: 0 });
    expect(loop.why).toContain(words);
  });
});
