import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cancel, retry } from '../../../agents/api/acting.ts';
import { list, listLoops, report, search } from '../../../agents/api/views.ts';
import { loopId } from '../../../agents/base/hashing.ts';
import { answerOf, gradeOf, openLoops } from '../../../agents/loops/records.ts';
import { Settings } from '../../../agents/runtime/settings.ts';
import { Reader } from '../../../agents/store/reader.ts';
import { Store } from '../../../agents/store/store.ts';
import { createTools } from '../../../scripts/mcp/tools.ts';
import { addArchive, addLoose, closedLoop, packLoose, recordTemplate } from '../../support/closed-loops.js';
import { HOUR } from '../../support/home.js';
import { executorNamed } from '../../support/open.js';
import { SEED } from '../../support/seed.js';
import { stagedHome } from '../../support/stage-by-stage.js';

/** A Tuesday. The test's clock stands at noon of it in Berlin. */
const NOW = Date.parse('2030-05-14T10:00:00Z');
const hoursAgo = (hours) => new Date(NOW - hours * HOUR).toISOString();

let template;

async function homeWith(specs, config = {}) {
  template ??= await recordTemplate();
  const executors = [executorNamed('maker'), executorNamed('mender')];
  const home = await stagedHome({ executors }, { ...config, policies: { timezone: 'Europe/Berlin' } });
  const closed = specs.map((spec) => closedLoop(template, { title: spec.name, ...spec }));
  if (closed.length) await addArchive(home.store, closed);
  home.titles = (filters) => search(home.runtime, filters).loops.map(({ title }) => title);
  /** As a new process has it, with nothing in memory. */
  home.afresh = () => ({
    ...home.runtime,
    store: new Store(home.store.folder, home.runtime.clock, home.runtime.settings),
  });
  home.cache = join(home.store.work, 'search');
  return home;
}

function refusalOf(call) {
  try {
    call();
  } catch ({ message, hint }) {
    return `${message} ${hint}`;
  }
  return 'It was not refused.';
}

test('words are found in any case, with or without accents, in any script', async () => {
  const texts = [
    'Crème Brûlée',
    'Straße',
    'ΟΔΟΣΤΡΩΜΑ',
    'Ёлка',
    'İstanbul',
    'Łódź',
    '東京の天気',
    'مُحَمَّد',
    '한국',
    'ＡＢＣ ﬁn',
    'don’t',
  ];
  const home = await homeWith(texts.map((text) => ({ name: text, title: text, text: 'x' })));
  const typed = [
    'BRULEE creme',
    'STRASSE',
    'οδός',
    'елка',
    'ıstanbul',
    'lodz',
    '天気',
    'محمد',
    '한',
    'abc fin',
    "DON'T",
  ];
  expect(typed.map((text) => home.titles({ text }))).toEqual(texts.map((text) => [text]));
  expect(['하', '.*', 'creme lodz'].flatMap((text) => home.titles({ text }))).toEqual([]);
});

test('the id, the title, the request and the answer are searched, and a phrase must stand in one of them', async () => {
  const home = await homeWith([
    { name: 'alpha one', text: 'bravo\n  two', answer: 'charlie three' },
    { name: 'other' },
  ]);
  const found = [loopId('alpha one').slice(0, 8), 'alpha', 'three bravo', '"bravo two"'];
  expect(found.map((text) => home.titles({ text }))).toEqual(found.map(() => ['alpha one']));
  expect(['"two bravo"', '"one bravo"'].flatMap((text) => home.titles({ text }))).toEqual([]);
});

