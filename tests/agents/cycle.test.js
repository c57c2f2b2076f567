import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, FULL, HOUR, Home, MINUTE, NOTES, QUESTION, until, writeFiles } from '../support/home.js';
import { sampledTest } from '../support/sampling.js';

const source = (path) => ['--input', JSON.stringify({ sources: [path] })];

test('a question is answered, checked, and told in git', async () => {
  const home = new Home();
  const id = await home.enqueue();
  expect(await home.json('list')).toMatchObject([{ id, status: 'queued', executor: 'research', attempts: 0 }]);
  await home.json('cycle');

  const loop = await home.show(id.slice(0, 4));
  expect(loop).toMatchObject({ status: 'done', attempts: 1, checks: [{ outcome: 'pass' }] });
  expect(loop.output.citations).toEqual([
    { source: 'notes.md', line: 5, section: 'Backups', quote: 'Backups are rotated every Tuesday at dawn.' },
  ]);
  expect(home.git('log', '--format=%s', '-1')).toBe(`Done, unproven: ${QUESTION} (${id})`);
  expect(home.read('state/recent_changes.md')).toContain('every Tuesday');
  expect((await home.json('diff', id)).diff).toContain('"status": "done"');
  expect((await home.json('log', id)).map(({ type }) => type)).toEqual(['created', 'running', 'done']);
  expect((await home.json('status')).notices).toMatchObject([{ kind: 'outcome', loop: id }]);
  await home.expectSound();
});

test('idle cycles make no entry, notice or commit', async () => {
  const home = new Home({ policies: { executors: { code: { enabled: false } } } });
  await home.enqueue();
  await home.enqueue('fix the build');
  await home.enqueue(QUESTION, '--at', '+30d');
  await home.drain();
  const traces = () => [home.git('rev-parse', 'HEAD'), home.names('state/journal'), home.notices()];
  const before = traces();
  for (let cycle = 0; cycle < (FULL ? 1000 : 15); cycle++) {
    home.clockShiftMs += 3 * MINUTE;
    expect((await home.json('cycle')).idle).toBe(true);
  }
  expect(traces()).toEqual(before);
  await home.expectSound();
}, 600_000);

sampledTest('50 enqueues that race with cycles make 50 loops, each run once', async () => {
  const home = new Home();
  const cycles = [1, 2, 3].map(() => home.json('cycle', '--listen', '3'));
  const ids = await Promise.all(Array.from({ length: 50 }, () => home.enqueue()));
  await Promise.all(cycles);
  await home.drain();
  const loops = await home.json('list', '--all');
  expect(loops.map(({ id, status, attempts }) => [id, status, attempts]).sort()).toEqual(
    ids.map((id) => [id, 'done', 1]).sort(),
  );
  expect(home.rejected()).toEqual([]);
  await home.expectSound();
});

test('a key makes one loop, when raced and long after', async () => {
  const home = new Home();
  const ids = await Promise.all([1, 2, 3, 4].map(() => home.enqueue(QUESTION, '--key', 'nightly')));
  await home.drain();
  expect(await home.json('enqueue', 'other words', '--key', 'nightly')).toMatchObject({
    id: ids[0],
    repeated: true,
    title: QUESTION,
  });
  expect(new Set(ids).size).toBe(1);
  expect(await home.json('list', '--all')).toHaveLength(1);
});

describe('ranking', () => {
  test('goes by priority, due date and who waits', async () => {
    const home = new Home();
    const low = await home.enqueue(QUESTION, '--priority', 'low');
    const plain = await home.enqueue();
    const needed = await home.enqueue();
    await home.enqueue(QUESTION, '--after', needed);
    const due = await home.enqueue(QUESTION, '--due', '+1h');
    const high = await home.enqueue(QUESTION, '--priority', 'High');
    expect((await home.json('plan')).map(({ id }) => id)).toEqual([due, high, needed, plain, low]);
    expect((await home.json('cycle')).steps).toMatchObject([{ id: due }]);
  });

  test.each([
    [{}, 'low'],
    [{ age: 0 }, 'high'],
  ])('with weights %j, an old low loop against a new high one: %s goes first', async (ranking, winner) => {
    const home = new Home({ loops: { ranking } });
    const low = await home.enqueue(QUESTION, '--priority', 'low');
    home.clockShiftMs = 2 * DAY;
    const high = await home.enqueue(QUESTION, '--priority', 'high');
    expect((await home.json('cycle')).steps[0].id).toBe({ low, high }[winner]);
  });
});

