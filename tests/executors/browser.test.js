import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { certificate } from '../support/certificate.js';
import { CLI, FULL, filesIn, Home, scratch, until } from '../support/home.js';
import { json, withModel } from '../support/models.js';
import { sampledTest } from '../support/sampling.js';
import { serve } from '../support/server.js';

const FORM = (
  extra = '',
) => `<form method="post" action="/order"><input type="hidden" name="csrf" value="${Math.random()}">
  <input name="item" id="item">${extra}<button id="go">Order</button></form>`;
const ORDERING = {
  steps: [{ type: { selector: '#item', text: 'kettle' } }, { click: '#go' }],
  expect: [{ text: 'Thanks' }],
};

/** Each page is HTML, or a function of the request and the response that may return some. */
async function browsing(pages, policies = {}, options = {}) {
  const site = await serve((request, response) => {
    const page = pages[request.url.split('?')[0]];
    response.setHeader('content-type', 'text/html').statusCode = page === undefined ? 404 : 200;
    const html = typeof page === 'function' ? page(request, response) : (page ?? 'Not here');
    if (html !== undefined) response.end(html);
  }, options);
  const settings = {
    retries: { max_attempts: 1 },
    network: { allow_private: [site.address] },
    ...(typeof policies === 'function' ? policies(site) : policies),
  };
  const home = new Home({ policies: settings });
  const visit = async (input = {}, path = '/') =>
    JSON.parse(
      (
        await home.loop(
          'run',
          '--executor',
          'browser',
          '--input',
          JSON.stringify({ url: site.url + path, ...input }),
          '--json',
        )
      ).stdout,
    );
  return { site, home, visit, posts: () => site.requests.filter(({ method }) => method === 'POST') };
}

test('a screenshot needs no input, and waits for what a script renders', async () => {
  const app =
    "<title>App</title><script>fetch('/data').then((r) => r.text()).then((text) => document.body.append(text)); navigator.sendBeacon('/seen')</script><body>";
  const { site, home, posts } = await browsing({ '/': app, '/data': 'Rendered later' });
  const { output, untrusted } = await home.json('run', `Screenshot ${site.url}/`);
  expect([output.title, output.text, untrusted, posts()]).toEqual(['App', 'Rendered later', true, []]);
  expect(readFileSync(output.screenshot).toString('latin1', 1, 4)).toBe('PNG');
  await home.expectSound();
});

sampledTest.each([
  ['an error page', '/gone', {}, 'status'],
  ['a blank page', '/blank', {}, 'screenshot'],
  [
    'a page without what was expected',
    '/',
    { expect: [{ text: 'Hello' }, { selector: '#absent' }] },
    'expect selector',
  ],
])('%s is not done', async (_, path, input, name) => {
  const { visit } = await browsing({ '/': 'Hello', '/blank': '<body style="background: #eee">' });
  expect((await visit(input, path)).checks.filter(({ outcome }) => outcome === 'fail')).toMatchObject([{ name }]);
});

sampledTest('each kind of step works', async () => {
  const page = `<meta name="viewport" content="width=device-width"><body><p id="log"></p><script>const say = (word) => log.append(word + ' ')</script>
    <input id="in" onkeydown="event.key === 'Enter' && say(this.value)"><select onchange="say(this.value)"><option>a<option>b</select>
    <b onmouseover="this.onmouseover = null; say('hovered')">over</b> <i draggable="true">drag</i> <u ondragover="event.preventDefault()" ondrop="say('dropped')">here</u>
    <button id="ask" onclick="say(prompt())">ask</button><input type="file" onchange="say(this.files[0].name)">
    <a id="file" href="/file">file</a> <a id="tab" href="/other" target="_blank">tab</a><table><tr><th>k<td>v</table><iframe src="/other"></iframe>
    <p id="end" style="margin-top: 2000px"></p><script>end.append(navigator.userAgent.includes('Android') ? 'phone' : 'desk')</script>`;
  const file = (_, response) => void response.setHeader('content-disposition', 'attachment; filename=a.csv').end('1,2');
  const { visit } = await browsing({ '/': page, '/other': '<h1>Other</h1>', '/file': file });
  const extract = (selector, name, rest) => ({ extract: { selector, name, ...rest } });
  const steps = [
    ...[
      { goto: '/other' },
      { back: true },
      { type: { selector: '#in', text: 'typed' } },
      { press: 'Enter' },
      { select: { selector: 'select', value: 'b' } },
    ],
    ...[
      { hover: 'b' },
      { drag: { from: 'i', to: 'u' } },
      { dialog: 'answered' },
      { click: '#ask' },
      { upload: { selector: '[type=file]', file: 'notes.md' } },
    ],
    ...[
      { download: '#file' },
      { frame: 'iframe' },
      extract('h1', 'framed'),
      { frame: 'top' },
      { click: '#tab' },
      { tab: 1 },
      extract('h1', 'tab'),
      { tab: 0 },
    ],
    ...[
      { scroll: '#end' },
      { wait: '#end' },
      { wait: 10 },
      { screenshot: 'end' },
      extract('#log', 'log'),
      extract('#end', 'device'),
    ],
    ...[extract('table', 'table', { table: true }), extract('#file', 'href', { attribute: 'href' })],
  ];
  const { output, why } = await visit({ steps, device: 'Pixel 7' });
  expect(output?.extracted, why).toEqual({
    framed: 'Other',
    tab: 'Other',
    log: 'typed b hovered dropped answered notes.md',
    device: 'phone',
    table: [['k', 'v']],
    href: '/file',
  });
  expect(readFileSync(output.files[0], 'utf8')).toBe('1,2');
});

