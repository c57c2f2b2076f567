import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, FULL, HOUR, Home, QUESTION, until } from '../support/home.js';
import { opened } from '../support/open.js';
import { sampledTest } from '../support/sampling.js';
import { homeWithBot, TEAM } from '../support/telegram.js';

const AUTO = { recipients: { team: { chat_id: TEAM, approval: 'auto' } } };
const sh = (line, ...args) => execFileSync('sh', ['-c', line, 'sh', ...args]);

/** Each takes a backup now, and returns the function that puts it back. */
const WAYS = {
  tar(home) {
    sh('tar -C "$1" -cf "$2/home.tar" .', home.dir, home.root);
    return () => sh('rm -rf "$1" && mkdir "$1" && tar -C "$1" -xf "$2/home.tar"', home.dir, home.root);
  },
  'cp and mv'(home) {
    sh('cp -a "$1" "$1.copy"', home.dir);
    return () => sh('rm -rf "$1" && mv "$1.copy" "$1"', home.dir);
  },
  /** As rsync does, it leaves alone every folder and file that the backup also has. */
  'syncing in place'(home) {
    sh('cp -a "$1" "$1.copy"', home.dir);
    const removeNewer = 'cd "$1" && find . -depth | while read -r p; do [ -e "$1.copy/$p" ] || rm -rf "$p"; done';
    return () => sh(`${removeNewer} && cp -af "$1.copy/." "$1"`, home.dir);
  },
};

test.each(Object.keys(WAYS))('a home restored by %s repeats no send, and other work goes on', async (way) => {
  const { home, bot } = await homeWithBot();
  const { id } = await home.exits(3, 'run', 'tell team: pay the invoice');
  await home.json('approve', id);
  const question = await home.enqueue();
  const putBack = WAYS[way](home);
  await home.drain();
  putBack();
  expect((await home.drain()).steps).toMatchObject([{ id: question, status: 'done' }]);
  expect((await home.json('resolve', id, '--happened')).status).toBe('done');
  expect(bot.texts(TEAM)).toEqual(['pay the invoice']);
  expect(bot.texts().filter((text) => text.includes('restored or copied'))).toEqual([expect.stringContaining(id)]);
  await home.expectSound();
});

sampledTest(
  'so is work that had not begun at the backup; what could not have begun, or comes later, is not held',
  async () => {
    const daily = { every: '1d', loop: { text: 'tell team: scheduled' } };
    const { home, bot } = await homeWithBot({ policies: AUTO, loops: { schedules: { daily } } });
    await home.drain();
    await home.enqueue('tell team: queued');
    await home.enqueue('tell team: next week', '--at', '+7d');
    home.drop('dropped.txt', 'tell team: dropped');
    home.drop('flow.json', JSON.stringify({ steps: [{ id: 'a', text: 'tell team: step' }] }));
    const putBack = WAYS.tar(home);
    home.clockShiftMs = DAY + HOUR;
    await home.drain();
    expect(bot.texts(TEAM).sort()).toEqual(['dropped', 'queued', 'scheduled', 'step']);

    putBack();
    bot.sent.length = 0;
    await home.enqueue('tell team: new');
    await home.drain();
    const uncertain = (await home.json('list')).filter(({ status }) => status === 'uncertain');
    expect([uncertain.length, bot.texts(TEAM)]).toEqual([4, ['new']]);
    await home.json('resolve', uncertain.find(({ text }) => text.endsWith('queued')).id, '--again');
    home.clockShiftMs = 8 * DAY;
    await home.drain();
    expect(bot.texts(TEAM).sort()).toEqual(['new', 'next week', 'queued']);
  },
);

test('a backup that is unpacked over the home repeats no dropped send', async () => {
  const { home, bot } = await homeWithBot({ policies: AUTO });
  await home.drain();
  home.drop('dropped.txt', 'tell team: dropped');
  sh('tar -C "$1" -cf "$2/home.tar" .', home.dir, home.root);
  await home.drain();
  sh('tar -C "$1" -xf "$2/home.tar"', home.dir, home.root);
  await home.drain();
  expect([await home.json('list'), bot.texts(TEAM)]).toMatchObject([[{ status: 'uncertain' }], ['dropped']]);
  await home.expectSound();
});

test('a loop that was closed in the backup may have been retried in the original', async () => {
  const { home, bot } = await homeWithBot({ policies: AUTO });
  const { id } = await home.exits(3, 'run', 'tell team: hello', '--at', '+1h');
  await home.json('cancel', id);
  WAYS.tar(home)();
  home.clockShiftMs = 2 * HOUR;
  await home.json('retry', id);
  await home.drain();
  expect([(await home.show(id)).status, bot.texts(TEAM)]).toEqual(['uncertain', []]);
});

test.each([
  ['--happened', { status: 'done' }],
  ['--again', { waiting_for: 'approval' }],
])('a review that was only asked for may have been given in the original: %s', async (word, expected) => {
  const { home, bot } = await homeWithBot({ policies: { rules: [{ when: { recipient: 'team' }, then: 'review' }] } });
  const { id } = await home.exits(3, 'run', 'tell team: hello');
  WAYS['cp and mv'](home)();
  await home.json('resolve', id, word);
  await home.drain();
  expect(await home.show(id)).toMatchObject(expected);
  expect(bot.texts(TEAM)).toEqual([]);
  await home.expectSound();
});

