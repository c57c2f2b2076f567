import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump, load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { Home, QUESTION, ROOT, writeFiles } from '../support/home.js';
import { codeHome } from '../support/projects.js';
import { sampledTest } from '../support/sampling.js';
import { serve } from '../support/server.js';
import { homeWithBot, TEAM } from '../support/telegram.js';

const ask = (id, rest) => ({ id, text: QUESTION, ...rest });
const fileOf = (home, steps) => ['--file', join(writeFiles(home.root, { 'flow.yaml': dump({ steps }) }), 'flow.yaml')];

test('data passes between steps as data, and a dry run shows the order and the approvals', async () => {
  const { home, bot } = await homeWithBot();
  const tell = {
    id: 'tell',
    text: 'Pass on {{params.lead}}',
    executor: 'messaging',
    input: { to: 'team', text: '{{params.lead}} {{steps.ask.output.citations.0.line}}' },
  };
  const args = [...fileOf(home, [tell, ask('ask')]), '--param', 'lead=$(id) {{steps.ask.output}}'];
  expect((await home.json('enqueue', ...args, '--dry-run')).steps).toMatchObject([
    { id: 'ask', approval: false },
    { id: 'tell', approval: true },
  ]);
  const { id, children } = await home.exits(3, 'run', ...args);
  expect(children[0].title).toBe('Pass on $(id) {{steps.ask.output}}');
  await home.json('approve', children[0].id);
  await home.drain();
  expect([(await home.show(id)).status, bot.texts(TEAM)]).toEqual(['done', ['$(id) {{steps.ask.output}} 5']]);
  await home.expectSound();
});

test.each([
  [[ask('a', { after: ['b'] }), ask('b', { after: ['a'] })], /cycle among the steps a, b/],
  [[ask('a'), ask('b', { after: ['aa'] })], /flow.yaml:6: Step b: there is no step named "aa"/],
  [[ask('a'), ask('a')], /same id/],
  [[ask('a'), ask('b', { text: '{{steps.a.output.anser}}' })], /output has answer, citations/],
  [[ask('a', { text: '{{params.x}}' })], /no such parameter/],
  [[ask('a', { input: { source: 'x' } })], /Did you mean "sources"/],
  [[ask('a'), ask('b', { checks: ['echo {{steps.a.output.answer}}'] })], /data would become a command/],
])('a faulty workflow is refused before anything is queued (%#)', async (steps, message) => {
  const home = new Home();
  expect((await home.error(2, 'enqueue', ...fileOf(home, steps))).message).toMatch(message);
  expect(await home.json('list')).toEqual([]);
});

test('a failed step stops only what depends on it, and retry goes on without repeating the others', async () => {
  const home = new Home();
  const { id, children } = await home.exits(
    1,
    'run',
    ...fileOf(home, [ask('ok'), ask('bad', { text: 'Who keeps giraffes?' }), ask('next', { after: ['bad'] })]),
  );
  expect([children.map(({ status }) => status), home.notices().length]).toEqual([['done', 'failed', 'waiting'], 1]);
  writeFiles(home.workspace, { 'zoo.txt': 'The warden keeps giraffes.' });
  await home.json('retry', id);
  await home.drain();
  expect(await home.show(id)).toMatchObject({
    status: 'done',
    children: [{ attempts: 1 }, { attempts: 2 }, { attempts: 1 }],
  });
  await home.expectSound();
});

test('cancel reaches the children, and retry brings them back', async () => {
  const { home } = await homeWithBot();
  const { id } = await home.exits(
    3,
    'run',
    ...fileOf(home, [{ id: 'a', text: 'tell team: hi' }, ask('b', { after: ['a'] })]),
  );
  expect((await home.json('cancel', id)).children).toMatchObject([{ status: 'cancelled' }, { status: 'cancelled' }]);
  expect(await home.json('retry', id)).toMatchObject({
    status: 'waiting',
    children: [{ status: 'open' }, { waiting_for: 'dependency' }],
  });
});

describe('the example', () => {
  /** The workflow, and the schedule that its opening comment gives, with these changes to the schedule's loop. */
  function install(home, name, loop, rest) {
    const text = readFileSync(join(ROOT, 'docs/examples', `${name}.yaml`), 'utf8');
    const [[key, schedule]] = Object.entries(
      load(
        text
          .match(/^# {3}.*/gm)
          .map((line) => line.slice(4))
          .join('\n'),
      ).schedules,
    );
    home.write(schedule.file, text);
    home.configure({
      loops: {
        workspaces: { app: { path: '../work' }, notes: { path: '../work' } },
        schedules: { [key]: { ...schedule, loop: { ...schedule.loop, ...loop }, ...rest } },
      },
    });
    return async () => {
      const [{ loop: id }] = await home.json('schedule', 'run', key);
      await home.drain();
      return home.show(id);
    };
  }

  sampledTest('nightly fix mends the tests and says where', async () => {
    const { home: phone, bot } = await homeWithBot();
    const home = codeHome("sed -i 's/a - b/a + b/' sum.js", { project: 'script' });
    home.write('.env', phone.read('.env'));
    expect((await install(home, 'nightly-fix')()).status).toBe('done');
    expect(bot.texts()[0]).toMatch(/pass again on loop\/.*sum.js/);
  });

  sampledTest('page watch speaks only of a change', async () => {
    const prices = ['10', '10', '12'];
    const site = await serve(({ url }, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(url === '/' ? `${Math.random()}<p class="price">${prices.shift()}` : ''),
    );
    const home = new Home({ policies: { network: { allow_private: [site.address] } } });
    const run = install(home, 'page-watch', { params: { url: site.url, selector: '.price' } });
    for (const _ of [1, 2, 3]) await run();
    expect(home.notices().map(({ text }) => text)).toEqual([expect.stringContaining('Before:\n10\n\nAfter:\n12')]);
  });

  test('morning digest has the news once, beside the notes', async () => {
    const site = await serve((_, response) =>
      response.end('<rss><channel><item><title>Kettles recalled</title><link>x</link></item></channel></rss>'),
    );
    const home = new Home({ policies: { network: { allow_private: [site.address] } } });
    writeFiles(home.workspace, { 'todo.md': 'The tax return is due on Friday.' });
    const run = install(home, 'morning-digest', { params: { feed: site.url } });
    expect((await run()).summary).toMatch(/Kettles recalled[\s\S]*tax return/);
    expect((await run()).summary).toMatch(/Nothing new[\s\S]*tax return/);
  });
});