test('the address guard covers images, scripts’ requests, sockets and redirects', async () => {
  const inner = await serve((_, response) => response.end('inner'));
  const page = `Hi<img src="${inner.url}/a"><iframe src="/hop"></iframe><script>fetch('${inner.url}/b'); new WebSocket('ws://${inner.address}')</script>`;
  const { visit } = await browsing({
    '/': page,
    '/hop': (_, response) => void response.writeHead(302, { location: inner.url }).end(),
  });
  expect((await visit()).status).toBe('done');
  expect((await visit({}, '/hop')).why).toContain('private address');
  expect(inner.requests).toEqual([]);
});

describe('a submit', () => {
  test('is held and shown filled in, and goes once when approved', async () => {
    const { home, visit, posts } = await browsing({ '/': () => FORM(), '/order': 'Thanks!' });
    const { id, effect } = await visit(ORDERING);
    expect([effect, posts()]).toEqual([expect.stringMatching(/^Submit POST .*\/order\n {2}item=kettle$/), []]);
    await home.json('approve', id);
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', output: { text: 'Thanks!' } });
    expect(posts().map(({ body }) => String(body))).toEqual([expect.stringContaining('item=kettle')]);
    await home.expectSound();
  });

  test.runIf(FULL)('by a script is held too, unless policy lists it as read-only', async () => {
    const page = `<button onclick="fetch('/api', { method: 'POST', body: '{&quot;n&quot;:1}' })">Go</button>`;
    const steps = [{ click: 'button' }];
    expect((await (await browsing({ '/': page })).visit({ steps })).effect).toContain('n=1');
    const listed = await browsing({ '/': page, '/api': '' }, ({ url }) => ({ browser: { read_only: [`${url}/a*`] } }));
    expect([(await listed.visit({ steps })).status, listed.posts().length]).toEqual(['done', 1]);
  });

  test.runIf(FULL)('whose form has changed is stale, and is asked about again', async () => {
    let price = 10;
    const { home, visit, posts } = await browsing({
      '/': () => FORM(`<input name="price" value="${price}" readonly>`),
    });
    const { id } = await visit(ORDERING);
    await home.json('approve', id);
    price = 99;
    await home.drain();
    expect([await home.show(id), posts()]).toMatchObject([
      { waiting_for: 'approval', effect: expect.stringContaining('price=99') },
      [],
    ]);
  });

  sampledTest.each([
    ['is killed', () => {}, 'uncertain'],
    ['loses its reply', (_, response) => void response.destroy(), 'uncertain'],
    ['does not get what it expected', 'Sold out', 'failed'],
  ])('that %s is never repeated', async (how, order, status) => {
    const { home, visit, posts } = await browsing(
      { '/': () => FORM(), '/order': order },
      { retries: { backoff: '0s' } },
    );
    const { id } = await visit(ORDERING);
    await home.json('approve', id);
    const cycle = home.start(['cycle']);
    await until(() => posts().length);
    if (how === 'is killed') cycle.child.kill('SIGKILL');
    await cycle;
    for (const _ of [1, 2]) await home.drain();
    expect([(await home.show(id)).status, posts().length]).toEqual([status, 1]);
  });

  sampledTest('over HTTPS that loses its reply is not sent again by the browser itself', async () => {
    const folder = scratch();

    writeFileSync(join(folder, 'trusting'), '#!/bin/sh\nexec chromium --ignore-certificate-errors "$@"', {
      mode: 0o755,
    });

    const pages = { '/': () => FORM(), '/order': (_, response) => void response.destroy() };
    const { home, visit, posts } = await browsing(pages, {}, { tls: certificate() });
    home.env.LOOP_CHROMIUM = join(folder, 'trusting');
    const { id } = await visit(ORDERING);
    await home.json('approve', id);
    await home.drain();
    expect([(await home.show(id)).status, posts().length]).toEqual(['uncertain', 1]);
  });
});

