/** What each role is told, and what it can say. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { schemaToShow } from '../../agents/base/shown-schema.ts';
import { assign } from '../../agents/capabilities/coding-agents/assignment.ts';
import { saveLoop } from '../../agents/loops/lifecycle.ts';
import { answer } from '../../agents/loops/operations.ts';
import { createArtifacts } from '../../agents/store/artifacts.ts';
import { compileUserSchema } from '../../executors/shared/user-schema.ts';
import { openCall } from '../support/call-context.js';
import { ROOT } from '../support/home.js';
import { modelServer } from '../support/model-server.js';
import { json } from '../support/models.js';
import { executorNamed } from '../support/open.js';
import { stagedHome } from '../support/stage-by-stage.js';

const HOUR = 3_600_000;
/** The test's clock starts on a Tuesday at 10:00 UTC. */
const policies = { timezone: 'Pacific/Kiritimati' };
const DATE = "It is now Wednesday 2030-05-15 00:00 in the owner's time zone, Pacific/Kiritimati.";

/** `replies` are used in turn. `prompts()` gives the last message of each call. */
async function homeWithRole(role, replies, executor = executorNamed('work'), agents = {}) {
  const server = await modelServer(() => json(replies.shift()));
  const main = { provider: 'openai-compatible', model: 'm', base_url: server.url, price: { input: 0, output: 0 } };
  const config = { agents: { models: { main }, ...agents, roles: { [role]: 'main', ...agents.roles } }, policies };
  const home = await stagedHome({ executors: [executor] }, config);
  async function run(request) {
    const id = await home.add(request);
    await home.drain();
    return id;
  }
  return { home, server, run, prompts: () => server.calls.map(({ body }) => body.messages.at(-1).content) };
}

const GOAL = { text: 'Get it done.', executor: 'planner' };
const planOf = (step) => ({ steps: [{ id: 'a', text: 'Do it.', executor: 'work', ...step }] });

describe('the date', () => {
  test('ends a model’s first message, whatever the home’s templates say, and a repair leaves that message as it was', async () => {
    const { home, server, run } = await homeWithRole('planner', [{}, planOf()]);
    home.files.write('prompts/planner.md', 'Plan: {{brief}}');
    home.files.write('prompts/reply.md', '{{prompt}}');
    await run(GOAL);
    const [first, second] = server.calls.map(({ body }) => body.messages);
    expect(first).toEqual([{ role: 'user', content: `Plan: ## Goal\n\nGet it done.\n\n${DATE}` }]);
    expect(second[0]).toEqual(first[0]);
  });

  test('of the request is given too, once that is another day for the owner', async () => {
    const { home, run, prompts } = await homeWithRole('planner', [{ question: 'Where?' }, planOf()]);
    const id = await run(GOAL);
    home.pass(24 * HOUR);
    await home.act(id, answer('Here.'));
    await home.drain();
    expect(prompts().map((prompt) => prompt.includes('was asked at 2030-05-15 00:00'))).toEqual([false, true]);
  });

  test.each(['author', 'challenger', undefined])('ends the brief of an agent whose role is %s', async (role) => {
    const { home, context } = await openCall({ policies });
    home.files.write('prompts/run.md', 'Started at {{now}}.');
    const { brief } = await assign(context, { kind: 'builtin' }, { brief: 'Do it.', role, workspace: null });
    expect(brief.endsWith(DATE)).toBe(true);
  });
});

