/** The first screen's data, from the routes called in this process. */

import { expect, test, vi } from 'vitest';
import { cancel } from '../../../agents/api/acting.ts';
import { cost, PLAIN, report, writeReport } from '../../../agents/api/views.ts';
import { closeIncident, notify, openIncident } from '../../../agents/loops/notices.ts';
import { statePaths } from '../../../agents/store/layout.ts';
import { describeNeedCount } from '../../../schemas/wording.ts';
import { now } from '../../../scripts/dashboard/now.ts';
import { costBreakdown, notices, outcomes } from '../../../scripts/dashboard/period.ts';
import { DAY, HOUR } from '../../support/home.js';
import { executorNamed } from '../../support/open.js';
import { sendingHome } from '../../support/sending.js';
import { effectOn, TestClock } from '../../support/stage-by-stage.js';

const FILE = { name: 'a.png', sha256: 'a'.repeat(64), bytes: 1 };

const ask = (route, home, query) => route({ runtime: home.runtime, query: new URLSearchParams(query) });
const homeWith = (config, ...executors) => sendingHome(config, { clock: new TestClock(), executors });

test.each([
  ['a short text', {}, 'Hello'],
  ['a long text', { says: 'x'.repeat(2001) }, null],
  ['a change to a file', { changed: ['a.txt'] }, null],
  ['a text with a picture', { attachment: FILE }, null],
  ['a message that carries a file', { parts: [{ file: FILE }] }, null],
])('a card may offer Approve only if it has the whole effect: %s', async (_, fields, wholeEffect) => {
  const describe = async () => ({ says: 'Hello', binds: {}, parts: [{}], approval: 'required', ...fields });
  const home = await homeWith({}, executorNamed('doer', { effect: effectOn([], { describe }) }));
  await home.add({ executor: 'doer' });
  await home.drain();
  expect(ask(now, home).needs.shown).toMatchObject([{ need: 'approval', wholeEffect }]);
});

test('it counts as the report does, a workflow by its steps', async () => {
  const home = await homeWith();
  const steps = ['maker', 'maker', 'sender'].map((executor, index) => ({ id: `s${index}`, text: 'Step.', executor }));
  await home.add({ steps });
  await home.add({ steps: steps.slice(0, 2) });
  await home.drain();
  const { needs_you, done } = report(home.runtime).counts;
  expect([needs_you, done]).toEqual([1, 4]);
  expect([ask(now, home).needs.total, (await ask(outcomes, home)).done.total]).toEqual([needs_you, done]);
});

test('cost is that of the calls begun in the period, as they were settled, by the owner’s days', async () => {
  const home = await homeWith({ policies: { timezone: 'Asia/Tokyo' } });
  const loop = await home.add({ text: 'Spender', executor: 'maker' });
  const pairs = (rows) => rows.map(({ key, usd }) => [key, usd]);
  await home.settle(await home.reserve(loop, 'old'), 0.4);
  home.pass(6 * HOUR);
  const call = await home.reserve(loop, 'new');
  expect((await ask(costBreakdown, home, { since: '1h' })).total).toMatchObject({ usd: 0.5, estimated_usd: 0.5 });
  await home.settle(call, 0.1);

  const cost = await ask(costBreakdown, home, { since: '2d' });
  expect(Object.fromEntries(pairs(cost.days))).toEqual({ '2030-05-14': 0.4, '2030-05-15': 0.1 });
  expect(Object.fromEntries(pairs(cost.agents))).toEqual({ old: 0.4, new: 0.1 });
  expect([pairs(cost.models), cost.loops.shown]).toMatchObject([
    [['large', 0.5]],
    [{ key: loop, title: 'Spender', usd: 0.5 }],
  ]);
  expect((await ask(costBreakdown, home, { since: '2030-05-14', until: '2030-05-14' })).total.usd).toBe(0.4);
});

