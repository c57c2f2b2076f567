import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alertFor } from '../../agents/policy/alerts.ts';
import { page } from '../../executors/page/index.ts';
import { readValue } from '../../executors/page/reading.ts';
import { HOUR } from '../support/home.js';
import { SEED } from '../support/seed.js';
import { serve } from '../support/server.js';
import { stagedHome } from '../support/stage-by-stage.js';

const URL = 'https://shop.example/kettle?variant=2';
const shop = (body, rest = '') => `<title>Shop</title><main><h1>Kettle</h1>${body}</main>${rest}`;
const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const product = (offers, name = 'Kettle') => ({ '@type': 'Product', name, offers });
const priceOf = (html) => readValue(html, { url: URL, read: 'price' });

test.each([
  [shop(jsonLd({ '@graph': [product({ price: '95.50', priceCurrency: 'EUR' })] })), '95.50 EUR'],
  [shop(jsonLd([product({ price: 5 }, 'Filter'), product({ price: 95 })])), '95'],
  [
    shop(
      jsonLd(
        product([
          { price: 80, url: '?variant=1' },
          { price: 95, url: '?variant=2' },
        ]),
      ),
    ),
    '95',
  ],
  [
    shop(jsonLd(product({ priceSpecification: [{ price: 120, priceType: 'StrikethroughPrice' }, { price: 95 }] }))),
    '95',
  ],
  [shop(`${jsonLd(product({ price: 120 }))}<del>$120</del> <ins>$95</ins>`), '$95'],
  [shop(`${jsonLd(product({ price: '1.299' }))}<p>1.299,00 €`), '1299'],
  [shop('<p itemscope itemtype="https://schema.org/Offer"><b itemprop="price" content="95">ninety-five</b>'), '95'],
  [
    shop('<meta property="product:price:amount" content="95,5"><meta property="product:price:currency" content="SEK">'),
    '95.50 SEK',
  ],
  [shop('<p>1.299,00&nbsp;€'), '1299 €'],
  [shop('<p>$1,299.00'), '$1299'],
  [shop('<p>$12<sup>99</sup>'), '$12.99'],
  [shop('<p>12€99'), '12.99 €'],
  [shop('<p>Was £120, now £95. Save £25<p>£4.99 delivery<p hidden>£1'), '£95'],
  [shop('<span class="old-price">$120</span><span>$95</span>', '<aside>Toaster $30</aside>'), '$95'],
])('the price in %s is %s', (html, shown) => {
  expect(priceOf(html)).toMatchObject({ item: 'Kettle', shown });
});

test.each([
  [shop('<p>Ask us'), 'shows none'],
  [shop('<s>$120</s>'), 'shows none'],
  [shop('<p>Small $80<p>Large $95'), 'several ($80, $95)'],
  [shop('<p>From $80'), 'lowest'],
  [shop('<p>$1.299'), 'two ways'],
  [shop(jsonLd(product({ '@type': 'AggregateOffer', lowPrice: 80, highPrice: 95 }))), 'declares several'],
  [shop(`${jsonLd(product({ price: 80 }))}<p>$95`), 'declares 80, but shows $95'],
  ['<div>'.repeat(20_000), 'cannot be read'],
])('no price is guessed (%#)', (html, cause) => {
  expect(() => priceOf(html)).toThrow(cause);
});

