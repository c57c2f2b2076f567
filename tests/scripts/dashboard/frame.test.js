/** What holds on every page: the owner's place is kept, and the page says when it is wrong or out of date. */

import { expect, test } from 'vitest';
import { writeProgress } from '../../../agents/store/progress.ts';
import { openDashboard, startDashboard } from '../../support/dashboard.js';
import { until } from '../../support/home.js';
import { sampledTest } from '../../support/sampling.js';
import { sendingHome } from '../../support/sending.js';

const scrollOf = (page) => page.evaluate(() => Math.round(scrollY));

sampledTest('scroll, focus, typed text and a half-made click survive live updates', async () => {
  const home = await sendingHome();
  await home.ask('One', 'Two', 'Three');
  const id = await home.add({ text: 'Long job', executor: 'maker' });
  await home.plan();
  const { page } = await openDashboard(home.files, { viewport: { width: 800, height: 400 } });
  const print = async (line) => {
    writeProgress(home.store, id, line);
    await page.getByText(line).waitFor();
  };
  await page.getByLabel('Request').fill('half a requ');
  const reason = page.getByRole('article', { name: 'Three' }).getByLabel('With a reason');
  await reason.fill('too lng');
  await reason.press('ArrowLeft');
  await reason.press('ArrowLeft');
  const scrolled = await scrollOf(page);
  await print('step 1');
  await page.keyboard.type('o');
  expect([await reason.inputValue(), await page.getByLabel('Request').inputValue()]).toEqual([
    'too long',
    'half a requ',
  ]);
  expect(scrolled).toBeGreaterThan(0);
  expect(await scrollOf(page)).toBe(scrolled);

  await page.getByRole('link', { name: 'Long job' }).hover();
  await page.mouse.down();
  await print('step 2');
  await page.mouse.up();
  await page.waitForURL(`**/*#/loop/${id}`);
});

test('a page opens at its top, Back returns to the place, and an unknown id shows nothing of the last loop', async () => {
  const home = await sendingHome();
  await home.ask('One', 'Two', `Three${'\nand more'.repeat(60)}`);
  const { page } = await openDashboard(home.files, { viewport: { width: 800, height: 300 } });
  const link = page.getByRole('link', { name: 'Three' });
  await link.evaluate(
    (element) =>
      new Promise((resolve) => {
        addEventListener('scroll', resolve);
        element.scrollIntoView();
      }),
  );
  const scrolled = await scrollOf(page);
  await link.click();
  await page.getByRole('heading', { level: 1, name: 'Three' }).waitFor();
  expect(await scrollOf(page)).toBe(0);
  await page.goBack();
  await until(async () => (await scrollOf(page)) === scrolled);

  await page.goForward();
  await page.getByRole('heading', { level: 1, name: 'Three' }).waitFor();
  await page.getByRole('button', { name: 'Approve' }).waitFor();
  await page.evaluate(() => location.assign('#/loop/nosuchloop'));
  await page.getByRole('alert').getByText('No loop has the id "nosuchloop"').waitFor();
  expect(await page.getByRole('main').getByRole('button').count()).toBe(0);
  await page.evaluate(() => location.assign('#/nowhere'));
  await page.getByRole('alert').getByText('There is no page at this address').waitFor();
});

test('an old tab says that the dashboard has stopped, and then that it has a new address', async () => {
  const home = await sendingHome();
  await home.ask('One');
  const { page, stop, url } = await openDashboard(home.files);
  const approve = page.getByRole('button', { name: 'Approve' });
  await approve.waitFor();
  await stop();
  await page
    .getByRole('alert')
    .filter({ hasText: /has stopped.*Run loop dashboard again/ })
    .waitFor();
  await approve.press('Enter');
  await page.getByRole('article').getByRole('alert').getByText('may not have been done').waitFor();

  await startDashboard(home.files, '--port', url.port);
  await page.getByRole('alert').getByText('Open the new address').waitFor();
  expect(await page.locator('body').innerText()).not.toMatch(/has stopped|loop dashboard/);
});