describe('a schema that is shown to a model', () => {
  test('has no reference, for every reply and every input', () => {
    const all = readdirSync(join(ROOT, 'dist/schemas')).map((file) => file.replace('.json', ''));
    const shown = all.filter((name) => /^replies-(?!job|worker|execute)|-(reply|input)$/.test(name));
    expect(shown).toEqual(expect.arrayContaining(['browser-reply', 'browser-input', 'planner-reply']));
    for (const name of shown) {
      const schema = schemaToShow(name);
      expect(JSON.stringify(schema), name).not.toMatch(/"\$(ref|defs)"/);
      compileUserSchema(schema);
    }
  });

  const node = { type: 'object', properties: { next: { $ref: '#/definitions/node' }, size: { type: 'integer' } } };
  const small = { type: 'integer', maximum: 5 };
  test.each([
    [{ $ref: '#/definitions/node', definitions: { node } }, { next: { size: 1 } }, { next: { size: 'x' } }],
    [{ oneOf: [{ $ref: '#/$defs/a~1b' }, { type: 'null' }], $defs: { 'a/b': small } }, 5, 6],
    [{ $ref: '#/$defs/small', maximum: 9, $defs: { small } }, 5, 6],
  ])('still means what the owner’s own schema does: %j', (schema, good, bad) => {
    const fits = compileUserSchema(schemaToShow(schema));
    expect([fits(good), fits(bad)]).toEqual([true, false]);
  });
});

describe('the planner', () => {
  test('is shown whole inputs and what the home lacks, and no executor that could not run', async () => {
    const { run, prompts } = await homeWithRole('planner', [planOf()]);
    await run(GOAL);
    expect(prompts()[0]).toMatch(/"selector".*The web cannot be searched/s);
    expect(prompts()[0]).not.toMatch(/\$ref|- picture:/);
  });

  test.each([
    ['whenever', 'is not a time'],
    ['2030-05-14 09:00', 'is in the past'],
  ])('is told that %s %s, and its step then waits for its time', async (at, objection) => {
    const { home, run, prompts } = await homeWithRole('planner', [
      planOf({ at }),
      planOf({ at: '2030-05-15T09:00+14:00' }),
    ]);
    const id = await run(GOAL);
    expect(prompts()[1]).toContain(objection);
    const child = home.show(home.show(id).children[0].id);
    expect(child).toMatchObject({ waiting_for: 'time', at: '2030-05-14T19:00:00.000Z' });
    home.pass(9 * HOUR);
    await home.drain();
    expect(home.show(id).status).toBe('done');
  });

  test('may not hide a refusal behind steps, and one that stands alone fails the loop at once', async () => {
    const refusal = 'I cannot make telephone calls.';
    const { home, run, prompts } = await homeWithRole('planner', [{ ...planOf(), refusal }, { refusal }]);
    const shown = home.show(await run(GOAL));
    expect(shown).toMatchObject({ status: 'failed', attempts: 1, children: [], failure: { message: refusal } });
    expect(prompts()).toHaveLength(2);
  });

  test('must have each file read, and a step gets only the files that it reads', async () => {
    const { steps } = planOf();
    const reading = { id: 'b', text: 'What is the rent?', executor: 'research' };
    const { home, prompts } = await homeWithRole('planner', [{ steps }, { steps: [...steps, reading] }]);
    const attachments = [await createArtifacts(home.store.folder, String).save('lease.md', 'The rent is 950.')];
    const id = await home.add(GOAL);
    await home.takeIn();
    await home.store.transact((tx) => saveLoop(tx, { ...tx.loop(id), attachments }));
    await home.drain();
    expect(prompts()).toEqual([
      expect.stringContaining('- lease.md'),
      expect.stringContaining('No step would read lease.md'),
    ]);
    expect(home.show(id).status).toBe('done');
    expect(home.show(id).children.map((child) => home.store.loop(child.id).attachments)).toEqual([
      undefined,
      attachments,
    ]);
  });
});

test('a workflow’s step may have a time, which counts from when it was enqueued', async () => {
  const home = await stagedHome({ executors: [executorNamed('work')] });
  await expect(home.add(planOf({ at: 'whenever' }))).rejects.toThrow(/Step a: .*is not a time/);
  await expect(home.add(planOf({ at: '+3h', until: '2030-05-14T12:00Z' }))).rejects.toThrow('before it can start');
  const id = await home.add(planOf({ at: '+3h' }));
  home.pass(HOUR);
  await home.drain();
  expect(home.show(home.show(id).children[0].id).at).toBe('2030-05-14T13:00:00.000Z');
});

