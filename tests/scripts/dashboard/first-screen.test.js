/** What the first screen tells of the present and of a period. */

import { expect, test } from 'vitest';
import { pause } from '../../../agents/api/acting.ts';
import { openIncident } from '../../../agents/loops/notices.ts';
import { writeProgress } from '../../../agents/store/progress.ts';
import { NARROW, openDashboard, overflows, screenshots } from '../../support/dashboard.js';
import { DAY, FULL, QUESTION, writeFiles } from '../../support/home.js';
import { executorNamed } from '../../support/open.js';
import { checklistOf, partsHome } from '../../support/parts.js';
import { sampledTest } from '../../support/sampling.js';
import { sendingHome } from '../../support/sending.js';
import { TestClock } from '../../support/stage-by-stage.js';
import { homeWithBot, OWNER } from '../../support/telegram.js';

const regionOf = (page, name) => page.getByRole('region', { name, exact: true });
const figureOf = (page, name) => page.getByRole('list', { name: 'Summary' }).getByRole('link', { name, exact: true });

sampledTest('with 35 loops waiting it says 35, and lists the running loop until that is killed', async () => {
  const home = await sendingHome();
  await home.ask(...Array.from({ length: 35 }, (_, index) => `Message ${index}`));
  const id = await home.add({ text: 'Long job', executor: 'maker' });
  await home.plan();
  writeProgress(home.store, id, 'Running the tests');
  const { page, api } = await openDashboard(home.files, { viewport: NARROW });
  await figureOf(page, '35 for you').waitFor();
  expect((await api('overview')).json.needs).toHaveLength(35);
  const row = regionOf(page, 'Under way').getByRole('listitem');
  expect(await row.innerText()).toMatch(/^running.*Long job\nRunning the tests/s);

  await home.killHolderOf(id);
  await figureOf(page, '1 interrupted').waitFor();
  expect(await row.innerText()).toMatch(/^interrupted.*The next loop cycle recovers it/s);
  expect(await figureOf(page, '1 running').count()).toBe(0);
  expect(await page.getByRole('link', { name: '35 approvals' }).getAttribute('href')).toBe('#/needs?need=approval');
  await page.getByRole('link', { name: 'And 32 more' }).click();
  await page.getByRole('article').nth(34).waitFor();

  await page.getByRole('link', { name: 'Conversation' }).click();
  await page.getByLabel('Your message').fill('approve');
  await page.keyboard.press('Enter');
  const reply = page.getByRole('log').getByText('Waiting for you: 35 approvals');
  expect(await reply.innerText()).toContain('“Needs you” on the Overview');
  await screenshots(page, 'approve-in-words');
});