describe('a profile', () => {
  const pages = {
    '/': '<form method="post" action="/login"><input name="pw" id="pw"><button>In</button></form>',
    '/login': ({ body }, response) => response.setHeader('set-cookie', 'me=1') && `Welcome ${body}`,
    '/inbox': ({ headers }) => (headers.cookie ? 'Your mail' : 'Log in first'),
  };

  test.runIf(FULL)('is made by a listed login, whose secret is kept nowhere and shown to no model', async () => {
    const { home, site, visit } = await browsing(pages, ({ url, address }) => ({
      browser: { logins: [`${url}/login`], secrets: { SHOP: [address] } },
    }));
    home.write('.env', 'SHOP=hunter\nOTHER=x\n');
    const browser = [
      json({ step: { type: { selector: '#pw', secret: 'SHOP' } } }),
      json({ step: { click: 'role=button[name="In"]' } }),
      json({ answer: 'Logged in.' }),
    ];
    const { server } = await withModel({ browser }, { home });
    const input = JSON.stringify({ profile: 'shop', expect: [{ text: 'Welcome' }] });
    expect((await home.json('run', `open ${site.url}/ and log in`, '--input', input)).output.answer).toBe('Logged in.');
    expect(
      [
        ...server.calls.map(({ text }) => text),
        ...filesIn(home.state).map((file) => readFileSync(file, 'latin1')),
      ].join(),
    ).not.toContain('hunter');
    expect([(await visit({ profile: 'shop' }, '/inbox')).output.text, (await visit({}, '/inbox')).output.text]).toEqual(
      ['Your mail', 'Log in first'],
    );
    expect((await visit({ steps: [{ type: { selector: '#pw', secret: 'OTHER' } }] })).failure.code).toBe(
      'secret_refused',
    );
  });

  sampledTest('is made by logging in by hand', async () => {
    const { home, site, visit } = await browsing(pages);
    await new Promise((resolve, reject) => {
      const args = ['-a', process.execPath, CLI, 'browser', 'login', 'shop', `${site.url}/login`];
      execFile('xvfb-run', args, { env: home.env }, (error) => (error ? reject(error) : resolve())).stdin.end('\n');
    });
    expect((await visit({ profile: 'shop' }, '/inbox')).output.text).toBe('Your mail');
    expect(home.names(join('secrets', 'profiles'))).toEqual(['shop.json']);
  });
});

test.runIf(FULL)('a model can ask the owner, and its next attempt has the answer', async () => {
  const { home, site } = await browsing({ '/': 'Small is 4 euros, and large is 6.' });
  const browser = [json({ question: 'Which size?' }), json({ answer: '6 euros.' })];
  const { asked } = await withModel({ browser }, { home });
  const { id, why, untrusted } = await home.exits(3, 'run', `visit ${site.url} and find the price`);
  expect([why, untrusted]).toEqual([`On ${site.address}: Which size?`, true]);
  await home.json('answer', id, 'the big one');
  await home.drain();
  expect(asked('browser')[1].text).toContain('the big one');
  expect(await home.show(id)).toMatchObject({ attempts: 1, output: { answer: '6 euros.' } });
});

sampledTest('a model stops at its step limit', async () => {
  const { home, site } = await browsing({ '/': 'Hi' }, { browser: { max_steps: 2 } });
  const { server } = await withModel({ browser: json({ step: { wait: 1 } }) }, { home });
  expect([
    (await home.exits(1, 'run', `visit ${site.url} and find the price`)).failure.code,
    server.calls.length,
  ]).toEqual(['step_limit', 2]);
});