test('dates are in the owner’s zone, and a day that ends a period is in it', async () => {
  const moments = {
    sunday: '2030-05-12T21:59:59.999Z',
    'monday first': '2030-05-12T22:00:00.000Z',
    'monday last': '2030-05-13T21:59:59.999Z',
    tuesday: '2030-05-13T22:00:00.000Z',
  };
  const home = await homeWith(Object.entries(moments).map(([name, moved_at]) => ({ name, moved_at })));
  const monday = ['monday last', 'monday first'];
  expect(home.titles({ since: 'monday', until: 'yesterday' })).toEqual(monday);
  expect(home.titles({ since: '2030-05-13', until: '2030-05-13' })).toEqual(monday);
  expect(home.titles({ until: 'last week' })).toEqual(['sunday']);
  expect(home.titles({ until: 'this month' })).toHaveLength(4);
  expect(home.titles({ until: '2030-05-13T00:00' })).toEqual(['monday first', 'sunday']);
  expect(home.titles({ until: 'yesterday at 9' })).toEqual(['monday first', 'sunday']);
  expect(refusalOf(() => home.titles({ since: 'today', until: 'monday' }))).toMatch(/end at 2030-05-13 23:59, before/);
});

test('a workspace is matched by its name or its folder, whichever a loop was given', async () => {
  const home = await homeWith([], { loops: { workspaces: { app: { path: '../work' } }, default_workspace: 'app' } });
  const { workspace, root } = home.files;
  const places = { named: 'app', 'by path': workspace, usual: null, gone: '/no/longer,there' };
  const specs = Object.entries(places).map(([name, workspace]) => ({ name, title: name, workspace }));
  await addLoose(
    home.store,
    specs.map((spec) => closedLoop(template, spec)),
  );
  for (const typed of ['app', workspace, `${workspace}/`, 'work', './work']) {
    expect(home.titles({ workspace: typed, folder: root }), typed).toEqual(['usual', 'by path', 'named']);
  }
  expect(home.titles({ workspace: '/no/longer,there' })).toEqual(['gone']);
  expect(home.titles({ workspace: root })).toEqual([]);
  expect(refusalOf(() => home.titles({ workspace: 'ap' }))).toMatch(/no workspace "ap".*mean "app".*longer,there/);
});

test('a wrong value is refused with the right ones', async () => {
  const home = await homeWith([{ name: 'old', executor: 'retired' }]);
  const refusal = (options) => refusalOf(() => listLoops(home.runtime, options));
  expect(refusal({ status: 'done,faild' })).toMatch(/no status "faild".*mean "failed".*queued, proposed, open/);
  expect(refusal({ grade: 'good' })).toMatch(/confirmed, tested, reviewed, unproven/);
  expect(refusal({ executor: 'coder' })).toMatch(/mean "code".*research.*retired/);
  expect(refusal({ schedule: 'digest' })).toMatch(/no schedule "digest".*none yet/);
  expect(refusal({ until: 'soonish' })).toMatch(/"soonish" is not a time/);
  expect(refusal({ limit: 0 })).toMatch(/whole number above 0/);
  expect(refusal({ text: 5 })).toMatch(/text must be a string/);
  expect(home.titles({ executor: 'Retired', status: 'DONE' })).toEqual(['old']);
});

test('an assistant gets the latest matches, and is told how to get the rest', async () => {
  const specs = Array.from({ length: 53 }, (_, index) => ({ name: `n${index}`, moved_at: hoursAgo(60 - index) }));
  const { runtime } = await homeWith(specs);
  const tool = createTools(runtime).find(({ name }) => name === 'list');
  expect(tool.run({ status: 'done' }).map(({ title }) => title)).toEqual(specs.slice(3).map(({ name }) => name));
  expect(runtime.warnings.take()).toEqual(['3 earlier loops are not shown. A `limit` of 53 lists them all.']);
  expect([tool.run({}).length, tool.run({ all: true }).length, tool.run({ text: 'n52' }).length]).toEqual([0, 53, 1]);
  expect(runtime.warnings.take()).toEqual([]);
});

const DAMAGE = {
  deleted: (file) => rmSync(file),
  emptied: (file) => writeFileSync(file, ''),
  torn: (file) => writeFileSync(file, readFileSync(file).subarray(0, statSync(file).size / 2)),
  altered: (file) => writeFileSync(file, readFileSync(file, 'latin1').replace(/done|RED/g, 'xxxx'), 'latin1'),
  swapped: (file, others) => copyFileSync(others.at(-1), file),
  'left half written': (file) => writeFileSync(`${file}.0123456789ab.tmp`, '[{"id'),
};

