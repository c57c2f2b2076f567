import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { expect, onTestFinished } from 'vitest';
import { findChromium } from '../../agents/capabilities/chromium.ts';
import { until } from './home.js';

export const WIDE = { width: 1280, height: 900 };
export const NARROW = { width: 375, height: 740 };

/** Starts `loop dashboard`. `api(path, body?)` asks it as the page does, and gives the `status` and the `json`. */
export async function startDashboard(home, ...args) {
  const server = home.start(['dashboard', '--json', ...args]);
  const url = new URL(JSON.parse(await until(() => server.output.stdout)).url);
  const api = async (path, body) => {
    const response = await fetch(new URL(`/api/${path}`, url), {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${url.searchParams.get('token')}` },
      body: JSON.stringify(body),
    });
    return { status: response.status, json: await response.json() };
  };
  const stop = () => {
    server.child.kill();
    return server;
  };
  return { url, api, stop };
}

/** The test fails if the page throws, logs an error, breaks its content security policy, or asks another origin. */
function failOnFaults(page, origin) {
  const faults = [];
  page.on('request', (request) => !request.url().includes(origin) && faults.push(request.url()));
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => {
    // Chromium logs each refused request, which the page itself reports to the owner.
    const isRefusal = message.text().startsWith('Failed to load resource');
    if (message.type() === 'error' && !isRefusal) faults.push(message.text());
  });
  onTestFinished(() => expect(faults).toEqual([]));
}

/** Starts the dashboard and opens it in Chromium at `hash`. The other options are those of Playwright's `newPage`. */
export async function openDashboard(home, { hash = '', ...options } = {}) {
  const [dashboard, browser] = await Promise.all([
    startDashboard(home),
    chromium.launch({ executablePath: await findChromium(process.env) }),
  ]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: WIDE, ...options });
  page.setDefaultTimeout(60_000);
  failOnFaults(page, dashboard.url.origin);
  const visit = (address) => page.goto(`${dashboard.url.href}${address}`);
  await visit(hash);
  return { ...dashboard, page, visit };
}

/** If LOOP_TEST_SCREENSHOTS names a folder, saves the page there: light and dark, wide and narrow. */
export async function screenshots(page, name) {
  const folder = process.env.LOOP_TEST_SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  const before = page.viewportSize();
  const scrolled = await page.evaluate(() => scrollY);
  for (const [width, viewport] of Object.entries({ wide: WIDE, narrow: NARROW })) {
    await page.setViewportSize(viewport);
    // A picture of the whole page has each sticky heading where the scrolling has left it.
    await page.evaluate(() => scrollTo(0, 0));
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder, `${name}-${width}-${colorScheme}.png`), fullPage: true });
    }
  }
  await page.setViewportSize(before);
  await page.evaluate((top) => scrollTo(0, top), scrolled);
}

/** Whether the page is wider than its window, which makes a phone scroll sideways. */
export const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