test('it counts a period in the owner’s zone, keeps it in the address, and links each figure to what it counts', async () => {
  const execute = async () => ({
    kind: 'failed',
    code: 'no',
    message: 'It broke.',
    hint: 'Mend it.',
    retryable: false,
  });
  const verify = async () => [{ name: 'tests', outcome: 'pass', detail: 'Green.', earns: 'tested' }];
  const executors = [executorNamed('breaker', { execute }), executorNamed('prover', { verify })];
  const clock = new TestClock('2024-03-01T20:00:00Z');
  const home = await sendingHome({ policies: { timezone: 'Asia/Tokyo' } }, { clock, executors });
  for (const requests of [
    { Early: 'maker' },
    { Proved: 'prover', Made: 'maker', Broken: 'breaker' },
    { Late: 'maker' },
  ]) {
    for (const [text, executor] of Object.entries(requests)) {
      const id = await home.add({ text, executor });
      if (executor === 'prover') await home.settle(await home.reserve(id, 'coder'), 0.25);
    }
    await home.drain();
    home.pass(DAY);
  }
  const { page } = await openDashboard(home.files, { viewport: NARROW, timezoneId: 'America/New_York' });
  await figureOf(page, '0 done').waitFor();
  await page.getByRole('button', { name: 'Other' }).click();
  await page.getByLabel('From').fill('whenever');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText('"whenever" is not a time').waitFor();
  expect(await figureOf(page, '0 done').count()).toBe(0);
  await page.getByLabel('From').fill('2024-03-03');
  await page.getByLabel('To', { exact: true }).fill('2024-03-03');
  await page.keyboard.press('Enter');
  await page.reload();

  for (const name of ['2 done', '1 tested', '1 unproven', '1 failed']) await figureOf(page, name).waitFor();
  expect(await regionOf(page, 'Failed').innerText()).toMatch(/Broken\nIt broke.*Mend it/s);
  expect(await regionOf(page, 'Failed').locator('time').innerText()).toBe('Mar 3 2024 05:00');
  expect(await overflows(page)).toBe(false);
  await figureOf(page, '1 tested').click();
  await page.getByRole('heading', { name: 'All loops' }).waitFor();
  await page.getByRole('link', { name: 'Proved' }).waitFor();
  expect(await page.locator('main a[href^="#/loop/"]').allInnerTexts()).toEqual(['Proved']);
  await page.goBack();
  await figureOf(page, '$0.25 spent').click();
  for (const [table, name] of Object.entries({ day: '2024-03-03', loop: 'Proved', model: 'large', agent: 'coder' })) {
    await regionOf(page, `By ${table}`)
      .getByRole('row', { name: `${name} 1 $0.25` })
      .waitFor();
  }
  expect(await overflows(page)).toBe(false);
});

test('an incident is shown with its hint, and a pause and a proposed fact with the way to settle them', async () => {
  const home = await sendingHome();
  const incident = { code: 'schedule', subject: 'digest', message: 'It cannot run.', hint: 'Correct `loops.yaml`.' };
  await home.store.transact((tx) => openIncident(tx, incident));
  await pause(home.runtime, true);
  const source = 'learned_from: elsewhere\nkind: note\ndate: 2020-01-06T08:00:00Z';
  home.files.write('state/memory/proposed/disk.md', `---\n${source}\n---\nBackups go to the second disk.\n`);
  const { page } = await openDashboard(home.files);
  await figureOf(page, '2 for you').waitFor();
  expect(await regionOf(page, 'Needs you').innerText()).toMatch(/paused.*It cannot run. Correct loops.yaml./s);
  await screenshots(page, 'troubles');
  await page.getByRole('button', { name: 'Resume' }).press('Enter');
  await figureOf(page, '1 for you').waitFor();
  expect(home.store.refresh().control().paused).toBe(false);
  await page.getByRole('link', { name: '1 proposed fact' }).click();
  await page.getByText('Backups go to the second disk.').waitFor();
});

sampledTest('what a watch saw change is shown, even once it has been delivered', async () => {
  const job = { every: '1d', loop: { text: QUESTION }, on_change: { field: 'citations.0.quote' } };
  const { home, bot } = await homeWithBot({ loops: { default_workspace: '../work', schedules: { job } } });
  for (const day of ['Tuesday', 'Friday']) {
    writeFiles(home.workspace, { 'notes.md': `Backups are rotated on ${day}.` });
    await home.json('schedule', 'run', 'job');
    await home.drain();
  }
  expect(bot.texts(OWNER).at(-1)).toContain('Changed');
  const { page } = await openDashboard(home);
  const notice = regionOf(page, 'Notices').getByRole('listitem');
  expect(await notice.innerText()).toMatch(/Changed.*Before:\n.*Tuesday.*After:\n.*Friday/s);
});

test.runIf(FULL)('a backlog that needs review is a short row, which counts its failed item', async () => {
  const home = partsHome('[ "$n" = 3 ] && exit 1', { workspace: { land: 'merge', target: 'main' } });
  await home.enqueueBacklog(checklistOf(1, 2, 3));
  await home.drain();
  const { page } = await openDashboard(home, { viewport: NARROW });
  const row = page.getByRole('article');
  expect(await row.innerText()).toMatch(/2 items \w+.*1\sfailed/);
  await screenshots(page, 'backlog');
  expect((await row.boundingBox()).height).toBeLessThan(130);
});
