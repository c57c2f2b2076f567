import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, git, Home, NOTES, QUESTION, ROOT, writeFiles } from '../../support/home.js';
import { CLAIM, withModel } from '../../support/models.js';
import { codeHome, commitAll, FIX_NOTE } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';

const WATCH = { every: '1d', loop: { text: QUESTION }, on_change: { field: 'answer' } };

/** Another home, with the same configuration, workspace and clock, whose state/ is a git clone. */
function cloneOf(home) {
  const copy = new Home();
  cpSync(join(home.dir, 'config'), join(copy.dir, 'config'), { recursive: true });
  git(copy.root, 'clone', '-q', home.state, copy.state);
  copy.clockShiftMs = home.clockShiftMs;
  return copy;
}

test('a clone has the same counts, grades and spend, though no ledger is in git', async () => {
  const home = new Home();
  await withModel({ research: () => CLAIM }, { home, model: { price: { input: 3, output: 15 } } });
  await home.json('run', QUESTION, '--executor', 'research');
  const cancelled = await home.enqueue(QUESTION, '--at', '+1h');
  await home.json('cancel', cancelled);
  const figuresOf = async (each) => {
    const { counts, spent_today_usd } = await each.json('status');
    const { grades, total, budgets } = await each.json('cost');
    return { counts, spent_today_usd, grades, usd: total.usd, budgets };
  };
  const figures = await figuresOf(home);
  expect(figures.usd).toBeGreaterThan(0);
  expect(home.git('ls-files')).not.toMatch(/ledger|call-/);

  const copy = cloneOf(home);
  expect(await figuresOf(copy)).toEqual(figures);
  await copy.drain();
  await copy.expectSound();
});

test('a clone keeps the schedules that were made in words, those that were paused, and what a watch last saw', async () => {
  const home = new Home();
  const schedules = { watch: WATCH, idle: { every: '1d', loop: { text: 'When is lunch?' } } };
  home.configure({ loops: { default_workspace: home.workspace, schedules } });
  await home.json('run', 'every day at 9 remind me to water the plants');
  await home.json('schedule', 'pause', 'idle');
  const added = (await home.json('schedule')).find(({ name }) => !(name in schedules));
  await home.json('schedule', 'pause', added.name);
  for (const days of [1.1, 2.1]) {
    home.clockShiftMs = days * DAY;
    await home.drain();
  }

  const copy = cloneOf(home);
  await copy.json('resume');
  await copy.drain();
  const standingOf = async (each) => (await each.json('schedule')).map(({ name, paused }) => [name, paused]);
  expect(await standingOf(copy)).toEqual(await standingOf(home));
  writeFiles(home.workspace, { 'notes.md': NOTES.replace('Tuesday', 'Friday') });
  copy.clockShiftMs = 3.2 * DAY;
  await copy.drain();
  expect(copy.notices().map(({ text }) => text)).toContainEqual(expect.stringMatching(/^Changed.*Friday/s));
  expect(copy.rejected()).toEqual([]);
  await copy.expectSound();
});

test('a schedule that was put off in words is committed, and stays put off in a clone', async () => {
  const home = new Home();
  home.setClock('2030-05-13T08:00:00Z');
  await home.json('chat', 'every day at 22:00 remind me to take the pills');
  expect(home.git('log', '-1', '--format=%s')).toContain('runs every day at 22:00');
  await home.json('chat', 'pause the pills until Friday');
  expect(home.git('log', '-1', '--format=%s')).toContain('next runs at 2030-05-17 22:00');

  const copy = cloneOf(home);
  await copy.json('resume');
  expect(copy.git('log', '-1', '--format=%s')).toMatch(/^Resumed/);
  await copy.drain();
  expect(await copy.json('schedule')).toMatchObject([{ next: '2030-05-17T22:00:00.000Z' }]);
});

sampledTest('a clone’s watch whose last run failed still compares with what it last saw', async () => {
  const home = new Home();
  home.configure({ loops: { default_workspace: home.workspace, schedules: { watch: WATCH } } });
  for (const [days, notes] of [NOTES, NOTES, NOTES, '# Empty\n'].entries()) {
    writeFiles(home.workspace, { 'notes.md': notes });
    home.clockShiftMs = days * 1.1 * DAY;
    await home.drain();
  }
  expect(home.git('log', '-1', '--format=%s')).toMatch(/^Failed/);

  const copy = cloneOf(home);
  await copy.json('resume');
  await copy.drain();
  writeFiles(home.workspace, { 'notes.md': NOTES.replace('Tuesday', 'Friday') });
  copy.clockShiftMs += 1.1 * DAY;
  await copy.drain();
  expect(copy.notices().map(({ text }) => text)).toContainEqual(expect.stringMatching(/^Changed.*Friday/s));
});

