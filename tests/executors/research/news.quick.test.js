/** A schedule tells each new item once, and loses none. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createSecrets } from '../../../agents/base/secrets.ts';
import { HOUR, MINUTE } from '../../../agents/base/time.ts';
import { verify } from '../../../executors/research/verify.ts';
import { claimOn, researchHome, researchHomeWithModel, siteOf } from '../../support/research.js';
import { SEED } from '../../support/seed.js';

const item = (id, text = 'Text of it.') =>
  `<item><guid>${id}</guid><title>Story ${id}.</title><description>${text}</description></item>`;
const feed = (items) => [
  'application/rss+xml',
  `<rss version="2.0"><channel><title>Town</title>${items.join('')}</channel></rss>`,
];
const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);
const storiesIn = ({ output }) => [...(output?.answer ?? '').matchAll(/Story (\d+)\./g)].map(([, id]) => Number(id));

/** Returns a function that puts a page up, lets the schedule run once, and gives that run's loop. */
async function follow(text, reply) {
  const pages = {};
  const site = await siteOf(pages);
  const loop = { text, executor: 'research', input: { sources: [`${site.url}/feed`] } };
  const config = { policies: site.policies, loops: { schedules: { news: { every: '1h', loop } } } };
  const home = reply ? (await researchHomeWithModel({}, reply, config)).home : await researchHome({}, config);
  await home.drain();
  return async (page) => {
    pages['/feed'] = page;
    home.pass(HOUR + MINUTE);
    const [made] = await home.takeIn();
    await home.drain();
    return home.show(made.id);
  };
}

describe('with no model', () => {
  test('each item is told exactly once, however they come, go and move', async () => {
    const runs = fc.array(fc.uniqueArray(fc.nat(60), { minLength: 1, maxLength: 45, size: 'max' }), {
      minLength: 3,
      maxLength: 3,
    });
    const property = fc.asyncProperty(runs, async (lists) => {
      const run = await follow('What is new?');
      const told = [];
      for (const ids of lists) told.push(...storiesIn(await run(feed(ids.map((id) => item(id))))));
      expect(told).toEqual([...new Set(lists.flat())]);
    });
    await fc.assert(property, { seed: SEED, numRuns: 4 });
  });

  test('what is past the limit of one answer is told by the next run', async () => {
    const run = await follow('Was gibt es Neues?');
    const page = feed(range(1030).map((id) => item(id)));
    const first = await run(page);
    expect(first.summary).toContain('30 more are in the saved pages');
    expect(first.checks).toMatchObject([{ outcome: 'pass', detail: 'Found 1000 at their places.' }]);
    expect(storiesIn(await run(page))).toEqual(range(30, 1000));
  });

  test('an edited item is not new, and nothing new is a success', async () => {
    const run = await follow('What is new?');
    await run(feed([item(1)]));
    expect(await run(feed([item(1, 'Corrected.')]))).toMatchObject({ status: 'done', output: { nothing_new: true } });
  });

  test('an item that takes over an earlier one’s link is new', async () => {
    const run = await follow('What is new?');
    const latest = (id) => feed([`<item><link>https://example.com/latest</link><title>Story ${id}.</title></item>`]);
    await run(latest(1));
    expect(storiesIn(await run(latest(2)))).toEqual([2]);
  });

  test('of the items on a subject, those that the first answer had no room for come next', async () => {
    const run = await follow('Which ferries are late?');
    const page = feed(range(20).map((id) => item(id, id < 8 ? `Ferry ${id} is late.` : 'Buses run.')));
    const told = [await run(page), await run(page)].flatMap(({ summary }) => summary.match(/Ferry \d/g));
    expect(told.sort()).toEqual(range(8).map((id) => `Ferry ${id}`));
    expect((await run(page)).output.nothing_new).toBe(true);
  });

  test.each([
    'What is new on the Rust blog?',
    'What’s new on HN?',
    'Check the feed and tell me what happened',
    'Give me today’s top stories',
    'Was gibt es Neues bei Heise?',
    'Anything from Town?',
    'Tell me about new posts on HN',
    'What is new? Keep it to about five lines',
    'Which stories are new today?',
    'Is there anything new?',
  ])('"%s" has no subject that an item must be about', async (text) => {
    const run = await follow(text);
    expect(storiesIn(await run(feed([item(1)])))).toEqual([1]);
    expect(storiesIn(await run(feed(range(30).map((id) => item(id)))))).toHaveLength(29);
  });

  test('a request for news on a subject gets all such items from the first run, and a count of the others', async () => {
    const run = await follow('Anything on ferries?');
    expect((await run(feed([item(50)]))).summary).toMatch(/^Nothing new on that.*left out: 1\./s);
    const page = feed(range(20).map((id) => item(id, id < 8 ? 'The ferry is late.' : 'Buses run.')));
    expect(storiesIn(await run(page))).toEqual(range(8));
  });

  test('every new line of a page on a subject is told', async () => {
    const run = await follow('Which ferries are late?');
    const pageOf = (count) => [
      'text/html',
      range(count)
        .map((id) => `<p>Story ${id}. A ferry is late.</p>`)
        .join(''),
    ];
    await run(pageOf(1));
    expect(storiesIn(await run(pageOf(13)))).toEqual(range(12, 1));
  });

  test.each([
    ['a page', (lines) => ['text/html', `<h1>Log</h1>${lines.map((line) => `<p>${line}</p>`).join('')}`]],
    ['JSON', (lines) => ['application/json', JSON.stringify(lines.map((status, id) => ({ id, status })))]],
  ])('every changed part of %s is told, and no other', async (_, pageOf) => {
    const run = await follow('What is new?');
    await run(pageOf(['Story 1.', 'Story 2.']));
    const changed = ['Story 1.', ...range(9, 10).map((id) => `Story ${id}.`)];
    expect(storiesIn(await run(pageOf(changed)))).toEqual(range(9, 10));
  });
});

test('the items that a model passes over are listed after its answer, and it is not asked if nothing is new', async () => {
  let asked = 0;
  const run = await follow('What is new?', (prompt) => {
    asked++;
    return { claims: [claimOn(prompt, 'Story 3.', 'The third matters most.')] };
  });
  const page = feed(range(35).map((id) => item(id)));
  expect(storiesIn(await run(page)).sort((a, b) => a - b)).toEqual(range(35));
  expect([(await run(page)).output.nothing_new, asked]).toEqual([true, 1]);
});

test('the verifier fails "nothing new" if the saved page has something', async () => {
  const action = { text: 'What is new?', plan: { sources: ['https://a.example/'], seen: { name: 'seen.txt' } } };
  const read = async ({ name }) => Buffer.from(name === 'seen.txt' ? 'other' : feed([item(1)])[1]);
  const result = { output: { citations: [], nothing_new: true }, evidence: [{ name: 'https://a.example/ page.xml' }] };
  const checks = await verify(action, result, { artifacts: { read }, secrets: createSecrets({}) });
  expect(checks).toMatchObject([{ name: 'nothing new', outcome: 'fail', detail: '1 new passages bear on it.' }]);
});
