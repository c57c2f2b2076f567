/** What `loop report` says of a home, whose loops are either worked through the stages or written as they would stand. */

import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { approve, retry } from '../../../agents/api/acting.ts';
import { MARKDOWN, PLAIN, report, writeReport } from '../../../agents/api/views.ts';
import { loopId } from '../../../agents/base/hashing.ts';
import { saveLoop } from '../../../agents/loops/lifecycle.ts';
import { openIncident } from '../../../agents/loops/notices.ts';
import { setPaused } from '../../../agents/loops/operations.ts';
import { statePaths } from '../../../agents/store/layout.ts';
import { needsSetup } from '../../../executors/contract.ts';
import { readDefinitions } from '../../../scripts/build/definitions.ts';
import { DAY, HOUR, MINUTE } from '../../support/home.js';
import { executorNamed } from '../../support/open.js';
import { effectOn, stagedHome } from '../../support/stage-by-stage.js';

const DIGEST = 'a'.repeat(64);
const LATER = '2030-05-16T15:00:00.000Z';
const TESTED = { name: 'tests', outcome: 'pass', detail: 'Red became green.', earns: 'tested' };
const DELIVERY = { parts: 1, done: 0, intent: false, tries: 0 };

const fitsSchema = new Ajv2020({ strict: false }).compile({
  $defs: readDefinitions().all,
  $ref: '#/$defs/report-view',
});

function reportOf(home, since) {
  const view = report(home.runtime, since);
  expect(fitsSchema(view), JSON.stringify(fitsSchema.errors)).toBe(true);
  return view;
}

const textOf = (home, isWhole = false) => writeReport(reportOf(home), PLAIN, isWhole);
const titles = (entries) => entries.map(({ title }) => title);
const waiting = (waiting_for, rest) => ({ status: 'waiting', waiting_for, ...rest });

const held = (id, rest) =>
  waiting('approval', {
    approval: { id, state: 'requested', covers: DIGEST, reasons: [], expires_at: LATER, ...rest },
    wake_at: LATER,
  });

/** A home with `put`, which writes a loop, and with `work` its first action's records. It returns the loop's id. */
async function writtenHome() {
  const home = await stagedHome({ executors: [executorNamed('maker')] });
  const first = await home.add({ executor: 'maker' });
  await home.drain();
  const template = { ...home.store.loop(first), actions: 0, status: 'open' };
  const action = home.store.read(statePaths.record(first, 1, 'action'));
  home.pass(2 * DAY);
  home.put = async (title, fields, work) => {
    const id = loopId(title);
    await home.store.transact((tx) => {
      saveLoop(tx, { ...template, id, title, why: `Why ${title}.`, moved_at: tx.at, actions: work ? 1 : 0, ...fields });
      if (work) putRecords(tx, { ...action, loop: id }, work);
    });
    return id;
  };
  return home;
}

function putRecords(tx, action, { size, verdict, receipts = [] }) {
  const of = { loop: action.loop, attempt: 1 };
  const put = (kind, document, which) => tx.put(statePaths.record(action.loop, 1, kind, which), document);
  const output = { branch: 'night', commit: 'c'.repeat(40), files: ['a.js', 'b.js'] };
  const outcome = { kind: 'produced', summary: 'Changed.', output, evidence: [], size };
  put('action', action);
  put('result', { ...of, outcome, finished_at: tx.at, effect: null });
  put('verdict', {
    ...of,
    result: DIGEST,
    outcome: 'pass',
    grade: 'tested',
    checks: [TESTED],
    checked_at: tx.at,
    ...verdict,
  });
  const proof = {
    covers: DIGEST,
    approval: null,
    known_by: 'performing',
    checks: [],
    signature: { key: 'k', mac: DIGEST },
  };
  for (const [index, detail] of receipts.entries())
    put('receipt', { ...of, ...proof, part: index + 1, parts: receipts.length, detail, at: tx.at }, index + 1);
}

function putCall(home, loop, number, usd, cost = 'priced') {
  const about = { kind: 'agent', name: 'a', model: null, role: null, tokens: null, reply: null };
  const prompt = { name: 'prompt', sha256: DIGEST, bytes: 1 };
  return home.store.transact((tx) =>
    tx.put(statePaths.record(loop, 1, 'call', number), { ...about, loop, number, at: tx.at, usd, cost, prompt }),
  );
}

