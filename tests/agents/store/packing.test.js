import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { packArtifacts, prunePack, shardsOf } from '../../../agents/store/artifact-packs.ts';
import { artifactPath, createArtifacts } from '../../../agents/store/artifacts.ts';
import { seal } from '../../../agents/store/journal.ts';
import { packOldFiles } from '../../../agents/store/packing.ts';
import { Store } from '../../../agents/store/store.ts';
import { filesIn, Home, QUESTION, scratch } from '../../support/home.js';
import { opened } from '../../support/open.js';
import { atEachWrite, sampledTest } from '../../support/sampling.js';

async function fillJournal(home, entries) {
  const { store } = (await opened(home)).runtime;
  while (store.catalog.seq < entries) await store.transact((tx) => tx.log('note', null, 'Time passes'));
  return store;
}

/** A home with one closed loop, and enough entries after it for two packs. */
async function longJournal(home = new Home()) {
  const { id } = await home.json('run', QUESTION);
  return { home, store: await fillJournal(home, 420), id };
}

test('packed entries are still read, and audit still checks the whole chain', async () => {
  const { home, store, id } = await longJournal();
  await packOldFiles(store);
  expect([store.journal.loose()[0], home.names('state/journal/packs').length]).toEqual([201, 2]);
  rmSync(join(home.state, '.work'), { recursive: true });
  expect((await home.json('log', id)).at(0).type).toBe('created');
  expect((await home.json('audit')).checked.entries).toBe(420);

  const pack = join(home.state, 'journal/packs/000000101.jsonl.gz');
  const good = readFileSync(pack);
  for (const bytes of [gzipSync(String(gunzipSync(good)).replace('passes', 'flies')), good.subarray(0, 500)]) {
    writeFileSync(pack, bytes);
    const { faults } = await home.exits(1, 'audit');
    expect(faults).toMatchObject([{ code: 'journal_damaged', path: 'state/journal/packs/000000101.jsonl.gz' }]);
  }
});

sampledTest('a damaged old entry stays unpacked and makes one alert, and work and history go on', async () => {
  const { home, store } = await longJournal();
  await home.json('status');
  const entry = join(home.state, 'journal/000000050.json');
  writeFileSync(entry, readFileSync(entry, 'utf8').replace('passes', 'flies'));
  await home.drain();
  const { id } = await home.json('run', QUESTION);
  expect(home.git('log', '-1', '--format=%s')).toBe(`Done, unproven: ${QUESTION} (${id})`);
  expect([store.journal.isPacked(50), store.journal.isPacked(150)]).toEqual([false, true]);
  expect(home.alerts()).toEqual([expect.stringContaining('000000050.json')]);
});

sampledTest(
  'after a restart, a damaged entry that holds an old record is an incident until it is restored, and work goes on',
  async () => {
    const home = new Home();
    await fillJournal(home, 100);
    const { id } = await longJournal(home);
    // The latest closed loops are read for recent_changes.md, so this one must not be among them.
    for (let index = 0; index < 10; index++) await home.enqueue();
    await home.drain();
    expect((await home.json('status')).counts.done).toBe(11);
    const pack = join(home.state, 'journal/packs/000000101.jsonl.gz');
    const good = readFileSync(pack);
    const record = `state/records/${id}/loop.json`;
    const whole = home.read(record);
    writeFileSync(pack, gzipSync(String(gunzipSync(good)).replace('action.json', 'auction.json')));
    expect((await home.json('run', QUESTION)).status).toBe('done');
    home.reboot();
    expect((await home.json('run', QUESTION)).status).toBe('done');
    await home.drain();
    expect(home.alerts()).toEqual([expect.stringContaining('000000101.jsonl.gz')]);

    home.write(record, '');
    writeFileSync(pack, good);
    await home.drain();
    expect(home.read(record)).toBe(whole);
    expect((await home.json('status')).incidents.filter(({ code }) => code === 'fault')).toEqual([]);
    await home.expectSound();
  },
);

sampledTest('a writer that is far behind cannot take a number that packing has freed', async () => {
  const { store } = await longJournal();
  await packOldFiles(store);
  const { hash: _, ...taken } = store.journal.read(150);
  expect(store.journal.append(seal({ ...taken, facts: [] }), scratch())).toBe(false);
  expect(new Store(store.folder).journal.read(150).facts).toEqual(taken.facts);
});

sampledTest(
  'killed at any write while packing, the journal stays whole',
  async () => {
    const { home } = await longJournal();
    await atEachWrite(home, ['cycle'], { size: 3, every: 7 }, async (run) => {
      await run();
      await home.drain();
      expect(home.names('state/journal/packs').filter((name) => name.endsWith('.gz'))).toHaveLength(2);
      await home.expectSound();
    });
  },
  600_000,
);

sampledTest(
  'older evidence is packed, can be read and audited, gets its file back when shown, and expires',
  async () => {
    const home = new Home();
    const { id, evidence } = await home.json('run', QUESTION);
    const content = readFileSync(evidence[0].path);
    const artifacts = createArtifacts(home.state, String);
    const saved = [];
    for (let index = 0; index < 800; index++)
      saved.push(await artifacts.save('log.txt', Buffer.from([233, index >> 8, index])));
    const handedOut = artifacts.pathOf(saved[0]);
    // As an append that was cut short leaves it.
    appendFileSync(join(dirname(evidence[0].path), 'packed.jsonl'), '{"name":"0');
    packArtifacts(home.state);

    expect(filesIn(join(home.state, 'artifacts')).filter((file) => file.endsWith('.txt'))).toHaveLength(501);
    expect(existsSync(handedOut)).toBe(true);
    expect([existsSync(artifactPath(home.state, saved[1])), await artifacts.read(saved[1])]).toEqual([
      false,
      Buffer.from([233, 0, 1]),
    ]);
    expect([(await home.json('audit')).checked.evidence, existsSync(evidence[0].path)]).toEqual([1, false]);
    expect(readFileSync((await home.show(id)).evidence[0].path)).toEqual(content);
    for (const shard of shardsOf(home.state)) prunePack(shard, (name) => name.startsWith(saved[1].sha256));
    await expect(artifacts.read(saved[1])).rejects.toThrow('missing');
    expect(await artifacts.read(saved[2])).toHaveLength(3);
  },
);
