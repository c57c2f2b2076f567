import { expect, test } from 'vitest';
import { openDashboard, screenshots, startDashboard } from '../../support/dashboard.js';
import { Home, QUESTION, until } from '../../support/home.js';
import { sampledTest } from '../../support/sampling.js';
import { verdictHome } from '../../support/verdicts.js';

const BERLIN = { timezone: 'Europe/Berlin' };

async function send(page, text) {
  await page.getByRole('textbox').fill(text);
  await page.keyboard.press('Enter');
}

const isFocused = (locator) => locator.evaluate((element) => element.contains(document.activeElement));

test('the conversation answers, asks back, outlasts a reload, and says what is not stored', async () => {
  const home = new Home({ policies: BERLIN });
  await home.json('chat', 'remind me in 3 days at 9 to water the fern');
  const { page, api, stop } = await openDashboard(home);
  await page.getByRole('link', { name: 'Conversation' }).click();
  const log = page.getByRole('log');
  await page.getByRole('textbox').fill(QUESTION);
  await page.getByRole('button', { name: 'Send' }).dblclick();
  await log.getByText('every Tuesday at dawn').waitFor();
  await send(page, 'remind me to call <b>Ann</b>');
  await log.getByText(/When/).waitFor();
  await expect.poll(() => page.getByRole('textbox').inputValue(), { timeout: 60_000 }).toBe('');
  await send(page, 'in 2 days at 5pm');
  await log.getByText(/at 17:00.*call <b>Ann<\/b>/s).waitFor();
  expect(await isFocused(page.getByRole('textbox'))).toBe(true);
  const { exchanges } = (await api('conversation')).json;
  expect(exchanges.map(({ said }) => said)).toEqual([QUESTION, 'remind me to call <b>Ann</b>', 'in 2 days at 5pm']);
  expect((await home.show(exchanges[0].loops[0].id)).origin).toEqual({ source: 'dashboard', name: 'chat' });

  await page.reload();
  await log.getByText('every Tuesday at dawn').waitFor();
  expect(await log.textContent()).toContain('Their words are not stored');
  await screenshots(page, 'conversation');
  await page.getByRole('link', { name: 'Terminal' }).click();
  await log.getByRole('link', { name: /water the fern/ }).waitFor();
  expect(await page.getByRole('textbox').count()).toBe(0);
  expect((await api('conversation', { text: ' ' })).json.error.message).toBe('The message is empty.');

  await stop();
  const restarted = await openDashboard(home, { hash: '#/conversation' });
  await restarted.page.getByRole('log').getByRole('link', { name: /Ann/ }).waitFor();
  await screenshots(restarted.page, 'conversation-stored');
});

sampledTest(
  'the conversation goes on while an agent works, and stopping the dashboard leaves the work open',
  async () => {
    const home = verdictHome('sleep 600');
    const { api, stop } = await startDashboard(home);
    const exchanges = async () => (await api('conversation')).json.exchanges;
    async function startWork(text) {
      const { number } = (await api('conversation', { text })).json;
      await until(async () => (await exchanges())[number - 1].loops[0]?.status === 'running');
      return (await exchanges())[number - 1].loops[0].id;
    }

    const first = await startWork('fix the bug in src/sum.js');
    await api('conversation', { text: `/cancel ${first}` });
    await until(async () => (await exchanges()).every(({ is_working }) => !is_working));
    expect(await exchanges()).toMatchObject([
      { loops: [{ status: 'cancelled' }] },
      { replies: [expect.stringMatching(/Cancelled/)] },
    ]);
    const second = await startWork('add a function to src/sum.js');
    expect((await stop()).code).toBe(0);
    expect((await home.show(second)).status).toBe('open');
  },
);

