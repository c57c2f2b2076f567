import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Home, ROOT } from '../../support/home.js';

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
