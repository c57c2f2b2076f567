import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFeed } from '../../../executors/research/web/feeds/index.ts';
import { readJson } from '../../../executors/research/web/lists.ts';
import { SEED } from '../../support/sampling.js';

const FEED_URL = 'https://town.example/blog/feed';
const rss = (...items) =>
  `<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Town</title><link>https://town.example/</link>${items.map((item) => `<item>${item}</item>`).join('')}</channel></rss>`;
const atom = (entry, attributes = '') =>
  `<feed xmlns="http://www.w3.org/2005/Atom" ${attributes}><title>Town</title><entry><title>Pool</title>${entry}</entry></feed>`;
const textsOf = ({ text, items }) => items.map(({ start, end }) => text.slice(start, end));
const idsOf = (feed) => readFeed(FEED_URL, feed).items.map(({ id }) => id);

test.each([
  [
    rss(
      '<title>Pool</title><link>/pool</link><pubDate>Mon, 04 May 2026</pubDate><description>It shuts […]</description><content:encoded><![CDATA[<h2>When</h2><p>It shuts in May.</p><p hidden>Lies.</p>]]></content:encoded>',
    ),
    '## Pool\nhttps://town.example/pool\nMon, 04 May 2026\nWhen\n\nIt shuts in May.',
  ],
  [
    rss('<title>Vec&lt;T&gt; & co</title><guid>https://town.example/1</guid>'),
    '## Vec<T> & co\nhttps://town.example/1',
  ],
  [rss('<title>Pool</title><guid isPermaLink="false">https://town.example/1</guid>'), '## Pool\n.'],
  [
    rss('<description>It shuts.</description><enclosure url="a.mp3"/>'),
    '## It shuts.\nhttps://town.example/blog/a.mp3\nIt shuts.',
  ],
  [
    atom(
      '<link rel="replies" href="/replies"/><link type="application/pdf" href="a.pdf"/><link href="pool"/>',
      'xml:base="/2026/"',
    ),
    '## Pool\nhttps://town.example/2026/pool',
  ],
  [
    atom('<content type="text">Use &lt;b&gt;x&lt;/b&gt;.\n## Not an item</content>'),
    '## Pool\nUse <b>x</b>.\n ## Not an item',
  ],
  [
    atom('<summary>In short.</summary><content type="html">&lt;p&gt;Shut.&lt;/p&gt;</content>'),
    '## Pool\nIn short.\n\nShut.',
  ],
  [
    atom('<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">1 &lt; <b>2</b></div></content>'),
    '## Pool\n1 < 2',
  ],
  [
    atom('<content type="text"><![CDATA[Write <rss version="2.0">.]]></content>'),
    '## Pool\nWrite <rss version="2.0">.',
  ],
  [
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"><channel><title>Town</title></channel><item rdf:about="https://town.example/1"><title>Pool</title></item></rdf:RDF>',
    '## Pool\nhttps://town.example/1',
  ],
  [
    '{"version":"https://jsonfeed.org/version/1","items":[{"id":1,"title":"Pool","url":"/1","content_html":"<p>Shut.</p>"}]}',
    '## Pool\nhttps://town.example/1\nShut.',
  ],
  [rss('<title>Ferry</title><description>It stops on Monday.'), '## Ferry\nIt stops on Monday.'],
  [`<br /><b>Warning</b>: no cache\n<?xml version="1.0"?><!-- <feed> -->${rss('<title>Pool</title>')}`, '## Pool\n.'],
])('an item has its title, link, date and content: %s', (feed, expected) => {
  expect(textsOf(readFeed(FEED_URL, feed))).toEqual([expected]);
});