describe('what needs the owner', () => {
  test('each kind of wait is there however old, the stuck first, with the commands that move it', async () => {
    const home = await writtenHome();
    const broken = await home.put('broken', { status: 'failed' });
    const cases = [
      ['uncertain', { status: 'uncertain' }, 'loop resolve ID --happened'],
      ['setup', waiting('setup'), 'loop retry ID'],
      ['budget', waiting('budget'), 'loop retry ID'],
      ['retry', waiting('retry'), 'loop retry ID'],
      ['failed_dependency', waiting('dependency', { after: [broken] }), `loop retry ${broken}`],
      ['expired_approval', held('2bbbbb', { state: 'expired' }), 'loop retry ID'],
      ['answer', waiting('answer'), 'loop answer ID "..."'],
      ['approval', held('2aaaaa', { expires_at: '2031-01-01T00:00:00.000Z' }), 'loop approve 2aaaaa'],
      ['proposed', { status: 'proposed' }, 'loop accept ID'],
    ];
    for (const [need, fields] of cases.toReversed()) await home.put(need, fields);
    home.pass(30 * DAY);
    const view = reportOf(home);
    expect(view.counts).toEqual({ needs_you: cases.length, done: 0, failed: 0, cancelled: 0, open: 0 });
    expect(view.needs_you.map(({ need, commands }) => [need, commands[0]])).toEqual(
      cases.map(([need, , command]) => [need, command.replace('ID', loopId(need))]),
    );
  });

  test('a wait that ends by itself is not, and says when it ends', async () => {
    const home = await writtenHome();
    const incident = { code: 'usage_limit', subject: 'agent a', message: 'The limit is reached.', hint: 'Wait.' };
    await home.store.transact((tx) => openIncident(tx, incident));
    await home.put('limited', waiting('usage_limit', { wake_at: LATER, incident: 'usage_limit:agent a' }));
    for (const kind of ['budget', 'retry', 'time']) await home.put(kind, waiting(kind, { wake_at: LATER }));
    await home.put('next', waiting('dependency', { after: [loopId('limited')] }));
    expect(reportOf(home)).toMatchObject({ counts: { needs_you: 0, open: 5 }, incidents: [] });
    expect(textOf(home)).toMatch(/limited · waiting for usage limit until 2030-05-1\d \d\d:\d\d\n/);
  });

  test('a delivery that only the owner can unblock is, though it is also tried again by itself', async () => {
    const perform = async () => ({ kind: 'not_done', message: 'The checkout is dirty.', hint: 'Commit or stash.' });
    const effect = effectOn([], { approval: 'auto', perform });
    const home = await stagedHome({ executors: [executorNamed('maker', { effect })] });
    const id = await home.add({ executor: 'maker' });
    await home.drain();
    expect(reportOf(home)).toMatchObject({ needs_you: [{ id, need: 'blocked_delivery' }], open: [], incidents: [] });
    for (const words of ['The checkout is dirty.', 'Commit or stash.'])
      expect(textOf(home).split(words), words).toHaveLength(2);
  });

  test('an approval that has run out since the last cycle is not offered', async () => {
    const home = await writtenHome();
    await home.put('late', held('2aaaaa'));
    home.pass(DAY);
    expect(textOf(home)).toContain('Approval 2aaaaa has expired.');
    expect(textOf(home)).not.toContain('loop approve');
  });

  test('an incident is told once, and so is a pause', async () => {
    const execute = async () => needsSetup('No login.', 'Log in.');
    const home = await stagedHome({ executors: [executorNamed('maker', { execute })] });
    await home.add({ executor: 'maker' });
    await home.drain();
    await home.store.transact((tx) => {
      openIncident(tx, { code: 'schedule', subject: 's', message: 'It cannot run.', hint: 'Correct it.' });
      setPaused(tx, true, 'test');
    });
    const text = textOf(home);
    expect(text).toContain(': 3 for you\n');
    for (const words of ['No login.', 'Log in.', 'It cannot run.', 'Correct it.', 'loop resume'])
      expect(text.split(words), words).toHaveLength(2);
  });
});

