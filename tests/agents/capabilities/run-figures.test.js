/** What `loop show` says of each run, against what the scripted model really served. */
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { agentHome, failsOnceThenMends, KINDS_WITH_SHELL, PRICE } from '../../support/coding-agents.js';
import { FULL } from '../../support/home.js';
import { withModel } from '../../support/models.js';
import { codeHome, FIX_NOTE } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';

const THREE_TURNS = { input: 300, cache_read: 120, output: 60, cache_write: 0 };
const shell = (command) => ({ tool: 'shell', input: { command } });
const sizeOf = (brief) => brief.reduce((sum, { characters }) => sum + characters, 0);

test.runIf(FULL).each(KINDS_WITH_SHELL)('the real %s: turns, tokens, cost, tools and brief', async (kind) => {
  const files = { 'AGENTS.md': '## Goal\n\nIndent with quince.\n' };
  const { home } = await agentHome(kind, failsOnceThenMends(kind), { files });
  const { id } = await home.fix();
  const { runs, cost_usd, calls } = await home.json('show', id);
  expect(runs).toMatchObject([
    { agent: kind, role: 'author', turns: 3, tokens: THREE_TURNS, cost_usd, tools: [{ calls: 2, failures: 1 }] },
  ]);
  expect(cost_usd).toBeGreaterThan(0);
  const { sha256 } = calls[0].prompt;
  const sent = readFileSync(join(home.state, `artifacts/${sha256.slice(0, 2)}/${sha256}.md`), 'utf8');
  expect(sizeOf(runs[0].brief)).toBe(sent.length);
  expect(runs[0].brief.find(({ name }) => name === 'goal').characters).toBeLessThan(60);
  expect(runs[0].brief.map(({ name }) => name)).toContain('project instructions');
});

sampledTest('the built-in agent’s attempts each have their figures, and what retention took is not known', async () => {
  const home = codeHome('', { policies: { retries: { backoff: '0s' } } });
  const agent = [shell('echo wrong > note.txt'), { text: 'Done.' }, shell('false'), shell(FIX_NOTE), { text: 'Done.' }];
  await withModel({ agent }, { home, model: { price: PRICE } });
  await home.json('remember', '--pin', 'Never use tabs.');
  const { id } = await home.fix();
  const view = await home.json('show', id);
  expect(new Ajv2020({ strict: false }).validate(await home.json('schema', 'show'), view)).toBe(true);
  const [first, second] = view.runs;
  expect(first).toMatchObject({ number: 1, action: 1, turns: 2, tools: [{ name: 'shell', calls: 1, failures: 0 }] });
  expect(second).toMatchObject({ action: 2, turns: 3, tokens: THREE_TURNS, tools: [{ calls: 2, failures: 1 }] });
  expect(second.cost_usd).toBeCloseTo(1.5 * first.cost_usd, 6);
  expect(first.cost_usd + second.cost_usd).toBeCloseTo(view.cost_usd, 6);
  expect(view.cost_usd).toBeGreaterThan(0);
  const namesIn = ({ brief }) => brief.map(({ name }) => name);
  expect(namesIn(first)).not.toContain('last failure');
  expect(namesIn(second)).toEqual(expect.arrayContaining(['standing rules', 'goal', 'last failure']));
  const { stdout } = await home.loop('show', id);
  expect(stdout).toMatch(/Run 2: builtin.*\n.*\n +turns +3\n +tokens +300 in, 120 from the cache, 60 out\n/);
  expect(stdout).toContain('shell: 2 calls, 1 failed');

  rmSync(join(home.state, 'artifacts'), { recursive: true });
  const { turns, tokens, cost_usd } = second;
  const gone = { turns, tokens, cost_usd, duration_ms: null, tools: null, brief: null };
  expect((await home.json('show', id)).runs).toMatchObject([{ turns: 2 }, gone]);
  expect((await home.loop('show', id)).stdout).toMatch(/no longer kept[\s\S]*tools +not known\n +brief +not known/);
});
