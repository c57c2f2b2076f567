import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Home } from '../../support/home.js';
import { serve } from '../../support/server.js';

test('the built command reads a price, and saves it to a file once that is approved', async () => {
  const site = await serve((_, response) => response.end('<h1>Kettle</h1><p>1.299,00 EUR'));
  const home = new Home({ policies: { network: { allow_private: [site.address] } } });
  const input = JSON.stringify({ url: site.url, read: 'price' });
  const price = await home.json('run', 'The price', '--executor', 'page', '--input', input);
  const id = await home.enqueue('save that as prices/kettle.md', '--follow', price.id);
  await home.drain();
  await home.json('approve', id);
  await home.drain();
  expect(readFileSync(join(home.workspace, 'prices/kettle.md'), 'utf8')).toBe(`Kettle: 1299 EUR\n${site.url}\n`);
});