test('schedules are listed in words with their runs, and can be added, run, paused and removed', async () => {
  const loop = { text: QUESTION, workspace: '../work' };
  const schedules = {
    digest: { cron: '0 8 * * 1-5', loop },
    over: { every: '2h', ends: '2020-01-31T22:59:00.000Z', loop },
  };
  const home = new Home({ loops: { schedules }, policies: BERLIN });
  const { page, api } = await openDashboard(home, { hash: '#/schedules', timezoneId: 'Asia/Tokyo' });
  const status = page.getByRole('status');
  const digest = page.getByRole('article', { name: 'digest' });
  expect(await digest.textContent()).toMatch(/backups rotated\?Next .* 08:00every weekday at 08:00/);
  expect(await page.getByRole('article', { name: 'over' }).textContent()).toMatch(/finishedevery 2 hours, until/);
  expect(await digest.getByRole('button').allTextContents()).toEqual(['Run now', 'Pause']);

  await digest.getByRole('button', { name: 'Run now' }).press('Enter');
  await status.getByText('a run of digest').waitFor();
  await home.drain();
  const [run] = await home.json('list', '--schedule', 'digest');
  expect(await digest.getByRole('link', { name: /done/ }).getAttribute('href')).toBe(`#/loop/${run.id}`);
  await digest.getByRole('button', { name: 'Pause' }).press('Enter');
  await status.getByText('Paused digest.').waitFor();
  await digest.getByText('paused').waitFor();
  await digest.getByRole('button', { name: 'Resume' }).press('Enter');
  await status.getByText('Resumed digest.').waitFor();

  await send(page, 'stretch');
  expect(await page.getByRole('alert').textContent()).toContain('neither how often');
  expect(await page.getByRole('textbox').inputValue()).toBe('stretch');
  await send(page, 'every Monday at 9 remind me to stretch');
  await status.getByText(/Monday at 09:00/).waitFor();
  const added = page.getByRole('article').filter({ hasText: 'stretch' });
  const name = await added.getAttribute('aria-label');
  expect((await api(`schedules/${name.slice(0, -1)}/remove`, {})).status).toBe(404);
  await added.getByRole('button', { name: 'Remove' }).dblclick();
  await screenshots(page, 'schedules');
  await added.getByRole('button', { name: 'No', exact: true }).press('Escape');
  expect(await home.json('schedule', 'list')).toHaveLength(3);
  await page.keyboard.press('Enter');
  await added.getByRole('button', { name: 'Yes, remove it' }).press('Enter');
  await status.getByText(`Removed ${name}.`).waitFor();
  expect(await home.json('schedule', 'list')).toMatchObject([{ name: 'digest', paused: false }, { name: 'over' }]);
});

test('memory shows rules, facts and proposals with their sources, and each can be added, kept or forgotten', async () => {
  const home = new Home({ policies: BERLIN });
  const { id } = await home.json('run', QUESTION);
  const learned = (from, text) => `---\nlearned_from: ${from}\nkind: note\ndate: 2020-01-06T08:00:00Z\n---\n${text}\n`;
  home.write('state/memory/proposed/good.md', learned(id, 'Backups go to the second disk.'));
  home.write('state/memory/proposed/bad.md', learned('elsewhere', 'Lunch is <i>free</i>.'));
  const { page } = await openDashboard(home, { hash: '#/memory' });
  const status = page.getByRole('status');
  const row = (group, text) =>
    page.getByRole('region', { name: group }).getByRole('listitem').filter({ hasText: text });

  await send(page, 'Staging is on port 8443');
  await status.getByText('Remembered.').waitFor();
  await page.getByLabel('Pin it as a rule').check();
  await send(page, 'Never touch migrations/');
  await status.getByText('Pinned.').waitFor();
  await row('Rules', 'Never touch').waitFor();

  await row('Proposed', 'second disk').getByRole('button', { name: 'Keep' }).press('Enter');
  await status.getByText('Kept as a fact.').waitFor();
  expect(await row('Facts', 'second disk').getByRole('link').getAttribute('href')).toBe(`#/loop/${id}`);
  expect(await isFocused(page.getByRole('region', { name: 'Proposed' }))).toBe(true);

  const unwanted = row('Proposed', 'Lunch is <i>free</i>.');
  expect(await unwanted.textContent()).toContain('From your note in loop elsewhere · Jan 6 2020 09:00');
  await unwanted.getByRole('button', { name: 'Forget' }).click();
  await screenshots(page, 'memory');
  expect(await home.json('remember', '--list')).toHaveLength(4);
  await unwanted.getByRole('button', { name: 'Yes, forget it' }).press('Enter');
  await status.getByText('Forgotten.').waitFor();
  const left = await home.json('remember', '--list');
  expect(left.map(({ text, pinned, proposed }) => [text, pinned, proposed]).sort()).toEqual([
    ['Backups go to the second disk.', false, undefined],
    ['Never touch migrations/', true, undefined],
    ['Staging is on port 8443', false, undefined],
  ]);
});