describe('a backlog', () => {
  async function backlog(parentFields) {
    const home = await writtenHome();
    const parent = loopId('backlog');
    const size = { files: 2, added: 10, removed: 3 };
    const failure = { code: 'checks_failed', message: 'Red.', hint: 'Its work is kept as refs/loop/x.' };
    const children = [
      await home.put('one', { parent, status: 'done' }, { size }),
      await home.put(
        'two',
        { parent, ...held('2aaaaa'), delivery: DELIVERY },
        { verdict: { held_branch: 'held/two' } },
      ),
      await home.put('three', { parent, ...waiting('dependency'), delivery: DELIVERY }, { size }),
      await home.put('four', { parent, status: 'failed', last_failure: failure }),
      await home.put('five', { parent, status: 'cancelled' }),
    ];
    await home.put('backlog', { children, stack: { items: children.slice(0, 3) }, spent_usd: 3, ...parentFields });
    await putCall(home, children[0], 1, 1);
    await putCall(home, children[3], 1, 2);
    return home;
  }

  const withTitlesForIds = (text) => text.replace(/\b[a-z0-9]{12} {2}/g, '').replace(loopId('four'), 'FOUR');

  test('that waits for approval has one command, with every item’s outcome beneath it', async () => {
    const text = withTitlesForIds(textOf(await backlog(held('2zzzzz'))));
    expect(text.slice(text.indexOf(': ') + 2)).toBe(`1 for you, 1 done, 1 failed, 1 cancelled

Needs you
  backlog · needs approval, night (2 for you, 1 done, 1 failed, 1 cancelled)
      Why backlog.
      \`loop approve 2zzzzz\` or \`loop reject ITEM\`
    two · held, tested, held/two, 2 files
        Why two.
    three · verified, tested, 2 files +10 -3
        Why three.

Done
  backlog · night
    one · tested, 2 files +10 -3, $1.00

Failed
  backlog · night
    four · $2.00
        Red.
        Its work is kept as refs/loop/x. \`loop retry FOUR\`

Cancelled
  backlog · night
    five
        Why five.

Cost $3.00 for 2 calls. Worked for 0s.`);
  });

  test('that is under way has its held item ask for itself, and its done item counted', async () => {
    const view = reportOf(await backlog(waiting('dependency')));
    expect(view.counts).toEqual({ needs_you: 1, done: 1, failed: 1, cancelled: 1, open: 1 });
    expect(view.needs_you).toMatchObject([
      { title: 'backlog', is_heading: true, commands: [], children: [{ title: 'two', need: 'approval' }] },
    ]);
    expect(view.open).toMatchObject([{ title: 'backlog', is_heading: false, children: [{ title: 'three' }] }]);
  });

  test('that failed still shows what is on its branch', async () => {
    const view = reportOf(await backlog({ status: 'failed' }));
    expect(view.failed).toMatchObject([{ is_heading: false, branch: 'night', children: [{ title: 'four' }] }]);
    expect(view.done).toMatchObject([{ is_heading: true, children: [{ title: 'one', grade: 'tested' }] }]);
  });
});

describe('the work', () => {
  test('is placed by its receipts', async () => {
    const home = await writtenHome();
    const url = 'https://example.com/pull/7';
    await home.put('pull', { status: 'done' }, { receipts: [{ ref: 'refs/heads/loop/x' }, { url }] });
    home.pass(MINUTE);
    await home.put('merge', { status: 'done' }, { receipts: [{ ref: 'refs/heads/main' }] });
    expect(reportOf(home).done).toMatchObject([
      { branch: 'loop/x', url, size: { files: 2, added: null } },
      { branch: 'main', url: null },
    ]);
    expect(textOf(home)).toContain(`pull · tested, ${url}, 2 files`);
  });

  test('of a long task is on the branch of an earlier verdict, with its series', async () => {
    const home = await writtenHome();
    const verdict = { outcome: 'fail', held_branch: 'held/long', checks: [{ ...TESTED, series: [120, 95, 80] }] };
    await home.put('long', { status: 'failed', actions: 3 }, { verdict });
    expect(reportOf(home).failed).toMatchObject([{ branch: 'held/long', grade: null, series: [120, 95, 80] }]);
    expect(textOf(home)).toContain('Measured: 120 → 95 → 80');
  });

  test('moves from list to list as its loop does', async () => {
    const execute = vi.fn(executorNamed('maker').execute);
    execute.mockResolvedValueOnce({ kind: 'failed', code: 'no', message: 'It broke.', retryable: false });
    const home = await stagedHome({ executors: [executorNamed('maker', { execute, effect: effectOn([]) })] });
    const id = await home.add({ executor: 'maker' });
    await home.drain();
    expect(reportOf(home)).toMatchObject({ failed: [{ why: 'It broke.' }] });
    await home.act(id, retry());
    await home.drain();
    const { failed, needs_you } = reportOf(home);
    expect(failed).toEqual([]);
    await home.act(needs_you[0].commands[0].split(' ').at(-1), approve);
    await home.drain();
    expect(reportOf(home)).toMatchObject({ needs_you: [], done: [{ id, summary: 'Made.' }] });
  });
});