const WORDS = ['red', 'green', 'blue'];
const words = fc.subarray(WORDS).map((some) => `- ${some.join(' ')}`);
const some = (values) => fc.option(fc.subarray(values, { minLength: 1 }), { nil: undefined, freq: 2 });
const someHours = fc.option(fc.integer({ min: 0, max: 9 }), { nil: undefined, freq: 2 });

const specs = fc.array(
  fc.record({
    title: words,
    text: words,
    answer: words,
    status: fc.constantFrom('done', 'failed', 'cancelled'),
    grade: fc.constantFrom('tested', 'unproven'),
    executor: fc.constantFrom('maker', 'mender'),
    moved_at: fc.integer({ min: 0, max: 9 }).map(hoursAgo),
  }),
  { minLength: 1, maxLength: 4 },
);

const changes = fc.oneof(
  fc.record({ kind: fc.constantFrom('close', 'archive'), specs }),
  fc.record({ kind: fc.constantFrom('retry', 'retry and finish', 'retry and cancel', 'pack'), pick: fc.nat() }),
  fc.record({ kind: fc.constant('damage'), how: fc.constantFrom(...Object.keys(DAMAGE)), pick: fc.nat() }),
);

const queries = fc.record({
  words: some(WORDS),
  status: some(['open', 'done', 'failed', 'cancelled']),
  grade: some(['tested', 'unproven']),
  executor: some(['maker', 'mender']),
  from: someHours,
  length: someHours,
});

async function applyChange(home, { kind, specs, pick, how }) {
  const { store } = home;
  if (specs) {
    const closed = specs.map((spec, index) => closedLoop(template, { ...spec, name: `${store.catalog.seq}.${index}` }));
    return kind === 'close' ? addLoose(store, closed) : addArchive(store, closed);
  }
  if (kind === 'pack') return packLoose(store);
  if (kind === 'damage') {
    const files = readdirSync(home.cache).map((name) => join(home.cache, name));
    return DAMAGE[how](files[pick % files.length], files);
  }
  const retriable = store.closedLoops().filter(({ status }) => status !== 'done');
  const id = retriable[pick % retriable.length]?.id;
  if (!id) return undefined;
  await home.act(id, retry());
  if (kind === 'retry and finish') await home.drain();
  return kind === 'retry and cancel' ? home.act(id, cancel) : undefined;
}

/** Reads every loop from the store, with no cache. */
function naiveSearch(store, { words = [], status, grade, executor, since = '', until = '9' }) {
  const ids = new Set([...store.closedLoops(), ...openLoops(store)].map(({ id }) => id));
  const passes = (loop) => {
    const text = [loop.id, loop.title, loop.text, answerOf(store, loop)?.summary].join(' ');
    const pairs = [
      [status, loop.status],
      [grade, gradeOf(store, loop)],
      [executor, loop.executor],
    ];
    const isInPeriod = loop.moved_at >= since && loop.moved_at <= until;
    return (
      isInPeriod &&
      words.every((word) => text.includes(word)) &&
      pairs.every(([all, own]) => all?.includes(own) ?? true)
    );
  };
  return [...ids].map((id) => store.loop(id)).filter(passes);
}