describe('the observer', () => {
  test('asks about what it cannot place, and is shown the answer', async () => {
    const replies = [
      { title: 'Thing', question: 'Which thing?' },
      { title: 'Thing', executor: 'work' },
    ];
    const { home, run, prompts } = await homeWithRole('observer', replies);
    const id = await run({ text: 'the thing' });
    expect(home.show(id)).toMatchObject({ waiting_for: 'answer', why: 'Which thing?' });
    await home.act(id, answer('the blue one'));
    await home.drain();
    expect(prompts()[1]).toContain('the blue one');
    expect(home.show(id)).toMatchObject({ status: 'done', executor: 'work', attempts: 1 });
  });

  test('is offered no executor that would fail for want of an input, though the planner is', async () => {
    const observed = await homeWithRole('observer', [{ title: 'Milk', executor: 'work' }]);
    await observed.run({ text: 'the milk thing' });
    expect(observed.prompts()[0]).toMatch(/^- research:/m);
    expect(observed.prompts()[0]).not.toMatch(/^- (file|page):/m);
    const planned = await homeWithRole('planner', [planOf()]);
    await planned.run(GOAL);
    expect(planned.prompts()[0]).toMatch(/^- file:.*^- page:/ms);
  });

  test('refuses what no executor can do', async () => {
    const { home, run } = await homeWithRole('observer', [{ title: 'Pizza', refusal: 'I cannot order food.' }]);
    const shown = home.show(await run({ text: 'order a pizza' }));
    expect(shown).toMatchObject({ status: 'failed', failure: { message: 'I cannot order food.' } });
  });
});

describe('the verifier', () => {
  const PASS = { verdict: 'pass', reason: '' };
  const result = { kind: 'produced', summary: 'Made.', output: {}, evidence: [] };

  test('is shown the owner’s later answer, however long the request is', async () => {
    const outcomes = [{ kind: 'question', question: 'Which colour?' }, result];
    const executor = executorNamed('work', { execute: async () => outcomes.shift() });
    const { home, run, prompts } = await homeWithRole('verifier', [PASS], executor);
    const id = await run({ text: 'Paint it. '.repeat(2000), executor: 'work' });
    await home.act(id, answer('Ochre'));
    await home.drain();
    expect(prompts()[0]).toContain('Asked "Which colour?": Ochre');
  });

  test.each([
    [true, 0],
    [false, 1],
  ])('and the challenger, with nothing_new %s, are each asked %i times', async (nothing_new, times) => {
    let challenges = 0;
    async function invite() {
      challenges++;
      return { objections: [] };
    }
    const execute = async () => ({ ...result, nothing_new });
    const executor = executorNamed('work', { execute, challenge: { invite, examine: async () => [] } });
    const agents = { agents: { critic: { kind: 'command', command: ['true'] } }, roles: { challenger: 'critic' } };
    const { home, run, prompts } = await homeWithRole('verifier', [PASS], executor, agents);
    const { status } = home.show(await run({ executor: 'work' }));
    expect([status, prompts().length, challenges]).toEqual(['done', times, times]);
  });

  test('is asked about a watch only when its result has changed', async () => {
    const summaries = ['120', '120', '95'];
    const executor = executorNamed('work', { execute: async () => ({ ...result, summary: summaries.shift() }) });
    const { home, prompts } = await homeWithRole('verifier', [PASS, PASS], executor);
    const price = { every: '1h', loop: { text: 'Look.', executor: 'work' }, on_change: {} };
    home.files.configure({ loops: { schedules: { price } } });
    for (let hour = 0; summaries.length && hour < 5; hour++) {
      await home.drain();
      home.pass(HOUR);
    }
    expect(summaries).toEqual([]);
    expect(prompts()).toEqual([expect.stringContaining('120'), expect.stringContaining('95')]);
  });
});
