/** Deciding about loops, and making them, from the first screen. */

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cancel } from '../../../agents/api/acting.ts';
import { NARROW, openDashboard, overflows, screenshots } from '../../support/dashboard.js';
import { Home, writeFiles } from '../../support/home.js';
import { codeHome, FIX_NOTE, scripted } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';
import { sendingHome } from '../../support/sending.js';
import { TestClock } from '../../support/stage-by-stage.js';
import { homeWithBot, TEAM } from '../../support/telegram.js';

const buttonIn = (place, name) => place.getByRole('button', { name, exact: true });
const cardOf = (page, name) => page.getByRole('article', { name });

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

sampledTest(
  'the owner can enqueue, answer, reject and approve by keyboard at phone width, and markup stays text',
  async () => {
    const { home, bot } = await homeWithBot();
    const { page } = await openDashboard(home, { viewport: NARROW });
    const enter = async (label, text, said) => {
      await page.getByLabel(label).fill(text);
      await page.keyboard.press('Enter');
      await page.getByRole('status').getByText(said).waitFor();
      await home.drain();
    };
    const markup = `<img src=x onerror=alert(1)>${'w'.repeat(200)}`;
    await enter('Request', 'tell team', 'Queued');
    await enter('Your answer', 'first', 'Answered');
    await enter('With a reason', 'too short', 'Rejected');
    await enter('Your answer', markup, 'Answered');
    await page.locator('pre', { hasText: markup }).waitFor();
    expect([await page.locator('img').count(), await overflows(page)]).toEqual([0, false]);
    await buttonIn(page, 'Approve').press('Enter');
    await page.getByRole('status').getByText('Approved').waitFor();
    expect(await page.evaluate(() => Boolean(document.activeElement.closest('article')))).toBe(true);
    await home.drain();
    expect(bot.texts(TEAM)).toEqual([markup]);
  },
);

test('a second click where Approve was, however late, approves nothing else', async () => {
  const home = await sendingHome();
  await home.ask('One', 'Two');
  const { page } = await openDashboard(home.files);
  const next = buttonIn(cardOf(page, 'Two'), 'Approve');
  const approve = buttonIn(cardOf(page, 'One'), 'Approve');
  await approve.click({ trial: true });
  const [point, nextPoint] = [await centreOf(approve), await centreOf(next)];
  await page.mouse.click(...point);
  await page.getByRole('status').getByText('Approved').waitFor();
  expect(await centreOf(next)).toEqual(nextPoint);
  await page.mouse.click(...point);
  await home.drain();
  expect(home.sent).toEqual(['One']);
});

sampledTest(
  'a button that a live update slides under the pointer takes no click until it has stood still',
  async () => {
    const home = await sendingHome();
    const [first] = await home.ask('One', 'Two');
    const { page } = await openDashboard(home.files, { viewport: { width: 1280, height: 1400 } });
    await page.clock.install();
    await page.reload();
    const posts = [];
    page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
    const approve = buttonIn(cardOf(page, 'One'), 'Approve');
    await approve.click({ trial: true });
    const point = await centreOf(approve);

    // The page's timers stand still, so the click comes at once by its clock, however slow this machine is.
    await page.clock.pauseAt(Date.now() + 60_000);
    await home.act(first, cancel);
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await cardOf(page, 'One').waitFor({ state: 'detached' });
    expect(await centreOf(buttonIn(page, 'Approve'))).toEqual(point);
    await page.mouse.click(...point);
    await page.clock.runFor(1500);
    expect(posts).toEqual([]);
    await page.mouse.click(...point);
    await page.getByRole('status').getByText('Approved').waitFor();
  },
);