test('a home that is renamed, or whose permissions change, is the same home', async () => {
  const { home, bot } = await homeWithBot();
  const { id } = await home.exits(3, 'run', 'tell team: hello');
  await home.json('approve', id);
  renameSync(home.dir, `${home.dir}.moved`);
  sh('chmod -R go-rwx "$1"', `${home.dir}.moved`);
  home.env.LOOP_HOME = `${home.dir}.moved`;
  expect(await home.drain()).toMatchObject({ steps: [{ id, status: 'done' }], warnings: [] });
  expect(bot.texts(TEAM)).toEqual(['hello']);
});

test('a hint that is ahead of the journal is discarded, and shows that the journal was rolled back', async () => {
  const { home, bot } = await homeWithBot();
  const { id } = await home.exits(3, 'run', 'tell team: hello');
  await home.json('approve', id);
  const entries = home.names('state/journal');
  await home.drain();
  for (const name of home.names('state/journal'))
    if (!entries.includes(name)) rmSync(join(home.state, 'journal', name));
  await home.drain();
  expect([(await home.show(id)).status, bot.texts(TEAM)]).toEqual(['uncertain', ['hello']]);
  await home.expectSound();
});

test.each([
  ['is shorter', 0],
  ['has grown as long again', 1],
  ['has grown longer', 3],
])('a process whose journal is replaced by one that %s writes nothing', async (_, entries) => {
  const home = new Home();
  const { store } = (await opened(home)).runtime;
  const note = (target, says) => target.transact((tx) => tx.log('note', null, says));
  cpSync(home.state, `${home.state}.copy`, { recursive: true });
  await note(store, 'lost');
  rmSync(home.state, { recursive: true });
  renameSync(`${home.state}.copy`, home.state);
  const restored = new store.constructor(home.state);
  for (let index = 0; index < entries; index++) await note(restored, 'kept');
  await expect(note(store, 'late')).rejects.toMatchObject({ code: 'journal_replaced' });
  expect(restored.refresh().journal.highest()).toBe(1 + entries);
});

describe('backup and restore', () => {
  sampledTest('keep everything, with its secrets private, and keep what they replace', async () => {
    const { home, bot } = await homeWithBot();
    const done = await home.json('run', QUESTION);
    const { id } = await home.exits(3, 'run', 'tell team: hello');
    await home.json('approve', id);
    await home.json('remember', 'Staging is on port 8443');
    const links = { 'prompts/absolute': home.workspace, 'prompts/relative': '../../work' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(home.dir, name));
    const { file } = await home.json('backup', home.root);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect((await home.error(2, 'backup', file)).code).toBe('exists');
    await home.drain();

    expect((await home.error(2, 'restore', file)).code).toBe('home_exists');
    const { uncertain, replaced } = await home.json('restore', file, '--replace');
    await home.drain();
    expect([uncertain, bot.texts(TEAM)]).toEqual([[id], ['hello']]);
    expect(existsSync(join(replaced, 'state/records', id, 'loop.json'))).toBe(true);
    expect(await home.show(done.id)).toEqual(done);
    for (const [name, target] of Object.entries(links)) expect(readlinkSync(join(home.dir, name))).toBe(target);
    expect(home.git('log', '--format=%s')).toContain(done.id);
    expect([await home.json('remember'), home.rejected()]).toMatchObject([[{ pinned: false }], []]);
    expect(statSync(join(home.dir, 'secrets/signing.key')).mode & 0o777).toBe(0o600);
    await home.expectSound();

    writeFileSync(file, readFileSync(file).subarray(0, -300));
    const names = home.names('.');
    expect((await home.error(1, 'restore', file, '--replace')).code).toBe('bad_backup');
    expect(home.names('.')).toEqual(names);
  });

  test('refuse a home that is not there, a file in state/, and a folder with other files in the way', async () => {
    const home = new Home();
    expect((await home.error(2, 'backup', home.root)).message).toContain('no home');
    await home.json('init');
    expect((await home.error(2, 'backup', join(home.state, 'inbox'))).message).toContain('secrets');
    const { file } = await home.json('backup', home.root);
    const project = new Home();
    project.write('config/app.conf', 'mine');
    expect((await project.error(2, 'restore', file)).message).toContain('already has config');
    expect(project.names('.')).toEqual(['config']);
  });

  test.runIf(FULL)('are consistent while cycles run: each request is there once', async () => {
    const home = new Home({ loops: { default_workspace: '../work' } });
    await home.json('init');
    for (let index = 0; index < 150; index++) home.drop(`${index}.txt`, QUESTION);
    const cycles = home.start(['cycle', '--until-idle']);
    await until(() => home.names('state/records').length > 20);
    const { file } = await home.json('backup', home.root);
    expect((await cycles).code).toBe(0);

    const copy = new Home();
    await copy.json('restore', file);
    await copy.drain();
    expect((await copy.json('list', '--all')).map(({ status }) => status)).toEqual(Array(150).fill('done'));
    expect(copy.rejected()).toEqual([]);
    await copy.expectSound();
  });
});