describe('the period', () => {
  test('bounds the outcomes and the cost, and no older loop is read', async () => {
    const home = await writtenHome();
    for (const title of ['old 1', 'old 2']) await home.put(title, { status: 'done' }, {});
    const id = await home.put('new', waiting('time'));
    await putCall(home, id, 1, 5);
    home.pass(25 * HOUR);
    await home.put('new', { status: 'done' }, {});
    await putCall(home, id, 2, 9, 'reserved');
    await putCall(home, id, 2, 1);
    await putCall(home, id, 3, 0.5, 'estimated');
    await putCall(home, id, 4, 0, 'unpriced');

    const records = vi.spyOn(home.store, 'records');
    const { seq } = home.store.catalog;
    expect(titles(reportOf(home).done)).toEqual(['new']);
    expect(new Set(records.mock.calls.flat())).toEqual(new Set([id]));
    expect(textOf(home)).toContain('Cost $1.50 for 3 calls; $0.50 of it is estimated, and 1 call has no price.');
    expect(reportOf(home, '26h')).toMatchObject({ counts: { done: 3 }, cost: { usd: 6.5 } });
    expect(home.store.refresh().catalog.seq).toBe(seq);
  });

  test('has the loops that have since been packed', async () => {
    const home = await writtenHome();
    const id = await home.put('packed', { status: 'done' }, {});
    await home.store.transact((tx) => {
      const files = [...home.store.records(id)];
      for (const [path] of files) tx.remove(path);
      const byName = Object.fromEntries(files.map(([path, { document }]) => [path.split('/').at(-1), document]));
      const { 'loop.json': loop, ...records } = byName;
      tx.putAny(statePaths.archive('work', 1), [{ loop, records }]);
    });
    expect(home.store.catalog.loose.has(id)).toBe(false);
    expect(reportOf(home).done).toMatchObject([{ id, grade: 'tested', branch: 'night' }]);
  });

  test('counts the time of work under way, and none after a kill', async () => {
    const home = await stagedHome({ executors: [executorNamed('maker')] });
    await home.add({ executor: 'maker' });
    const step = await home.plan();
    home.pass(10 * MINUTE);
    expect(reportOf(home).worked_ms).toBe(10 * MINUTE);
    await home.finish(step);

    const killed = await home.add({ executor: 'maker' });
    await home.plan();
    home.pass(5 * MINUTE);
    await home.killHolderOf(killed);
    home.pass(6 * HOUR);
    expect(reportOf(home).worked_ms).toBe(15 * MINUTE);
    await home.drain();
    expect(reportOf(home).worked_ms).toBe(15 * MINUTE);
    expect(reportOf(home, '6h7m').worked_ms).toBe(7 * MINUTE);
  });

  test.each(['soon', '', '2031-01-01'])('cannot start at "%s"', async (since) => {
    const home = await stagedHome();
    expect(() => report(home.runtime, since)).toThrow(expect.objectContaining({ code: 'bad_time' }));
  });
});

describe('the wording', () => {
  test('cuts a long list, says by how much, and keeps a schedule’s runs for last', async () => {
    const home = await writtenHome();
    for (let run = 0; run < 20; run++) await home.put(`run ${run}`, { status: 'done', origin: { source: 'schedule' } });
    await home.put('the fix', { status: 'done' });
    expect(textOf(home)).toMatch(/21 done\n\nDone\n.*the fix\n(.*run \d+\n){14} {2}And 6 more, which `--all` lists/);
    expect(textOf(home, true).match(/run \d+/g)).toHaveLength(20);
  });

  test('lets no title or reason become markup, or a line of its own', async () => {
    const home = await writtenHome();
    await home.put('failed', { status: 'failed' });
    const view = reportOf(home);
    const pieces = [...'\\`*_[]<>&~|#-+\n\r ', '1.', '![a](b)', '<img>', 'http://a.example', 'www.a.example'];
    const words = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => `${parts.join('')}x`);
    fc.assert(
      fc.property(words, (why) => {
        const markdown = writeReport({ ...view, failed: [{ ...view.failed[0], title: why, why }] }, MARKDOWN, true);
        const lines = markdown.split(/[\n\r]/);
        expect(lines).toHaveLength(9);
        const written = lines[5].slice('  - '.length);
        expect(lines[4].endsWith(written)).toBe(true);
        expect(written.replace(/\\(.)/g, '$1')).toBe(why.replace(/\s+/g, ' ').trim());
        expect(written.replace(/\\./g, 'E')).not.toMatch(/[\\`*_[\]<>&~|#]|^[-+]|^\d+\.|:\/\/|www\./);
      }),
    );
  });
});