test('Reject with no reason asks first, and a refusal stays on its card as an error', async () => {
  const home = await sendingHome();
  const [first, second] = await home.ask('One', 'Two');
  const { page } = await openDashboard(home.files);
  await cardOf(page, 'One').getByLabel('With a reason').fill('  ');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await buttonIn(page, 'Keep it').press('Enter');
  await buttonIn(cardOf(page, 'One'), 'Reject').press('Enter');
  await page.getByRole('alert').getByText('With no reason, it is cancelled').waitFor();
  await screenshots(page, 'reject');
  expect(home.show(first).status).toBe('waiting');
  await buttonIn(page, 'Reject and cancel').press('Enter');
  await page.getByRole('status').getByText('Rejected').waitFor();
  expect(home.show(first).status).toBe('cancelled');

  await page.route('**/api/approve/*', async (route) => {
    await home.act(second, cancel);
    await route.continue();
  });
  await buttonIn(page, 'Approve').press('Enter');
  await cardOf(page, 'Two').getByRole('alert').waitFor();
  await home.ask('Three');
  await cardOf(page, 'Three').waitFor();
  expect(await cardOf(page, 'Two').getByRole('alert').innerText()).toMatch(/approval/i);
  expect(await cardOf(page, 'Two').getByRole('status').innerText()).toBe('');
  await screenshots(page, 'settled');
});

sampledTest(
  'a change gets a link to its review, and a merge that a dirty checkout blocks needs the owner',
  async () => {
    const home = codeHome(FIX_NOTE, { workspace: { land: 'merge' } });
    const { id } = await home.fix();
    const { page } = await openDashboard(home);
    const card = page.getByRole('region', { name: 'Needs you' }).getByRole('article');
    expect(await card.getByRole('link', { name: 'Review' }).getAttribute('href')).toBe(`#/loop/${id}`);
    expect(await card.getByRole('button').count()).toBe(0);
    expect(await card.innerText()).not.toContain('of this kind');

    await home.json('approve', id);
    writeFiles(home.workspace, { 'other.txt': 'mine\n' });
    await home.drain();
    await card.getByText('uncommitted changes').waitFor();
    expect(await card.innerText()).toContain(`loop retry ${id}`);
    home.repo('checkout', '.');
    await buttonIn(card, 'Retry').press('Enter');
    await page.getByRole('status').getByText('Retried').waitFor();
    await home.drain();
    expect(home.repo('show', 'main:note.txt')).toBe('fixed');
  },
);

test('the form names a folder, checks and an agent, keeps them when refused, and makes one loop of a repeat', async () => {
  const home = new Home({ agents: { agents: { first: scripted('true'), second: scripted('true') } } });
  const { page } = await openDashboard(home);
  const form = page.getByRole('form', { name: 'New loop' });
  const folder = join(home.root, 'project');
  await form.getByLabel('Request').fill('fix the bug');
  await form.getByText('Folder, checks and agent').click();
  await form.getByLabel('Checks').fill('make test\n\nmake lint');
  await form.getByLabel('Agent').selectOption('second');
  await form.getByLabel('Folder').fill(folder);
  await page.keyboard.press('Enter');
  await form
    .getByRole('alert')
    .filter({ hasText: /nor a folder.*Give a folder that exists/ })
    .waitFor();
  await screenshots(page, 'form');

  // The request arrives and its answer is lost, so the owner sends it again.
  mkdirSync(folder);
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await page.route('**/api/enqueue', loseAnswer, { times: 1 });
  await buttonIn(form, 'Enqueue').click();
  await form.getByRole('alert').getByText('may not have been done').waitFor();
  await buttonIn(form, 'Enqueue').dblclick();
  await form.getByRole('status').getByText('Queued').waitFor();
  const loops = await home.json('list');
  expect(loops).toHaveLength(1);
  const stored = JSON.parse(home.read(`state/loops/${loops[0].id}.json`));
  expect(stored).toMatchObject({ workspace: folder, checks: ['make test', 'make lint'], agent: 'second' });

  // Nothing of one request goes with the next.
  const values = await form.locator('input, textarea, select').evaluateAll((all) => all.map(({ value }) => value));
  expect(values).toEqual(['', '', '', '', '']);
  await form.getByLabel('Request').fill('When are backups rotated?');
  await form.getByLabel('Checks').fill('true');
  await form.getByLabel('Folder').fill(folder);
  await page.keyboard.press('Enter');
  await form.getByRole('alert').getByText('name the executor').waitFor();
  await form.getByLabel('Executor').fill('code');
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await home.json('list')).length, { timeout: 60_000 }).toBe(2);
});

