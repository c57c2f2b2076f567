import { describe, expect, test } from 'vitest';
import { createSecrets } from '../../../agents/base/secrets.ts';
import { needsSetup, Setback } from '../../../executors/contract.ts';
import { readHtml } from '../../../executors/research/readers/html.ts';
import { readPage, savePage, urlOf } from '../../../executors/research/web/pages.ts';

const PAGE_URL = 'https://quay.example/news/bridge';
const SHELL = '<title>Shop</title><div id="root"></div><script src="/app.js"></script>';

async function articleOf(html) {
  const page = readHtml(PAGE_URL, html);
  const spans = await page.findArticle();
  return spans.map(({ start, end }) => page.text.slice(start, end)).join('\n');
}

/** Saves a reply with no Chromium at hand, and reads it with nothing but the artifact. */
async function fetched(contentType, body, url = PAGE_URL) {
  const notes = [];
  const artifacts = {
    save: async (name, content) => ({ name, content }),
    read: async (saved) => Buffer.from(saved.content),
  };
  const tools = {
    artifacts,
    signal: new AbortController().signal,
    web: { get: async () => ({ url, contentType, bytes: Buffer.from(body) }) },
    browser: { open: () => Promise.reject(new Setback(needsSetup('No Chromium was found.', 'Install it.'))) },
  };
  const artifact = await savePage(PAGE_URL, tools, (note) => notes.push(note));
  return { artifact, notes, page: await readPage(artifact, { artifacts, secrets: createSecrets({}) }) };
}

describe('the article', () => {
  const story = (first, rest) => `<title>Bridge reopens | Quay</title>
<div class="top"><a href="/in">Log in</a> <a href="/pay">Subscribe</a></div>
<article><h1>Bridge reopens</h1><p>By Ann Lee</p><p>4 May 2026</p>
<figure><img src="a.jpg"><figcaption>The bridge as it was seen from the north bank on the morning before it opened.</figcaption></figure>
<p>${first}</p><div class="share"><a href="/s">Share this</a></div>${`<p>${rest}</p>`.repeat(8)}<p>The end.</p></article>
<footer>Ring 555 0100.</footer>`;

  test.each([
    [
      'The harbour bridge opened again on Monday, after nine months in which its cables were replaced.',
      'The repairs cost four million, which is less than was feared, and the buses return next week.',
    ],
    [
      '港口大桥在更换缆索九个月之后，于星期一重新开放。',
      '维修费用为四百万元，低于此前的预期，公共汽车将于下周恢复通行，沿线商户对此表示欢迎，并希望客流尽快回升到从前的水平，市政府也将继续关注。',
    ],
  ])('starts at its first paragraph, and leaves out what is around it: %s', async (first, rest) => {
    const html = story(first, rest);
    const article = await articleOf(html);
    expect(article.startsWith(first)).toBe(true);
    expect(article.endsWith('The end.')).toBe(true);
    expect(article).not.toMatch(/Subscribe|Share this|555/);
    expect(readHtml(PAGE_URL, html).text).toMatch(/Subscribe.*Ann Lee.*555 0100/s);
  });

  test('keeps a long list that comes before its first paragraph', async () => {
    const list = `<ul>${'<li>Two spoons of sugar, sifted</li>'.repeat(30)}</ul>`;
    const method = '<p>Mix them all in a large bowl, and bake the mixture for about forty minutes.</p>';
    expect(await articleOf(`<article>${list}${method}</article>`)).toMatch(/^Two spoons/);
  });

  test('is all of the text of a page that has too many elements', async () => {
    const html = `<div class="menu">Menu</div><p>Words.</p>${'<br>'.repeat(50_001)}`;
    expect(await articleOf(html)).toBe('Menu\n\nWords.\n');
  });
});

test('a very large page is read in parts, with its styles and its line numbers', () => {
  const rows = '<p><i>a</i></p>\n'.repeat(51_000);
  const page = readHtml(
    '/a.html',
    `<style>.off { display: none }</style>\n${rows}<p class="off">Lies.</p>\n<p>The end.</p>`,
  );
  const lines = page.text.split('\n');
  expect(lines.filter((line) => line === 'a')).toHaveLength(51_000);
  expect(lines).not.toContain('Lies.');
  expect(page.placeOfLine(lines.indexOf('The end.'))).toEqual({ line: 51_003 });
  expect(page.omissions).toEqual([expect.stringContaining('read in parts')]);
});

test('links are visible, absolute and on the web, and a menu gives links but no text', () => {
  const page = readHtml(
    PAGE_URL,
    `<base href="/docs/"><nav><a href="start">Start</a><a href="tel:5550100">555 0100</a></nav>
<a href="//other.example/"><img alt="Other"></a><a href="x" hidden>Hidden</a><a href="javascript:go()">Go</a><a href="#top">Top</a>`,
  );
  expect(page.links).toEqual([
    { text: 'Start', url: 'https://quay.example/docs/start' },
    { text: 'Other', url: 'https://other.example/' },
  ]);
  expect(page.text).toBe('555 0100\n\nGoTop');
});

