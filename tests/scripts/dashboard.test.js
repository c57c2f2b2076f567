import { request } from 'node:http';
import { chromium } from 'playwright';
import { expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../../agents/capabilities/browser.ts';
import { Home, QUESTION, until } from '../support/home.js';
import { codeHome, FIX_NOTE } from '../support/projects.js';
import { sampledTest } from '../support/sampling.js';
import { serve } from '../support/server.js';
import { homeWithBot, TEAM } from '../support/telegram.js';

async function dashboardOf(home) {
  const server = home.start(['dashboard', '--json']);
  return new URL(JSON.parse(await until(() => server.output.stdout)).url);
}

async function opened(home, options) {
  const url = await dashboardOf(home);
  const browser = await chromium.launch({ executablePath: await findChromium(process.env) });
  onTestFinished(() => browser.close());
  const page = await browser.newPage(options);
  const strays = [];
  page.on('request', (each) => !each.url().includes(url.origin) && strays.push(each.url()));
  page.on('pageerror', (error) => strays.push(error.message));
  await page.goto(url.href);
  return { page, strays };
}

test('it answers only with its token, at its own host and from its own origin', async () => {
  const url = await dashboardOf(new Home());
  const authorization = `Bearer ${url.searchParams.get('token')}`;
  const statusOf = (path, headers) =>
    new Promise((resolve) =>
      request(new URL(path, url), { headers }, (reply) => resolve(reply.resume().statusCode)).end(),
    );
  const asked = [
    ['/api/overview', { authorization }],
    ['/', {}],
    ['/api/overview', {}],
    ['/api/overview', { authorization: 'Bearer x' }],
    ['/api/overview', { authorization, host: `evil.example:${url.port}` }],
    ['/api/overview', { authorization, origin: 'http://evil.example' }],
  ];
  expect(await Promise.all(asked.map((each) => statusOf(...each)))).toEqual([200, 403, 403, 403, 403, 403]);
  expect(url.hostname).toBe('127.0.0.1');
});

test('the owner can enqueue, answer, reject, approve and cancel, by keyboard and at phone width, and markup stays text', async () => {
  const { home, bot } = await homeWithBot();
  const { page, strays } = await opened(home, { viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
  const press = (name) => page.getByRole('button', { name, exact: true }).first().press('Enter');
  const settled = async (said) => {
    await page.getByRole('status').getByText(said).waitFor();
    await home.drain();
  };
  const markup = `<img src=x onerror=alert(1)>${'w'.repeat(200)}`;

  await page.getByLabel('Request').fill('tell team');
  await page.keyboard.press('Enter');
  await settled('Queued');
  await page.getByLabel('Your answer').fill('first');
  await home.json('run', QUESTION);
  await page.getByRole('link', { name: QUESTION }).waitFor();
  await press('Answer');
  await settled('Answer');
  await page.getByLabel('With a reason').fill('too short');
  await press('Reject');
  await settled('Reject');
  await page.getByLabel('Your answer').fill(markup);
  await press('Answer');
  await settled('Answer');
  await page.locator('pre', { hasText: markup }).waitFor();
  expect(await page.evaluate('[document.images.length, document.documentElement.scrollWidth]')).toEqual([0, 360]);
  await press('Approve');
  await settled('Approve');
  expect(bot.texts(TEAM)).toEqual([markup]);

  const { id } = await home.exits(3, 'run', 'What of later?', '--at', '+9h');
  await page.getByRole('link', { name: 'What of later?' }).press('Enter');
  await press('Cancel');
  await settled('Cancel');
  expect([(await home.show(id)).status, strays]).toEqual(['cancelled', []]);
});

sampledTest(
  'a workflow shows its graph, and its steps their diff, quotes, screenshot, checks and timeline',
  async () => {
    const site = await serve((_, response) => response.end('Hello'));
    const home = codeHome(FIX_NOTE, { policies: { network: { allow_private: [site.address] } } });
    const steps = [
      { id: 'ask', text: 'What is broken?' },
      { id: 'look', text: `Screenshot ${site.url}` },
      { id: 'fix', text: 'fix it', after: ['ask', 'look'] },
    ];
    home.write('flow.json', JSON.stringify({ steps }));
    await home.exits(3, 'run', '--file', `${home.dir}/flow.json`);
    const { page, strays } = await opened(home);
    await page.getByRole('link', { name: 'Workflow flow' }).click();
    await page.locator('.graph').waitFor();
    expect([await page.locator('.graph rect').count(), await page.locator('.graph path').count()]).toEqual([3, 2]);
    for (const [name, shown] of [
      ['What is broken?', 'blockquote'],
      ['Screenshot', 'img[src]'],
      ['fix it', '.added'],
    ]) {
      await page.getByRole('link', { name }).first().click();
      for (const selector of [shown, '.checks .pass', '.timeline li']) await page.locator(selector).first().waitFor();
      await page.goBack();
    }
    expect(strays).toEqual([]);
  },
);
