import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { describe, expect, test } from 'vitest';
import { CLI, FULL, filesIn, git, Home, QUESTION, writeFiles } from '../../support/home.js';
import { atEachWrite, sampledTest } from '../../support/sampling.js';
import { variantOf } from '../../support/variant.js';

async function withWaitingLoop(config) {
  const home = new Home(config);
  const { id } = await home.exits(3, 'run', QUESTION, '--at', '+9h');
  return { home, id, file: `state/loops/${id}.json` };
}

const snapshot = (folder) => filesIn(folder).map((file) => [file, readFileSync(file, 'latin1')]);

test.each([
  ['truncated', (text) => text.slice(0, 200)],
  ['emptied', () => ''],
  ['left with merge markers', (text) => `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> other\n`],
  ['given a bad field', (text) => text.replace('{', '{ "priority": "urgent",')],
  ['marked done by hand', (text) => text.replace('"waiting"', '"done"')],
])('a loop file that is %s is kept, named and put back, and others go on', async (_, damage) => {
  const { home, id, file } = await withWaitingLoop();
  const good = home.read(file);
  home.write(file, damage(good));
  expect((await home.exits(1, 'audit')).faults).toMatchObject([{ path: file }]);
  const other = await home.enqueue();

  const { steps, warnings } = await home.drain();
  expect(steps).toMatchObject([{ id: other, status: 'done' }]);
  expect([...warnings, ...home.alerts()]).toEqual([expect.stringContaining(file), expect.stringContaining(id)]);
  expect(home.read(file)).toBe(good);
  expect(home.rejected().map(({ path }) => readFileSync(path, 'utf8'))).toEqual([damage(good)]);
  await home.expectSound();
});

test('every other kind of file is put back too', async () => {
  const home = new Home();
  const { id } = await home.json('run', QUESTION);
  const files = [
    'control.json',
    'current.json',
    `ledger/${home.names('state/ledger')[0]}`,
    `records/${id}/1.verdict.json`,
  ];
  const good = files.map((file) => home.read(`state/${file}`));
  for (const file of files) home.write(`state/${file}`, '{"half');
  await home.drain();
  expect(files.map((file) => home.read(`state/${file}`))).toEqual(good);
  expect(home.rejected()).toHaveLength(files.length);
  await home.expectSound();
});

describe('an edit by hand', () => {
  test('of priority, timing and text is taken in and recorded', async () => {
    const { home, id } = await withWaitingLoop();
    home.edit(id, { priority: 'High', at: null, due: '2031-01-01', text: 'When is lunch served?' });
    await home.drain();
    expect(await home.show(id)).toMatchObject({
      status: 'done',
      priority: 'high',
      due: '2031-01-01T00:00:00.000Z',
      summary: expect.stringContaining('at noon'),
    });
    expect((await home.json('log', id)).filter(({ type }) => type === 'edited')).toHaveLength(4);
    expect(home.rejected()).toEqual([]);
  });

  test('can cancel', async () => {
    const { home, id } = await withWaitingLoop();
    home.edit(id, { status: 'cancelled' });
    await home.drain();
    expect((await home.show(id)).status).toBe('cancelled');
    await home.expectSound();
  });

  test('from a stale editor undoes nothing', async () => {
    const { home, id, file } = await withWaitingLoop();
    const stale = home.read(file);
    home.edit(id, { priority: 'high' });
    await home.drain();
    home.write(file, stale.replace('{', '{ "due": "2031-01-01",'));
    await home.drain();
    expect(await home.show(id)).toMatchObject({ priority: 'high', due: '2031-01-01T00:00:00.000Z' });
  });
});

describe('git', () => {
  test.each([[['reset', '--hard', 'HEAD~1']], [['revert', '--no-edit', 'HEAD']], [['clean', '-fdx']]])(
    '%j undoes nothing',
    async (command) => {
      const { home, id } = await withWaitingLoop();
      home.edit(id, { at: null });
      await home.drain();
      home.git(...command);
      expect((await home.drain()).idle).toBe(true);
      expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 1 });
      expect(home.names(`state/records/${id}`)).toHaveLength(4);
      expect(home.names('state/loops')).toEqual([]);
      expect(home.git('status', '--porcelain')).toBe('');
    },
  );

  test('being absent or locked holds nothing up, and history catches up', async () => {
    const home = new Home();
    expect((await home.start(['run', QUESTION], { env: { PATH: '/nowhere' } })).code).toBe(0);
    expect((await home.json('status')).warnings).toEqual([expect.stringContaining('git is not on PATH')]);
    await home.drain();
    home.write('state/.git/index.lock', '');
    const { id } = await home.json('run', QUESTION);
    rmSync(join(home.state, '.git/index.lock'));
    await home.drain();
    expect(home.git('log', '-1', '--format=%s')).toContain(id);
    expect((await home.json('status')).warnings).toEqual([]);
  });

  test('around the home, or named by the environment, is left alone', async () => {
    const home = new Home();
    git(home.root, 'init', '-q');
    home.env.GIT_DIR = join(home.root, '.git');
    await home.json('run', QUESTION);
    expect(git(home.root, 'rev-list', '--all')).toBe('');
    await home.expectSound();
  });

  test('is the owner’s to commit with history: manual', async () => {
    const home = new Home({ policies: { history: 'manual' } });
    await home.json('run', QUESTION);
    expect(home.git('rev-list', '--all')).toBe('');
    expect((await home.json('diff')).diff).toContain('every Tuesday');
    expect(home.git('diff', '--cached')).toBe('');
  });
});