test('what is hidden stays hidden from one part of a very large page to the next', () => {
  const page = readHtml('/a.html', `<div\nhidden>${'<p><i>a</i></p>'.repeat(51_000)}</div>\n<p>The end.</p>`);
  expect([page.text, page.placeOfLine(0)]).toEqual(['The end.\n', { line: 3 }]);
});

test.each([
  ['<nav>Opening hours are <b><a href=/x>9 to 5</a></b></nav>', 'Opening hours are 9 to 5'],
  ['<nav><h2>Menu</h2><a href=/>Home</a> | <a href=/x>Shop</a></nav>', '## Menu\n\n|'],
  ['<nav><a href=/>Home</a><h2><a href=/x>Pool shuts</a></h2>', 'Home\n\n## Pool shuts'],
  ['$19<sup>99</sup> or €1.299<sup><b>50</b></sup>', '$19.99 or €1.299,50'],
  ['10<sup>12</sup>, 10<sup>-3</sup>, 101<sub>2</sub>, <sup>1</sup>200', '10^12, 10^-3, 101_2, 1 200'],
  ['H<sub>2</sub>O on the 1<sup>st</sup>, <b>1</b>5 m<sup>2</sup>', 'H2O on the 1st, 15 m2'],
  ['<del>40</del><ins>50</ins>, <s>120</s> 100, <del>$4</del><ins>$5</ins>', '~~40~~50, ~~120~~ 100, ~~$4~~$5'],
  ['Pets are <del>not </del>allowed<s> </s>here', 'Pets are ~~not~~ allowed here'],
  ['<del><p>Rent is <b>2000</b></p></del><p>Free', '~~Rent is 2000~~\n\nFree'],
  ['<del><p>One.<p>Two <s>three</s></del>', '~~One.~~\n\n~~Two three~~'],
  ['<s>$19<sup>99</sup></s> <del><bdi><span>$</span>40.00</bdi></del>', '~~$19.99~~ ~~$40.00~~'],
  ['$500<sup><a href="#n">12</a></sup>, $7<a href="#n"><sup>13</sup></a>', '$500^12, $7^13'],
  ['<a href="/buy">$19<sup>99</sup></a>', '$19.99'],
  ['<p>Hall</p><p># of seats: 12<br>-----</p>', 'Hall\n\n # of seats: 12\n -----'],
])('words and numbers keep their meaning: %s', (html, text) => {
  expect(readHtml(PAGE_URL, html).text.trim()).toBe(text);
});

describe('a table', () => {
  test.each([
    ['INV-1001', 'INV-1001'],
    ['ISO 9001', 'ISO 9001'],
    ['4b', '4b'],
    ['12 months', '12 months'],
    ['500 RMB', ''],
    ['$500 USD', ''],
    ['EUR 50', ''],
    ['2000 EUR', ''],
    ['R$ 50', ''],
    ['100 kr', ''],
    ['5 kg', ''],
  ])('in which "%s" spans two rows has "%s" in the second', (merged, repeated) => {
    const html = `<table><tr><th>A<th>B<tr><td rowspan="2">${merged}<td>Desk<tr><td>Chair</table>`;
    expect(readHtml(PAGE_URL, html).tables()[0].rows[1].cells).toEqual([repeated, 'Chair']);
  });

  test('has an amount that spans rows once, and a name of its own', () => {
    const table = `<table><caption>Bills</caption><tr><th>Who<th>Cost<th>Fee
<tr><td rowspan="2">Ann<td rowspan="2">300<td>$1<sup>50</sup><tr><td>2</table>`;
    const tables = readHtml(PAGE_URL, table.repeat(3)).tables();
    expect(tables.map(({ name }) => name)).toEqual(['Bills', 'Bills (2)', 'Bills (3)']);
    expect(tables[0].rows.map(({ cells }) => cells)).toEqual([
      ['Ann', 300, '$1.50'],
      ['Ann', '', 2],
    ]);
  });

  test('with a header has rows that stand alone', () => {
    const page = readHtml(
      PAGE_URL,
      `<table><caption>Fares</caption>
<tr><th rowspan="2">Line<th colspan="2">Price<tr><th>Adult<th>Child
<tr><td colspan="3">By day
<tr><td rowspan="2"><p>North</p><td>1,200<td>
<tr><td>007<td>-2.5<span hidden>0</span></table>`,
    );
    expect(page.text.trim().split('\n')).toEqual([
      'Fares',
      'Line | Price Adult | Price Child',
      'By day',
      'Line: North | Price Adult: 1,200',
      'Line: North | Price Adult: 007 | Price Child: -2.5',
    ]);
    expect(page.tables()).toEqual([
      {
        name: 'Fares',
        header: ['Line', 'Price Adult', 'Price Child'],
        rows: [
          { place: { line: 4 }, cells: ['North', 1200, ''] },
          { place: { line: 5 }, cells: ['North', '007', -2.5] },
        ],
      },
    ]);
  });

  test.each([
    ['en', 1.299],
    ['de', 1299],
  ])('has numbers as they are read in %s', (language, value) => {
    const html = `<html lang="${language}"><table><tr><th>A</th><th>B</th></tr><tr><td>1.299</td><td>1.2.3</td></tr></table>`;
    expect(readHtml(PAGE_URL, html).tables()[0].rows[0].cells).toEqual([value, '1.2.3']);
  });

  test.each([
    '<table><tr><td>Menu</td><td>Story</td></tr><tr><td>A</td><td>B</td></tr></table>',
    '<table><tr><th>Menu</th><th>Top</th></tr><tr><td>A</td><td><h1>Story</h1></td></tr></table>',
    '<table><tr><th>Menu</th><th>Top</th></tr>Story<tr><td>A</td><td>B</td></tr></table>',
  ])('that is not data loses no text: %s', (html) => {
    const page = readHtml(PAGE_URL, html);
    expect(page.tables()).toEqual([]);
    expect(page.text).toContain('Story');
  });
});