sampledTest('a clone does not propose again a finding whose loop is done', async () => {
  const home = new Home();
  const probes = { asks: { kind: 'command', command: `echo '${QUESTION}'`, workspace: home.workspace } };
  git(home.workspace, 'init', '-q');
  commitAll(home.workspace);
  home.configure({ loops: { probes } });
  await home.json('probe');
  const [{ id }] = await home.json('list');
  await home.json('accept', id);
  await home.drain();

  const copy = cloneOf(home);
  await copy.json('resume');
  await copy.json('probe');
  expect(await copy.json('list', '--all')).toMatchObject([{ id, status: 'done' }]);
});

test('a clone’s damaged list of schedules is kept and named, and the rest is adopted', async () => {
  const home = new Home();
  const { id } = await home.json('run', QUESTION);
  const copy = cloneOf(home);
  copy.write('state/schedules.json', '<<<<<<< ours\n');
  await copy.drain();
  expect(copy.rejected().map(({ name }) => name)).toEqual([expect.stringContaining('schedules.json')]);
  expect((await copy.show(id)).status).toBe('done');
});

/** The home in format 1, with the history and the .gitignore that its release gave it, and one line of the owner's. */
function releasedHome() {
  const home = new Home();
  cpSync(join(ROOT, 'tests/fixtures/home-format-1'), home.dir, { recursive: true });
  home.write('state/.gitignore', '/inbox/\n/journal/\n/artifacts/\n/.work/\n/mine.txt\n');
  home.git('init', '-q', '--initial-branch=main');
  home.git('add', '--all');
  home.git('commit', '-qm', `As released\n\nJournal-Entry: ${home.names('state/journal').length}`);
  home.setClock('2030-01-02T00:00:00Z');
  return home;
}

test.each(['auto', 'manual'])(
  'upgrading with history: %s takes bookkeeping out of git, and off no disk',
  async (history) => {
    const home = releasedHome();
    home.write('config/policies.yaml', `${home.read('config/policies.yaml')}\nhistory: ${history}\n`);
    const ledgers = home.names('state/ledger');
    await home.json('pause');
    expect(home.git('ls-files')).not.toMatch(/ledger|sources|current|recent/);
    expect(home.names('state/ledger')).toEqual(ledgers);
    expect(home.read('state/.gitignore')).toContain('/mine.txt\n');
    const subjects = history === 'auto' ? ['Paused by', 'Migrated to format 2', 'As released'] : ['As released'];
    expect(home.git('log', '--format=%s').split('\n')).toEqual(subjects.map((start) => expect.stringMatching(start)));
  },
);

test('a clone of a home in format 1 is adopted with the ledger that it has', async () => {
  const home = releasedHome();
  const copy = cloneOf(home);
  const closedIn = ({ counts: { done, failed, cancelled } }) => ({ done, failed, cancelled });
  expect(closedIn(await copy.json('status'))).toEqual({ done: 2, failed: 1, cancelled: 1 });
  await copy.drain();
  await copy.expectSound();
});

async function homeWithCodeLoop() {
  const home = codeHome(FIX_NOTE);
  await home.fix();
  return home;
}

test.each([
  ['an upgraded home', releasedHome],
  ['a home with a code loop', homeWithCodeLoop],
])('a backup of %s restores its files byte for byte', async (_, createHome) => {
  const home = await createHome();
  const { file } = await home.json('backup', home.root);
  const restored = new Home();
  rmSync(restored.dir, { recursive: true, force: true });
  await restored.json('restore', file);
  expect((await restored.json('audit')).faults).toEqual([]);
});

test('a clone names the same loops as the latest', async () => {
  const home = new Home();
  for (const number of [1, 2, 3, 4, 5, 6, 7]) await home.enqueue(`${QUESTION} (${number})`);
  await home.drain();
  const latestOf = async (each) => (await each.json('status')).recent.map(({ id }) => id);
  const latest = await latestOf(home);
  expect(latest).toHaveLength(5);
  expect(await latestOf(cloneOf(home))).toEqual(latest);
});

sampledTest('a clone knows how many of a schedule’s runs have failed in a row', async () => {
  const home = new Home();
  home.configure({ loops: { default_workspace: home.workspace, schedules: { watch: WATCH } } });
  for (const [days, notes] of [NOTES, NOTES, '# Empty\n', '# Empty\n', '# Empty\n'].entries()) {
    writeFiles(home.workspace, { 'notes.md': notes });
    home.clockShiftMs = days * 1.1 * DAY;
    await home.drain();
  }
  const copy = cloneOf(home);
  await copy.json('status');
  const failuresIn = ({ state }) => JSON.parse(readFileSync(join(state, 'sources/schedule-watch.json'))).failures;
  expect([failuresIn(home), failuresIn(copy)]).toEqual([2, 2]);
});