test('a search equals a naive filter, through retries, packing and damage to its cache', async () => {
  const steps = fc.array(fc.tuple(changes, queries), { minLength: 8, maxLength: 12 });
  const property = fc.asyncProperty(steps, async (all) => {
    const home = await homeWith([{ name: 'first', status: 'failed' }]);
    search(home.runtime, {});
    for (const [change, { from, length, ...filters }] of all) {
      await applyChange(home, change);
      const since = from === undefined ? undefined : hoursAgo(from);
      const until = length === undefined ? undefined : hoursAgo((from ?? 9) - length);
      const query = { ...filters, text: filters.words?.join(' ').toUpperCase(), since, until };
      const brief = (loops) => loops.map(({ id, status, moved_at }) => `${moved_at} ${id} ${status}`);
      for (const runtime of [home.afresh(), home.runtime]) {
        const { loops, total } = search(runtime, query);
        expect(brief(loops).sort()).toEqual(brief(naiveSearch(home.store, query)).sort());
        expect(loops.map(({ moved_at }) => moved_at)).toEqual(
          loops
            .map(({ moved_at }) => moved_at)
            .sort()
            .reverse(),
        );
        expect(search(runtime, { ...query, offset: 1, limit: 2 })).toMatchObject({ loops: loops.slice(1, 3), total });
        expect(brief(list(runtime, true)).sort()).toEqual(brief(naiveSearch(home.store, {})).sort());
      }
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: 8 });
});

test('a second search reads no archive, and files that are no longer needed are removed', async () => {
  const home = await homeWith([{ name: 'packed' }]);
  await addLoose(home.store, [closedLoop(template, { name: 'loose', title: 'loose' })]);
  home.titles({});
  const runtime = home.afresh();
  const reading = vi.spyOn(Reader.prototype, 'stored');
  onTestFinished(() => reading.mockRestore());
  expect(search(runtime, { text: 'made' }).total).toBe(2);
  expect(reading.mock.calls.filter(([path]) => path.startsWith('records/'))).toEqual([]);

  writeFileSync(join(home.cache, 'killed.tmp'), '');
  await packLoose(home.store);
  expect(home.titles({})).toEqual(['loose', 'packed']);
  expect(readdirSync(home.cache)).toHaveLength(2 * 3);
});

test('it works where its cache cannot be written or read', async () => {
  const home = await homeWith([{ name: 'packed' }]);
  writeFileSync(home.cache, 'A file, where a folder should be.');
  expect(search(home.afresh(), { text: 'packed' }).total).toBe(1);
  rmSync(home.cache);
  home.titles({});
  for (const name of readdirSync(home.cache)) {
    rmSync(join(home.cache, name));
    mkdirSync(join(home.cache, name));
  }
  expect(search(home.afresh(), { text: 'packed' }).loops).toMatchObject([{ title: 'packed' }]);
});

test('without the parents that it names, a search counts what a report does', async () => {
  const member = fc.record({
    status: fc.constantFrom('done', 'failed', 'cancelled'),
    moved_at: fc.integer({ min: 0, max: 9 }).map(hoursAgo),
    parent: fc.option(fc.nat(), { freq: 3 }),
  });
  const property = fc.asyncProperty(fc.array(member, { minLength: 6, maxLength: 14 }), async (members) => {
    const home = await homeWith([]);
    const parentOf = ({ parent }, index) => (index && parent !== null ? loopId(`n${parent % index}`) : null);
    const closed = members.map((each, index) =>
      closedLoop(template, { ...each, name: `n${index}`, parent: parentOf(each, index) }),
    );
    await addLoose(home.store, closed);
    for (const since of ['3h', '7h', '12h']) {
      const { counts } = report(home.runtime, since);
      for (const status of ['done', 'failed', 'cancelled']) {
        const { total, parents } = search(home.runtime, { status, since });
        expect(total - parents.size).toBe(counts[status]);
      }
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: 10 });
});

test('all loops can be listed up to a limit while the configuration is broken', async () => {
  const home = await homeWith([1, 2, 3].map((hours) => ({ name: `${hours} h ago`, moved_at: hoursAgo(hours) })));
  home.files.configure({ loops: 'nonsense: [' });
  const settings = new Settings(home.runtime.settings.home, { clock: home.runtime.clock });
  expect(settings.error).not.toBeNull();
  const { loops, total } = listLoops({ ...home.runtime, settings }, { all: true, limit: 2 });
  expect([loops.map(({ title }) => title), total]).toEqual([['2 h ago', '1 h ago'], 3]);
});
