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
    { source: `${site.url}/zoo`, section: 'Zoo', quote: expect.stringContaining('The walrus eats herring.') },
  ]);
  expect(output.answer).not.toMatch(/lies|fibs/);
  expect(site.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('without Chromium, such a page does not hold up the other sources', async () => {
  const { site, home } = await zoo({ LOOP_CHROMIUM: '/no/such/chromium' });
  const { output } = await home.json('run', `What does the walrus eat? See ${site.url}/zoo and ${site.url}/plain`);
  expect(output.citations).toMatchObject([{ source: `${site.url}/plain` }]);
});

sampledTest(
  'a rendered page is quoted with what fades in or lies over a picture, and nothing that stays hidden',
  async () => {
    const content = `<p style="opacity:0;transition:opacity 1s">The walrus eats lies.</p>
    <p style="color:#fff;position:relative">The walrus eats fibs.</p>
    <div style="position:relative"><div style="position:absolute;inset:0;background:#000"></div>
    <p style="color:#fff;position:relative">The walrus eats clams.</p></div>
    <p class="dark">The walrus eats crabs.</p>
    <p id="late" style="margin-top:2000px;opacity:0;transition:opacity 9s">The walrus eats snails.</p>`;
    const page = `<style>.dark { color: #fff } .dark::before { content: ""; background: #000 }</style>
    <div id="root"></div><script>root.innerHTML = ${JSON.stringify(content)};
    new IntersectionObserver(([seen]) => { if (seen.isIntersecting) late.style.opacity = 1 }).observe(late)</script>`;
    const site = await serve((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page));
    const home = new Home({ policies: { network: { allow_private: [site.address] } } });
    const { output } = await home.json('run', `What does the walrus eat? See ${site.url}/zoo`);
    expect(output.answer.match(/(?<=eats )\w+/g).sort()).toEqual(['clams', 'crabs', 'snails']);
  },
);