describe('waiting', () => {
  test('for a time', async () => {
    const home = new Home();
    home.setClock('2030-05-01T10:00:00Z');
    const loop = await home.exits(3, 'run', QUESTION, '--at', '09:00');
    expect(loop).toMatchObject({ waiting_for: 'time', at: '2030-05-02T09:00:00.000Z' });
    home.setClock('2030-05-02T09:00:01Z');
    expect((await home.drain()).steps).toMatchObject([{ id: loop.id, status: 'done' }]);
  });

  test('behind a failed loop says so, and ends once that is retried', async () => {
    const home = new Home();
    const first = await home.enqueue('Who keeps the giraffes?');
    const second = await home.enqueue(QUESTION, '--after', first);
    await home.drain();
    expect(await home.show(second)).toMatchObject({
      waiting_for: 'dependency',
      why: `It comes after ${first}, which failed.`,
    });
    writeFiles(home.workspace, { 'zoo.txt': 'The night warden keeps the giraffes.' });
    await home.json('retry', first);
    expect((await home.drain()).steps.map(({ id, status }) => [id, status])).toEqual([
      [first, 'done'],
      [second, 'done'],
    ]);
    expect((await home.json('status')).counts).toMatchObject({ done: 2, failed: 0 });
    await home.expectSound();
  });

  test('between attempts doubles, and the next brief has the last failure', async () => {
    const home = new Home();
    const { id } = await home.exits(3, 'run', QUESTION, ...source('absent.md'));
    const later = async (ms) => {
      home.clockShiftMs += ms;
      await home.drain();
      return home.show(id);
    };
    expect(await later(0)).toMatchObject({ attempts: 1, waiting_for: 'retry' });
    expect((await later(MINUTE)).attempts).toBe(2);
    expect((await later(MINUTE)).attempts).toBe(2);
    expect(await later(MINUTE)).toMatchObject({ attempts: 3, status: 'failed' });
    expect(JSON.parse(home.read(`state/records/${id}/2.action.json`)).brief).toContain('absent.md does not exist');
    expect(home.alerts()).toHaveLength(1);
  });

  test('for set-up makes one alert, uses no attempt, and ends when the configuration changes', async () => {
    const home = new Home();
    home.drop('a.txt', QUESTION);
    home.drop('b.txt', QUESTION);
    await home.drain();
    const waiting = { waiting_for: 'setup', attempts: 0, hint: expect.stringContaining('default_workspace') };
    expect(await home.json('list')).toMatchObject([waiting, waiting]);
    expect(home.alerts()).toHaveLength(1);
    home.configure({ loops: { default_workspace: 'notes', workspaces: { notes: { path: home.workspace } } } });
    await home.drain();
    expect(await home.json('status')).toMatchObject({ counts: { done: 2 }, incidents: [] });
  });

  test('too long is reported once', async () => {
    const home = new Home({ loops: { stale_after: '1h' } });
    await home.json('pause');
    const { id, why } = await home.exits(3, 'run', QUESTION);
    expect(why).toBe('The home is paused.');
    for (const hours of [2, 5]) {
      home.clockShiftMs = hours * HOUR;
      await home.drain();
    }
    expect(home.alerts()).toEqual([expect.stringContaining(id)]);
    await home.json('resume');
    expect((await home.drain()).steps).toMatchObject([{ id, status: 'done' }]);
  });
});

describe('a lease', () => {
  async function held(home) {
    const gate = join(writeFiles(home.root, { 'slow.md': NOTES }), 'slow.md');
    const id = await home.enqueue(QUESTION, ...source(gate));
    const holder = home.start(['cycle'], { fault: { gate } });
    await until(() => existsSync(`${gate}.reached`));
    const finish = () => {
      writeFileSync(`${gate}.open`, '');
      return holder;
    };
    return { id, holder, finish };
  }

  test('stays with a slow holder, even after a sleep, and counts against concurrency', async () => {
    const home = new Home({ policies: { concurrency: 1 } });
    const { id, finish } = await held(home);
    await home.enqueue();
    home.clockShiftMs = DAY;
    expect((await home.drain()).idle).toBe(true);
    await finish();
    expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 1 });
  });

  test('is taken at once from a dead holder', async () => {
    const home = new Home();
    const { id, holder } = await held(home);
    holder.child.kill('SIGKILL');
    await holder;
    expect((await home.show(id)).why).toContain('has gone');
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 2 });
  });

  test.each([
    ['cancelled', (home, id) => home.json('cancel', id), 'cancelled'],
    ['reworded', (home, id) => home.edit(id, { text: 'When is lunch served?' }), 'open'],
  ])('on a loop that is %s meanwhile brings no result', async (_, change, status) => {
    const home = new Home();
    const { id, finish } = await held(home);
    await change(home, id);
    await finish();
    expect(await home.show(id)).toMatchObject({ status, output: null });
    await home.expectSound();
  });
});

test('a loop that kills every process that tries it fails with one alert, and others go on', async () => {
  const home = new Home();
  const poison = join(writeFiles(home.root, { 'poison.md': NOTES }), 'poison.md');
  const bad = await home.enqueue(QUESTION, '--priority', 'high', ...source(poison));
  const good = await home.enqueue();
  const signals = [];
  for (let run = 0; run < 5; run++)
    signals.push((await home.start(['cycle', '--until-idle'], { fault: { killOnOpen: poison } })).signal);
  expect(signals).toEqual(['SIGKILL', 'SIGKILL', 'SIGKILL', null, null]);
  expect(await home.show(bad)).toMatchObject({ status: 'failed', attempts: 3 });
  expect((await home.show(good)).status).toBe('done');
  expect(home.alerts()).toEqual([expect.stringContaining(bad)]);
});

test('routes fill in what a request leaves unsaid', async () => {
  const home = new Home({ loops: { routes: [{ match: '^deploy', executor: 'code', priority: 'high' }] } });
  expect(await home.json('enqueue', 'Deploy it', '--dry-run')).toMatchObject({
    id: null,
    executor: 'code',
    priority: 'high',
  });
  expect(
    await home.json('enqueue', 'deploy it', '--dry-run', '--priority', 'low', '--executor', 'research'),
  ).toMatchObject({ executor: 'research', priority: 'low' });
  expect(await home.json('list')).toEqual([]);
});

test('a follow-up is briefed with the earlier answer', async () => {
  const home = new Home();
  const first = await home.json('run', QUESTION);
  const { id } = await home.json('run', 'And lunch?', '--follow', first.id);
  expect(JSON.parse(home.read(`state/records/${id}/1.action.json`)).brief).toContain('every Tuesday');
});
