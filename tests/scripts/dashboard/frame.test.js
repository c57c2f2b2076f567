import { test } from 'vitest';
import { openDashboard } from '../../support/dashboard.js';
import { Home, QUESTION } from '../../support/home.js';

test('a link opens its loop', async () => {
  const home = new Home();
  await home.json('run', QUESTION);
  const { page } = await openDashboard(home);
  await page.getByRole('link', { name: QUESTION }).click();
  await page.getByRole('heading', { name: QUESTION }).waitFor();
});