describe('a page that needs scripts', () => {
  test.each([
    SHELL,
    '<header>Shop</header><app-root></app-root><script type="module" src="a.js"></script>',
    '<h1>Shop</h1><p>Loading…</p><script src="a.js"></script>',
    '<p>Bitte aktivieren Sie JavaScript.</p><script>start()</script>',
    '<p>Shop</p><noscript>You need JavaScript.</noscript><script>start()</script>',
  ])('says so if it is a file: %s', (html) => {
    expect(readHtml('/a.html', html).omissions).toEqual([expect.stringContaining('Give its URL')]);
  });

  test.each([
    '<p>We open at nine.</p><script src="analytics.js"></script>',
    '<div id="root"><p>We open at nine.</p></div><script src="a.js"></script>',
    '<div id="root"></div><script type="application/ld+json">{}</script>',
  ])('is not seen in %s', async (html) => {
    const { page, notes } = await fetched('text/html', html);
    expect([page.omissions, notes]).toEqual([[], []]);
  });

  test('is saved as it came, with the reason, if there is no Chromium', async () => {
    const { page, notes } = await fetched('text/html', SHELL);
    expect(page.omissions).toEqual([expect.stringContaining('loop doctor')]);
    expect(notes).toEqual([`${PAGE_URL} could not be opened in Chromium: No Chromium was found. Install it.`]);
  });
});

describe('a saved page', () => {
  test.each([
    ['text/html', '<a href="pool">Pool</a>'],
    ['text/html', '<rss><channel><item><title>Pool</title><link>pool</link></item></channel></rss>'],
    ['text/plain', '{"version":"https://jsonfeed.org/version/1.1","items":[{"id":"1","title":"Pool","url":"pool"}]}'],
  ])('resolves links against where a redirect led: %s %s', async (type, body) => {
    const { artifact, page } = await fetched(type, body, 'https://new.example/town/feed?token=abc');
    expect(page.links).toEqual([{ text: 'Pool', url: 'https://new.example/town/pool' }]);
    expect([page.source, urlOf(artifact)]).toEqual([PAGE_URL, PAGE_URL]);
    expect(artifact.name).not.toContain('token');
  });

  test.each([
    ['html', '<p>Herring.</p>'],
    ['xml', '<rss><channel><item><title>Herring.</title></item></channel></rss>'],
    ['json', '[{"eats":"Herring."}]'],
    ['json', '"Herring."'],
    ['txt', 'Herring.'],
  ])('is read by its plain name, page.%s', async (extension, content) => {
    const artifacts = { read: async () => Buffer.from(content) };
    const page = await readPage({ name: `${PAGE_URL} page.${extension}` }, { artifacts, secrets: createSecrets({}) });
    expect(page).toMatchObject({ source: PAGE_URL, text: expect.stringContaining('Herring.') });
  });

  test.each([
    ['text/html', '<html><body><p>Write <feed> first.</p>'],
    ['text/markdown', '# Feeds\nWrite <rss version="2.0"> first.'],
    ['application/json', '{"Write": first'],
  ])('is not taken for a list by mistake: %s', async (type, body) => {
    const { page } = await fetched(type, body);
    expect(page.items).toBeUndefined();
    expect(page.text).toContain('Write');
  });
});
