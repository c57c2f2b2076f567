import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openHome } from '../../scripts/library/index.ts';
import { addArchive, addLoose, closedLoop, recordTemplate } from '../support/closed-loops.js';
import { Home, QUESTION } from '../support/home.js';
import { opened } from '../support/open.js';
import { atEachWrite } from '../support/sampling.js';

test('list searches open and closed loops, and says what it left out', async () => {
  const home = new Home();
  const { id } = await home.json('run', QUESTION);
  const queued = await home.enqueue('When is lunch?');
  const template = await recordTemplate();
  const old = Array.from({ length: 60 }, (_, index) =>
    closedLoop(template, { name: `n${index}`, title: `Chore ${index}`, moved_at: '2020-01-06T08:00:00.000Z' }),
  );
  await addArchive((await opened(home)).runtime.store, old);
  const ids = async (...args) => (await home.json('list', ...args)).map((loop) => loop.id);

  expect(await ids()).toEqual([queued]);
  expect(existsSync(join(home.state, '.work/search'))).toBe(false);
  expect(await home.json('list', 'TUESDAY', 'dawn')).toMatchObject([{ id, workspace: home.workspace, cost_usd: 0 }]);
  const filters = ['--status', 'failed,done', '--status', 'queued', '--workspace', '.', '--executor', 'research'];
  expect(await ids(...filters, '--since', 'yesterday', '--until', 'tomorrow')).toEqual([id, queued]);
  expect(await ids('chore')).toHaveLength(60);

  const cut = await home.loop('list', 'chore');
  expect(cut.stdout.trim().split('\n')).toHaveLength(1 + 50);
  expect(cut.stdout).toMatch(/2020-01-06 08:00 +done, unproven +maker +Chore 59\n$/);
  expect(cut.stderr).toBe('10 earlier loops are not shown. `--limit 60` lists them all.\n');
  expect(await home.loop('list', 'chore', '--until', '2020-01-05')).toMatchObject({
    code: 0,
    stdout: 'No loop matches until 2020-01-05 23:59.\n',
  });
  expect((await home.error(2, 'list', '--grade', 'best')).hint).toContain('confirmed, tested, reviewed, unproven');
  expect((await home.error(2, 'list', '--status', '')).message).toBe('--status is empty.');
  expect((await openHome(home.dir)).list({ text: 'chore', limit: 1 })).toMatchObject([{ title: 'Chore 59' }]);
});

test('a search is right after one was killed at any write of its cache, or found the disk full', async () => {
  const home = new Home();
  const template = await recordTemplate();
  const { store } = (await opened(home)).runtime;
  await addArchive(store, [closedLoop(template, { name: 'packed', title: 'Old chore' })]);
  await addLoose(store, [closedLoop(template, { name: 'loose', title: 'New chore' })]);
  const args = ['list', 'chore'];
  const reset = () => rmSync(join(home.state, '.work/search'), { recursive: true, force: true });
  for (const action of ['SIGKILL', 'full']) {
    await atEachWrite(home, args, { action, size: 2, reset }, async (run) => {
      const { stdout } = await run();
      if (action === 'full') expect(stdout).toMatch(/Old chore\n.*New chore/);
      expect(await home.json(...args)).toMatchObject([{ title: 'Old chore' }, { title: 'New chore' }]);
    });
  }
});

test('schedule list gives times in words, and calls a schedule that has ended finished, even if it was paused', async () => {
  const loop = { text: QUESTION };
  const schedules = {
    digest: { cron: '0 8 * * 1-5', loop },
    over: { cron: '0 9 * * *', ends: '2020-01-31T23:59:00.000Z', timezone: 'UTC', loop },
  };
  const home = new Home({ loops: { schedules }, policies: { timezone: 'Europe/Berlin' } });
  await home.json('schedule', 'pause', 'over');
  const { stdout } = await home.loop('schedule', 'list');
  expect(stdout).toMatch(/digest +every weekday at 08:00 +next \S+ 08:00/);
  expect(stdout).toMatch(/over +every day at 09:00 \(UTC\), until Friday 31 January 2020 +finished/);
});