sampledTest('an expired approval has neither Approve nor Reject, even before a cycle has recorded that', async () => {
  const fourDays = 4 * 24 * 3_600_000;
  const home = await sendingHome({}, { clock: new TestClock(new Date(Date.now() - fourDays).toISOString()) });
  const [id] = await home.ask('One', 'Long. '.repeat(400));
  const { page } = await openDashboard(home.files);
  const cards = page.locator('article.need');
  await cards.getByText('has expired').nth(1).waitFor();
  expect(home.show(id).approval.state).toBe('requested');
  expect(await cards.getByRole('button').allInnerTexts()).toEqual([]);
  expect(await cards.locator('code').allInnerTexts()).toEqual(['loop cycle', 'loop cycle']);

  home.pass(fourDays);
  await home.drain();
  await buttonIn(cardOf(page, 'One'), 'Retry').press('Enter');
  await buttonIn(cardOf(page, 'One'), 'Approve').waitFor();
});

sampledTest('a card reveals the invisible characters of what it would approve', async () => {
  const home = await sendingHome();
  await home.ask('Lunch.\u{e0041}\u200b\u202e');
  const { page } = await openDashboard(home.files);
  expect(await page.locator('article.need pre').textContent()).toBe('Lunch.U+E0041U+200BU+202E');
});

sampledTest('an answer that is being typed outlasts a visit to another page, and Cancel asks first', async () => {
  const { home } = await homeWithBot();
  const { id } = await home.json('enqueue', 'tell team');
  await home.drain();
  const { page } = await openDashboard(home);
  await page.getByLabel('Your answer').fill('half a thought');
  await page.getByRole('link', { name: 'All loops' }).click();
  await page.getByRole('heading', { name: 'All loops' }).waitFor();
  expect(await page.locator('.badge').innerText()).toBe('needs an answer');
  await page.goBack();
  expect(await page.getByLabel('Your answer').inputValue()).toBe('half a thought');

  await buttonIn(page, 'Cancel').click();
  await page.getByRole('alertdialog').waitFor();
  await screenshots(page, 'cancel');
  expect((await home.json('show', id)).status).toBe('waiting');
  await buttonIn(page, 'Yes, cancel it').press('Enter');
  await page.getByRole('status').getByText('Cancelled').waitFor();
});

sampledTest('the owner’s scrolling never dims a sticky Approve, even where it comes unstuck', async () => {
  const home = codeHome(`seq 150 > rows.txt; ${FIX_NOTE}`, { workspace: { land: 'merge' } });
  const { id } = await home.fix();
  const { page } = await openDashboard(home, { hash: `#/loop/${id}` });
  await page.locator('.diff-add').nth(150).waitFor({ state: 'attached' });
  const approve = buttonIn(page, 'Approve');
  await approve.click({ trial: true });
  const dimmedAt = await approve.evaluate(async (button) => {
    const places = [];
    for (const distance of [...Array(10).fill(700), ...Array(10).fill(-700)]) {
      scrollBy(0, distance);
      for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
      if (button.ariaDisabled === 'true') places.push(scrollY);
    }
    return places;
  });
  expect(dimmedAt).toEqual([]);
});

sampledTest('a button that slides is guarded even while the browser scrolls to keep the reader’s place', async () => {
  const home = await sendingHome();
  await home.ask('One', 'Two');
  const { page } = await openDashboard(home.files, { viewport: { width: 1280, height: 700 } });
  await page.evaluate(() => {
    document.body.style.paddingBottom = '3000px';
    scrollTo(0, 150);
  });
  const approve = buttonIn(cardOf(page, 'Two'), 'Approve');
  await approve.click({ trial: true });
  const outcome = await approve.evaluate(async (button) => {
    const [top, scroll] = [button.getBoundingClientRect().top, scrollY];
    const spacer = document.createElement('div');
    spacer.style.height = '400px';
    document.body.prepend(spacer);
    button.closest('article').previousElementSibling.remove();
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    return {
      hasSlid: button.getBoundingClientRect().top < top,
      hasScrolled: scrollY > scroll,
      dim: button.ariaDisabled,
    };
  });
  expect(outcome).toEqual({ hasSlid: true, hasScrolled: true, dim: 'true' });
});
