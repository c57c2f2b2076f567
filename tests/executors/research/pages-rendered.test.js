import { expect, test } from 'vitest';
import { Home } from '../../support/home.js';
import { sampledTest } from '../../support/sampling.js';
import { serve } from '../../support/server.js';

const SHELL = `<!doctype html><title>Zoo</title><link rel="stylesheet" href="/site.css">
<div id="root"></div><script src="/app.js"></script>`;

const APP = `
fetch('/order', { method: 'POST' }).catch(() => {});
navigator.sendBeacon('/beacon', 'x');
fetch('/food').then((reply) => reply.text()).then((food) => {
  root.innerHTML = '<p class="off">The walrus eats lies.</p><p class="faint">The walrus eats fibs.</p><x-card>' + food + '</x-card>';
  root.lastChild.attachShadow({ mode: 'open' }).innerHTML = '<p>The walrus eats <slot></slot>.</p>';
});`;

const FILES = {
  '/zoo': ['text/html', SHELL],
  '/app.js': ['text/javascript', APP],
  '/site.css': ['text/css', '.off { display: none } .faint { color: white }'],
  '/food': ['text/plain', 'herring'],
  '/plain': ['text/plain', 'The walrus eats clams.'],
};

async function zoo(env) {
  const site = await serve((request, response) => {
    const [type = 'text/plain', body] = FILES[request.url] ?? [];
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  const home = new Home({ policies: { network: { allow_private: [site.address] } } }, env);
  return { site, home };
}

sampledTest('a page that needs scripts is quoted as Chromium shows it, and sends nothing', async () => {
  const { site, home } = await zoo();
  const { status, output } = await home.json('run', `What does the walrus eat? See ${site.url}/zoo`);
  expect(status).toBe('done');
  expect(output.citations).toEqual([
    { source: `${site.url}/zoo`, quote: expect.stringContaining('The walrus eats herring.') },
  ]);
  expect(output.answer).not.toMatch(/lies|fibs/);
  expect(site.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('without Chromium, such a page does not hold up the other sources', async () => {
  const { site, home } = await zoo({ LOOP_CHROMIUM: '/no/such/chromium' });
  const { output } = await home.json('run', `What does the walrus eat? See ${site.url}/zoo and ${site.url}/plain`);
  expect(output.citations).toMatchObject([{ source: `${site.url}/plain` }]);
});