describe('a fault in one item', () => {
  const FAULTS = [
    '<body>x<br>y</body>',
    '<image><img src="x"></image>',
    '<enclosure url="a.mp3">',
    '<category>a < b</category>',
    '<comments><![CDATA[Never closed</comments>',
    '</b>',
    '',
  ];

  test('costs no item, and none of its own fields', () => {
    const keepsAll = (faults) => {
      const items = faults.map(
        (fault, index) => `<title>T${index}</title>${fault}<description><![CDATA[<b>D${index}</b>]]></description>`,
      );
      const document = readFeed(FEED_URL, rss(...items));
      const expected = faults.map((_, index) => expect.stringMatching(new RegExp(`^## T${index}\n.*D${index}`, 's')));
      expect([textsOf(document), document.omissions]).toEqual([expected, []]);
    };
    fc.assert(fc.property(fc.array(fc.constantFrom(...FAULTS)), keepsAll), { seed: SEED, numRuns: 40 });
  });

  test.each([
    [rss('<title>A</title><description>If a < b &amp; c.</description>'), '## A\nIf a < b & c.'],
    [rss('<title>A</title><xhtml:body>x &lt;i&gt;<br>y</xhtml:body>'), '## A\nx <i>\ny'],
    [rss('<title>A</title>').replace('</item>', ''), '## A\n.'],
    [rss('<title>A</title>').replace('<item>', '<image><img src="x"></image><item>'), '## A\n.'],
    [
      atom('<link href="/a"><content type="xhtml"><div>x<br>y</div></content>'),
      '## Pool\nhttps://town.example/a\nx\ny',
    ],
    [
      '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><channel><title>Town</title></channel><item><br><title>A</title></item></rdf:RDF>',
      '## A\n.',
    ],
  ])('is mended: %s', (feed, expected) => {
    const document = readFeed(FEED_URL, feed);
    expect(textsOf(document)).toEqual([expected]);
    expect(document.text).toMatch(/^# Town/);
  });

  test('is named if it cannot be mended', () => {
    const document = readFeed(FEED_URL, rss('<title>A</title>', 'No fields.', '<title>C</title>'));
    expect(textsOf(document)).toEqual(['## A\n.', '## C\n.']);
    expect(document.omissions).toEqual(['Item 2 of the feed could not be read.']);
  });
});

test.each([
  [atom('').replace('Pool', 'Fix &lt;img&gt; and &lt;style&gt;&lt;/style&gt;'), 'Fix <img> and <style></style>'],
  [rss('<title>Fix &lt;br&gt; and &lt;style&gt; in Ann&amp;#8217;s</title>'), 'Fix <br> and <style> in Ann’s'],
  [rss('<title>Fix &lt;b&gt;this&lt;/b&gt;</title>'), 'Fix this'],
])('a title keeps its words: %s', (feed, title) => {
  expect(textsOf(readFeed(FEED_URL, feed))).toEqual([`## ${title}\n.`]);
});

test.each([
  ['type="application/octet-stream"', 'It shuts.', 'It shuts.'],
  ['type="text/html" mode="base64"', '<p>It shuts.</p>', 'It shuts.'],
  ['type="image/png"', '\x89PNG\0', '.'],
])('content in Base64 is read if it is text: %s', (attributes, content, expected) => {
  const feed = atom(`<content ${attributes}>${btoa(content)}</content>`);
  expect(textsOf(readFeed(FEED_URL, feed))).toEqual([`## Pool\n${expected}`]);
});

test('long content is not cut', () => {
  const content = `${'Word. '.repeat(2000)}The end.`;
  expect(readFeed(FEED_URL, rss(`<title>A</title><description>${content}</description>`)).text).toContain(content);
});

test('the links in a file are on the site of its feed', () => {
  expect(readFeed('/a.rss', rss('<title>A</title><link>/a</link>')).text).toContain('https://town.example/a');
});

test('a feed that was cut short gives its whole items, and says so', () => {
  const feed = rss('<title>One</title>', '<title>Two</title><description><![CDATA[Cut here.]]></description>');
  const document = readFeed(FEED_URL, feed.slice(0, feed.indexOf('here')));
  expect(textsOf(document)).toEqual(['## One\n.']);
  expect(document.omissions).toEqual([expect.stringContaining('cut short')]);
});

test('an empty feed has no items, and what is no feed is refused', () => {
  expect(idsOf('<rss><channel></channel></rss>')).toEqual([]);
  expect(() => idsOf('<feed><item>Misnamed.</item></feed>')).toThrow('no item can be read');
  expect(() => idsOf('<html></html>')).toThrow('not an RSS');
});

describe('the identity of an item', () => {
  test.each(['<guid>7</guid>', '<link>/7</link><pubDate>Tue, 14 May 2030 10:00:00 GMT</pubDate>'])(
    'outlasts an edit and a move, given %s',
    (key) => {
      const [before] = idsOf(rss(`${key}<title>Pool</title>`));
      expect(idsOf(rss('<title>New</title>', `${key}<title>Pool (updated)</title>`))[1]).toBe(before);
    },
  );

  test('is not the link to the site, nor a title that is used again', () => {
    const statusOf = (text) =>
      rss(`<title>Status</title><link>https://town.example/</link><description>${text}</description>`);
    expect(idsOf(statusOf('Up.'))).not.toEqual(idsOf(statusOf('Down.')));
  });

  test('is its own, whatever the items have in common', () => {
    const field = (tag) => fc.constantFrom('', `<${tag}>a</${tag}>`, `<${tag}>b</${tag}>`);
    const fields = fc.tuple(field('guid'), field('link'), field('title')).map((parts) => parts.join(''));
    const keepsAll = (items) => {
      const ids = idsOf(rss(...items.map((item, index) => `${item}<description>Text ${index}</description>`)));
      expect(new Set(ids.filter(Boolean)).size).toBe(items.length);
    };
    fc.assert(fc.property(fc.array(fields), keepsAll), { seed: SEED });
  });
});

describe('JSON', () => {
  const read = (value) => readJson(FEED_URL, JSON.stringify(value));

  test('has an item for each member of its outermost lists', () => {
    const document = read({ open: [{ id: 1, title: 'Leak', tags: ['a', 'b'] }], closed: [{ id: 1 }], total: 2 });
    expect(textsOf(document)).toEqual(['## open: Leak\nid: 1\ntitle: Leak\ntags: a\ntags: b', '## closed\nid: 1']);
    expect(document.text).toMatch(/^total: 2\n/);
  });

  test('knows a member by its content', () => {
    const [first] = read([{ id: 7, price: 1 }]).items;
    expect(
      read([
        { id: 7, price: 2 },
        { id: 7, price: 1 },
      ]).items.map(({ id }) => id === first.id),
    ).toEqual([false, true]);
  });

  test('with no list has no items', () => {
    expect(read({ a: { b: 1 } })).toMatchObject({ text: 'a.b: 1', items: undefined });
  });
});
