import { expect, test } from 'vitest';
import { loopId } from '../../../agents/base/hashing.ts';
import { addArchive, addLoose, closedLoop, recordTemplate } from '../../support/closed-loops.js';
import { openDashboard, screenshots } from '../../support/dashboard.js';
import { HOUR, Home, MINUTE } from '../../support/home.js';
import { opened } from '../../support/open.js';

const PATIENCE = { timeout: 60_000 };

/** "Chore 0" closed first, and each of the others a minute later. Every tenth has failed. */
async function homeWithChores(count) {
  const home = new Home({ policies: { timezone: 'Europe/Berlin', history: 'manual' } });
  const template = await recordTemplate();
  const { store } = (await opened(home)).runtime;
  const chores = Array.from({ length: count }, (_, index) =>
    closedLoop(template, {
      name: `n${index}`,
      title: `Chore ${index}`,
      answer: index === 7 ? 'The café is shut.' : 'Made.',
      moved_at: new Date(Date.parse('2020-01-06T08:00:00Z') + index * MINUTE).toISOString(),
      ...(index % 10 === 0 && { status: 'failed', why: 'Its checks failed three times.' }),
    }),
  );
  for (let start = 0; start < count; start += 100) await addArchive(store, chores.slice(start, start + 100));
  return { home, store, template };
}

function controlsOf(page) {
  const results = page.getByRole('region', { name: 'Results' });
  const titles = () => results.locator('li > a').allTextContents();
  return {
    results,
    titles,
    search: page.getByRole('searchbox'),
    pager: page.getByRole('navigation', { name: 'Pages, below' }),
    expectTotal: (words) => expect.poll(() => results.getByRole('status').textContent(), PATIENCE).toBe(words),
    expectFirst: (title) => expect.poll(async () => (await titles())[0], PATIENCE).toBe(title),
  };
}

test('all of 2,002 closed loops can be paged through, searched and filtered, by the address too', async () => {
  const { home } = await homeWithChores(2002);
  const { page, api, visit } = await openDashboard(home, { hash: '#/loops' });
  const { titles, search, pager, expectTotal, expectFirst } = controlsOf(page);
  await expectTotal('2,002 loops');
  const pages = await Promise.all(Array.from({ length: 41 }, (_, index) => api(`search?page=${index + 1}`)));
  const paged = pages.flatMap(({ json }) => json.loops.map(({ title }) => title));
  expect(paged).toEqual(Array.from({ length: 2002 }, (_, index) => `Chore ${2001 - index}`));
  expect((await api('search?page=999')).json).toMatchObject({ page: 41, loops: { length: 2 } });
  expect((await api('loops')).json).toMatchObject({ length: 500, 0: { text: 'Do it.', priority: 'normal' } });

  await pager.getByRole('button', { name: 'Older' }).press('Enter');
  await expectFirst('Chore 1951');
  await page.keyboard.press('Enter');
  await expectFirst('Chore 1901');
  await pager.getByRole('button', { name: 'Oldest' }).click();
  await expectFirst('Chore 1');

  await search.pressSequentially('CAFE shut');
  await expectTotal('1 loop');
  expect([await titles(), new URL(page.url()).hash]).toEqual([['Chore 7'], '#/loops?text=CAFE+shut']);
  await page.getByLabel('Status').selectOption('failed');
  await expectTotal('No loop matches');
  await page.goBack();
  await expectTotal('1 loop');
  await page.getByRole('link', { name: 'Clear all' }).click();
  await expectTotal('2,002 loops');
  expect(await search.inputValue()).toBe('');

  await visit('#/loops?status=failed&since=2020-01-06T08:10:00.000Z&until=2020-01-06T08:30:00.000Z');
  await expectTotal('3 loops');
  expect(await page.getByLabel('Since').inputValue()).toBe('2020-01-06 09:10');
  await page.getByLabel('Until').fill('soonish');
  await page.keyboard.press('Enter');
  expect(await page.getByRole('alert').textContent()).toContain('"soonish" is not a time');
  expect(await titles()).toEqual([]);
  await page.getByLabel('Until').fill('2020-01-06');
  await page.keyboard.press('Enter');
  await expectTotal('89 loops');
  await screenshots(page, 'loops');
});

test('the list updates, but not under the pointer or over typed text, and counts as the report does', async () => {
  const { home, store, template } = await homeWithChores(3);
  const { page, api, visit } = await openDashboard(home, { hash: '#/loops' });
  const { results, titles, expectTotal, expectFirst } = controlsOf(page);
  await expectTotal('3 loops');
  await page.getByLabel('Since').pressSequentially('yest');
  await api('enqueue', { text: 'First new', at: '+1d' });
  await expectFirst('First new');
  expect(await page.getByLabel('Since').inputValue()).toBe('yest');
  await page.getByLabel('Since').fill('');

  const pointedAt = results.getByRole('link', { name: 'Chore 2' });
  await pointedAt.hover();
  const place = await pointedAt.boundingBox();
  await api('enqueue', { text: 'Second new', at: '+1d' });
  await api(`retry/${loopId('n0')}`, {});
  await expectTotal('5 loops');
  await results.getByRole('listitem').filter({ hasText: 'Chore 0' }).getByText(/^open/).waitFor();
  expect(await titles()).toEqual(['First new', 'Chore 2', 'Chore 1', 'Chore 0']);
  expect(await pointedAt.boundingBox()).toEqual(place);
  await screenshots(page, 'loops-held');
  await page.mouse.move(0, 0);
  await expectFirst('Chore 0');

  const moved_at = new Date(Date.now() - HOUR).toISOString();
  const family = [{ name: 'parent' }, ...['one', 'two'].map((name) => ({ name, parent: loopId('parent') }))];
  await addLoose(
    store,
    family.map((member) => closedLoop(template, { ...member, moved_at })),
  );
  const { counts, since, until } = await home.json('report');
  await visit(`#/loops?status=done&since=${since}&until=${until}`);
  expect(counts.done).toBe(2);
  await expectTotal('2 loops and 1 parent');
});