test('audit finds a changed journal entry and changed evidence', async () => {
  const home = new Home();
  const { evidence } = await home.json('run', QUESTION);
  writeFileSync(evidence[0].path, 'other');
  expect((await home.exits(1, 'audit')).faults).toMatchObject([{ code: 'bad_evidence' }]);
  const entry = 'state/journal/000000002.json';
  home.write(entry, home.read(entry).replace('normal', 'high'));
  expect((await home.exits(1, 'audit')).faults).toMatchObject([{ code: 'journal_damaged', path: entry }]);
});

test.for([
  ['the machine has restarted', (home) => home.reboot()],
  ['the catalog was lost', (home) => home.write('state/.work/catalog.json', '')],
])('an idle cycle puts back empty records once %s, though another command came first', async ([, happen]) => {
  const home = new Home();
  const { id } = await home.json('run', QUESTION);
  const path = `state/records/${id}/loop.json`;
  const whole = home.read(path);
  home.write(path, '');
  happen(home);
  await home.json('status');
  await home.json('cycle');
  expect(home.read(path)).toBe(whole);
  await home.expectSound();
});

test('lost or torn indexes are rebuilt', async () => {
  const home = new Home();
  const { id } = await home.json('run', QUESTION);
  for (const file of filesIn(join(home.state, '.work/index'))) writeFileSync(file, '');
  expect((await home.show(id)).status).toBe('done');
  for (const file of filesIn(join(home.state, '.work'))) writeFileSync(file, '{"to');
  await home.drain();
  expect((await home.show(id)).status).toBe('done');
  await home.expectSound();
});

test('a write that the kernel cuts short leaves the old state', async () => {
  const home = new Home();
  await home.json('init');
  const line = `ulimit -f 8; "$0" "$1" enqueue "${'words '.repeat(5000)}" --json || true`;
  const printed = execFileSync('sh', ['-c', line, process.execPath, CLI], { env: home.env });
  expect(JSON.parse(printed).error.code).toBe('disk_full');
  expect(await home.json('list')).toEqual([]);
});

test('a clone of state/ is adopted paused, with everything in it', async () => {
  const { home, id } = await withWaitingLoop();
  const done = await home.json('run', QUESTION, '--key', 'once');
  const copy = new Home();
  git(copy.root, 'clone', '-q', home.state, copy.state);
  await atEachWrite(copy, ['status'], { size: 3 }, async (run) => {
    await run();
    expect(await copy.json('status')).toMatchObject({
      paused: true,
      counts: { done: 1, waiting: 1 },
      incidents: [{ code: 'adopted' }],
    });
    expect((await copy.show(done.id)).output).toEqual(done.output);
  });
  expect(await copy.enqueue('again', '--key', 'once')).toBe(done.id);
  copy.edit(id, { at: null });
  await copy.json('resume');
  expect((await copy.drain()).steps).toMatchObject([{ id, status: 'done' }]);
  expect(copy.rejected()).toEqual([]);
  await copy.expectSound();
}, 600_000);

sampledTest('old records are packed, and can still be shown, listed and retried', async () => {
  const home = new Home();
  const keptLoose = FULL ? 1000 : 10;
  if (!FULL)
    home.cli = await variantOf(/store\/packing\.ts$/, (source) => source.replace('work: 1000', `work: ${keptLoose}`));
  const first = await home.exits(1, 'run', 'Who keeps the giraffes?');
  for (let index = 0; index < keptLoose + 100; index++)
    home.drop(`${index}.json`, JSON.stringify({ text: QUESTION, workspace: home.workspace }));
  await home.drain();
  expect(home.names('state/records')).toHaveLength(keptLoose + 2);
  expect(await home.show(first.id)).toMatchObject({ status: 'failed', record: expect.stringContaining('archive') });
  expect(await home.json('list', '--all')).toHaveLength(keptLoose + 101);
  writeFiles(home.workspace, { 'zoo.txt': 'The night warden keeps the giraffes.' });
  await home.json('retry', first.id);
  expect((await home.drain()).steps).toMatchObject([{ id: first.id, status: 'done' }]);
  await home.expectSound();
});

describe('a newer format', () => {
  const MIGRATION = "MIGRATIONS.push((path, doc) => (doc.title ? { ...doc, title: 'v2 ' + doc.title } : doc));";

  sampledTest(
    'is reached by a migration that survives kills, and is then refused untouched by the older release',
    async () => {
      const { home, file } = await withWaitingLoop();
      const { id } = await home.json('run', QUESTION);
      home.cli = await variantOf(/migrations\.ts$/, (source) => source + MIGRATION);
      await atEachWrite(home, ['status'], { size: 4 }, async (run) => {
        await run();
        await home.drain();
        for (const path of [file, `state/records/${id}/loop.json`])
          expect(JSON.parse(home.read(path)).title).toBe(`v2 ${QUESTION}`);
        await home.expectSound();
      });

      home.cli = CLI;
      const before = snapshot(home.dir);
      for (const command of [['cycle'], ['enqueue', 'x'], ['init'], ['status']])
        expect((await home.error(2, ...command)).code).toBe('newer_format');
      expect(snapshot(home.dir)).toEqual(before);
      expect(existsSync(join(home.state, 'rejected'))).toBe(false);
    },
    600_000,
  );
});