test('notices are shown whether or not they went, and those that only repeat a list are not news', async () => {
  const home = await homeWith();
  await home.add({ executor: 'maker' });
  await home.ask('One');
  const incident = { code: 'schedule', subject: 's', message: 'It cannot run.', hint: 'Correct it.' };
  await home.store.transact((tx) => {
    openIncident(tx, incident);
    notify(tx, { kind: 'alert', text: 'The clock has gone back.' });
    notify(tx, { kind: 'reply', text: 'On it.' });
  });
  const news = async () => (await ask(outcomes, home)).news.shown;
  expect(await news()).toMatchObject([{ text: 'The clock has gone back.' }]);

  await home.store.transact((tx) => {
    for (const notice of home.notices()) {
      if (notice.kind === 'alert') tx.put(statePaths.notice(notice.id), { ...notice, undelivered: 'Blocked.' });
      else tx.remove(statePaths.notice(notice.id));
    }
    closeIncident(tx, 'schedule', 's');
  });
  expect(await news()).toMatchObject([{ undelivered: 'Blocked.', isCleared: false }, { isCleared: true }]);
  const kinds = (await ask(notices, home)).shown.map(({ kind }) => kind);
  expect(kinds.sort()).toEqual(['alert', 'alert', 'approval', 'outcome']);
});

test('asking again does not read the period again', async () => {
  const home = await homeWith();
  await home.ask('One', 'Two');
  await ask(notices, home);
  const read = vi.spyOn(home.store.journal, 'read');
  expect((await ask(notices, home)).total).toBe(2);
  expect(read.mock.calls.length).toBeLessThan(home.store.catalog.seq / 2);
  home.pass(2 * DAY);
  expect((await ask(notices, home)).total).toBe(0);
});

test.each([
  [{}, '2030-05-13T10:00:00.000Z', '2030-05-14T10:00:00.000Z'],
  [{ since: '7d' }, '2030-05-07T10:00:00.000Z', '2030-05-14T10:00:00.000Z'],
  [{ since: 'today' }, '2030-05-13T15:00:00.000Z', '2030-05-14T10:00:00.000Z'],
  [{ since: 'yesterday', until: 'yesterday' }, '2030-05-12T15:00:00.000Z', '2030-05-13T14:59:59.999Z'],
])('in Tokyo, %j is from %s to %s', async (query, since, until) => {
  const home = await homeWith({ policies: { timezone: 'Asia/Tokyo' } });
  expect(await ask(outcomes, home, query)).toMatchObject({ since, until });
});

test.each([
  [{ since: '2031-01-01' }, /still to come/],
  [{ since: '1h', until: '2d' }, /before it starts/],
  [{ limit: 'many' }, /not a whole number/],
])('%j is refused', async (query, message) => {
  await expect(ask(notices, await homeWith(), query)).rejects.toThrow(message);
});

test('what is stuck comes before any number of approvals, and every kind is counted', async () => {
  const execute = async () => ({ kind: 'question', question: 'Which one?' });
  const home = await homeWith({}, executorNamed('asker', { execute }));
  const [first] = await home.ask('One', 'Two', 'Three');
  home.pass(HOUR);
  await home.add({ executor: 'asker' });
  await home.add({ executor: 'maker', after: [first] });
  await home.act(first, cancel);
  await home.drain();
  const kindsIn = (entries) => entries.map(({ need }) => need);
  const { needs, needCounts } = ask(now, home, { limit: 1 });
  expect([kindsIn(needs.shown), needs.total]).toEqual([['failed_dependency'], 4]);
  expect(needCounts.map(describeNeedCount)).toEqual(['1 cannot start', '1 question', '2 approvals']);
  expect(kindsIn(report(home.runtime).needs_you)).toEqual(['failed_dependency', 'answer', 'approval', 'approval']);
  expect(kindsIn(ask(now, home, { need: 'approval' }).needs.shown)).toEqual(['approval', 'approval']);
  expect(() => ask(now, home, { need: 'nap' })).toThrow('not a kind of need');
});

test('what is set aside for a run is not spent, unless the run is killed', async () => {
  const home = await homeWith();
  const loop = await home.add({ executor: 'maker' });
  await home.plan();
  await home.settle(await home.reserve(loop, 'coder'), 0.25);
  await home.reserve(loop, 'coder');
  const written = () => writeReport(report(home.runtime), { ...PLAIN, zone: 'UTC' }, false);
  const { total, reservedUsd, loops } = await ask(costBreakdown, home);
  expect([total.usd, total.estimated_usd, loops.shown[0].usd, reservedUsd]).toEqual([0.25, 0, 0.25, 0.5]);
  expect(written()).toContain('Cost $0.25 for 2 calls. $0.50 is set aside for work under way.');
  expect(cost(home.runtime, 'day').reserved_usd).toBe(0.5);

  await home.killHolderOf(loop);
  expect((await ask(outcomes, home)).spending).toMatchObject({ total: { usd: 0.75 }, reservedUsd: 0 });
  expect(written()).toContain('Cost $0.75 for 2 calls; $0.50 of it is estimated.');
});