test('a price is read as any of several countries writes it', () => {
  const locales = fc.constantFrom('en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'nl-NL', 'pl-PL', 'pt-BR', 'sv-SE');
  const currencies = fc.constantFrom('EUR', 'USD', 'CHF');
  const property = fc.property(locales, currencies, fc.integer({ min: 1, max: 1e9 }), (locale, currency, cents) => {
    const written = new Intl.NumberFormat(locale, { style: 'currency', currency }).format(cents / 100);
    expect(priceOf(shop(`<p>${written}`)).value).toBe(cents / 100);
  });
  fc.assert(property, { seed: SEED });
});

test.each([
  ['in stock', '<p>Only 10 <b>In</b>\n Stock', true],
  ['in stock', '<p>Not currently in stock', false],
  ['in stock', '<p>0 in stock', false],
  ['in stock', '<dl><dt>In stock:<dd>No</dl>', false],
  ['in stock', '<p>Email me when it is back in stock', false],
  ['in stock', '<p>Back in stock soon', false],
  ['in stock', '<p>Sold out</p></main><aside>Toaster, in stock</aside>', false],
  ['in stock', jsonLd(product({ availability: 'https://schema.org/InStock' })), true],
  ['in stock', '<button>Add to cart</button>', true],
  ['in stock', '<button disabled>Add to cart</button>', false],
  ['available', '<p>Unavailable', false],
  ['available', '<p>Tickets aren’t available', false],
  ['sold out', '<button disabled>Sold out</button>', true],
])('%j in %s is %s', (find, body, value) => {
  expect(readValue(shop(body), { url: URL, find }).value).toBe(value);
});

test('words that are both said and denied, and a page with no text, settle nothing', () => {
  expect(() => readValue(shop('<p>S: in stock<p>M: not in stock'), { url: URL, find: 'in stock' })).toThrow('denies');
  expect(() => readValue('<script>render()</script>', { url: URL, find: 'open' })).toThrow('no text');
});

test('the verifier fails a value that the saved page does not give', async () => {
  const html = shop('<p>$95');
  const tools = { artifacts: { read: async () => Buffer.from(html) } };
  const result = { output: { ...priceOf(html), value: 9 }, evidence: [{}] };
  expect(await page.verify({ input: { url: URL, read: 'price' } }, result, tools)).toMatchObject([{ outcome: 'fail' }]);
});

/** Runs an hourly watch once for each body, and gives the notices of each run. */
async function watchPage(input, on_change, bodies) {
  let current;
  const site = await serve((_, response) => response.writeHead(current ? 200 : 503).end(current && shop(current)));
  const loop = { text: 'Watch', executor: 'page', input: { url: site.url, ...input } };
  const loops = { schedules: { kettle: { every: '1h', loop, on_change } } };
  const home = await stagedHome({}, { loops, policies: { network: { allow_private: [site.address] } } });
  await home.drain();
  const heard = [];
  for (const body of bodies) {
    current = body;
    const known = home.notices().length;
    home.pass(HOUR);
    await home.drain();
    const texts = home
      .notices()
      .slice(known)
      .map(({ text }) => text);
    heard.push(
      texts
        .join('\n\n')
        .replaceAll(site.url, 'URL')
        .replace(/ \(\w+\)/, ''),
    );
  }
  return heard;
}

test('a condition is told when it becomes true, and when the value changes while it is', async () => {
  const prices = ['$99', '$99', '$90', '$100', '$130', '$90'];
  const alert = (values) => `Changed, unproven: Watch\n\nKettle\n${values}\nThat is below 100.\nURL`;
  expect(await watchPage({ read: 'price' }, { field: 'value', below: 100 }, prices)).toEqual([
    alert('Now: $99'),
    '',
    alert('Was: $99\nNow: $90'),
    '',
    '',
    alert('Was: $130\nNow: $90'),
  ]);
});

test('a watch for words tells of them once, and a failed run does not make them news again', async () => {
  const heard = await watchPage({ find: 'in stock' }, { field: 'value', equals: true }, [
    'Sold out',
    'In stock',
    null,
    'In stock',
  ]);
  expect(heard[0]).toBe('');
  expect(heard[1]).toContain('Kettle\nWas: not in stock\nNow: in stock\nURL');
  expect(heard[2]).toContain('503');
  expect(heard[3]).not.toContain('Changed');
});

test('a condition that could never be judged or met is a fault of the configuration', async () => {
  const faultOf = async (on_change) => {
    const home = await stagedHome();
    home.files.write(
      'config/loops.yaml',
      JSON.stringify({ schedules: { a: { every: '1h', loop: { text: 'a' }, on_change } } }),
    );
    home.runtime.settings.reload();
    return home.runtime.settings.error?.message;
  };
  expect(await faultOf({ below: 1 })).toContain('needs a field');
  expect(await faultOf({ field: 'value', below: 1, above: 2 })).toContain('no number is both');
});

const browserRun = (watched, condition) => ({
  output: { steps: { look: { url: URL, title: 'Kettle', extracted: { watched } } } },
  watch: { field: 'steps.look.extracted.watched', ignore: [], ...condition },
});

test('an alert from a browser step names the page and its link, and a condition reads the number in its text', () => {
  const below = { below: 1300 };
  expect(alertFor(browserRun('1.299,00 €', below), browserRun('1.399,00 €', below)).text).toBe(
    `Kettle\n\nBefore:\n1.399,00 €\n\nAfter:\n1.299,00 €\n\nThat is below 1300.\n\n${URL}`,
  );
  expect(alertFor(browserRun('$1,399', below), undefined)).toBeUndefined();
});

test('a value that is no number is told once, and a changed condition is judged afresh', () => {
  const unclear = browserRun('$10 or $12', { below: 11 });
  expect(alertFor(unclear, undefined)).toMatchObject({ kind: 'fault' });
  expect(alertFor(unclear, unclear)).toBeUndefined();
  expect(alertFor(browserRun('$12', { below: 15 }), browserRun('$12', { below: 11 })).text).toContain('Now: $12');
});
