import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replaceWitness } from '../../../agents/store/witness.ts';
import { Home, ROOT } from '../../support/home.js';
import { homeWithBot, TEAM } from '../../support/telegram.js';

test('a home written in format 1 opens whole, with a loop in every status, and its work goes on', async () => {
  const home = new Home();
  cpSync(join(ROOT, 'tests/fixtures/home-format-1'), home.dir, { recursive: true });
  home.setClock('2030-01-02T00:00:00Z');
  const loops = await home.json('list', '--all');
  const idOf = (status) => loops.find((loop) => loop.status === status).id;
  expect(loops.map(({ status }) => status).sort()).toEqual([
    'cancelled',
    'done',
    'done',
    'failed',
    'open',
    'proposed',
    'queued',
    'running',
    'uncertain',
    'waiting',
  ]);
  const done = loops.filter(({ status }) => status === 'done');
  expect(done.map(({ executor, grade }) => `${executor}: ${grade}`).sort()).toEqual([
    'messaging: tested',
    'research: unproven',
  ]);
  expect(await home.json('audit')).toMatchObject({ faults: [], checked: { signatures: 3, evidence: 1 } });
  expect([await home.json('remember'), await home.json('schedule')]).toMatchObject([
    [{ pinned: true }],
    [{ name: 'yearly' }],
  ]);

  await home.json('resolve', idOf('uncertain'), '--happened');
  await home.drain();
  for (const status of ['queued', 'open', 'running', 'uncertain'])
    expect((await home.show(idOf(status))).status).toBe('done');
  expect((await home.json('approve', idOf('waiting'))).approval.state).toBe('granted');
  const control = JSON.parse(readFileSync(join(home.dir, 'state/control.json'), 'utf8'));
  expect([control.format, control.copied_at]).toEqual([2, undefined]);
  await home.expectSound();
});

test('a home written in format 2 opens whole, with its schedules, spend and transcripts, and its work goes on', async () => {
  const { home, bot } = await homeWithBot();
  cpSync(join(ROOT, 'tests/fixtures/home-format-2'), home.dir, { recursive: true });
  // Otherwise it would count as a copy, and not as a home that is upgraded in place.
  replaceWitness(home.state);
  home.setClock('2030-01-02T08:00:00Z');
  const loops = await home.json('list', '--all');
  const idOf = (title) => loops.find((loop) => loop.title === title).id;
  expect(new Set(loops.map(({ status }) => status))).toEqual(
    new Set(['queued', 'proposed', 'open', 'running', 'waiting', 'uncertain', 'done', 'failed', 'cancelled']),
  );
  expect(await home.json('audit')).toMatchObject({ faults: [], checked: { loops: 20, signatures: 4 } });
  expect(await home.json('schedule')).toMatchObject([
    { name: 'hourly', paused: true },
    { title: 'water the plants', next: '2030-01-04T21:00:00.000Z' },
  ]);
  expect((await home.json('cost')).total).toMatchObject({ calls: 2, usd: expect.toSatisfy((usd) => usd > 0) });
  expect((await home.loop('transcript', idOf('Which day are backups rotated?'))).stdout).toContain('On Tuesdays.');

  await home.json('approve', idOf('tell team: waiting'));
  await home.json('resolve', idOf('tell team: in doubt'), '--happened');
  await home.drain();
  expect(bot.texts(TEAM).sort()).toEqual(['approved', 'waiting']);
  expect((await home.json('list')).map(({ status, waiting_for }) => waiting_for ?? status)).toEqual([
    'proposed',
    'time',
  ]);
  expect(home.rejected()).toEqual([]);
  await home.expectSound();
});
