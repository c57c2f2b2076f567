import { expect, test } from 'vitest';
import { instantAfter, latestInstant } from '../../../agents/policy/timing.ts';
import { Home, QUESTION, writeFiles } from '../../support/home.js';
import { atEachWrite } from '../../support/sampling.js';

async function scheduled(schedule, firstSeen = '2030-05-01T08:00:00Z') {
  const home = new Home({
    loops: {
      default_workspace: '../work',
      schedules: { job: { cron: '0 9 * * *', loop: { text: QUESTION }, ...schedule } },
    },
  });
  const at = async (instant) => {
    home.setClock(instant);
    await home.drain();
    return (await home.json('list', '--all')).length;
  };
  await at(firstSeen);
  return { home, at };
}

test.each([
  ['0 9 * * 1-5', 'Europe/Berlin', '2030-03-29T00:00Z', ['2030-03-29T08:00', '2030-04-01T07:00']],
  ['30 2 * * *', 'America/New_York', '2030-03-09T12:00Z', ['2030-03-10T07:00', '2030-03-11T06:30', '2030-03-12T06:30']],
  ['30 1 * * *', 'America/New_York', '2030-11-02T12:00Z', ['2030-11-03T05:30', '2030-11-04T06:30', '2030-11-05T06:30']],
  ['30 2 * * *', 'Europe/Berlin', '2030-10-26T12:00Z', ['2030-10-27T00:30', '2030-10-28T01:30', '2030-10-29T01:30']],
])('"%s" in %s fires once a day over a clock change', (cron, timezone, from, expected) => {
  const [schedule, start, fired] = [{ cron, timezone }, Date.parse(from), []];
  let next = instantAfter(schedule, start);
  for (let now = start; now < start + 3.4 * 86_400_000; now += 300_000) {
    if (next > now) continue;
    fired.push(latestInstant(schedule, next, now));
    next = instantAfter(schedule, fired.at(-1));
  }
  expect(fired.map((ms) => new Date(ms).toISOString().slice(0, 16))).toEqual(expected);
});

test('a new schedule counts from when it is first seen, and status shows its next instant and last outcome', async () => {
  const { home, at } = await scheduled({ timezone: 'Europe/Berlin' });
  expect(await at('2030-05-02T06:59:00Z')).toBe(0);
  expect(await at('2030-05-02T07:00:20Z')).toBe(1);
  expect(await at('2030-05-02T07:01:20Z')).toBe(1);
  expect((await home.json('status')).schedules).toMatchObject([{ next: '2030-05-03T07:00:00.000Z', outcome: 'done' }]);
});

test.each([
  ['once', 1, 'done'],
  ['skip', 0, 'missed, because no cycle ran then'],
])('after three days asleep, missed: %s makes %i', async (missed, loops, outcome) => {
  const { home, at } = await scheduled({ missed });
  expect(await at('2030-05-04T12:00:00Z')).toBe(loops);
  expect(await home.json('schedule', 'list')).toMatchObject([{ outcome, next: '2030-05-05T09:00:00.000Z' }]);
  expect((await home.json('log')).map(({ type }) => type)).toContain('missed');
});

test('instants do not pile up behind an open loop, and the skip is reported once', async () => {
  const { home, at } = await scheduled({ cron: undefined, every: '1m', loop: { text: QUESTION, at: '+1h' } });
  for (const minute of [1, 2, 3]) expect(await at(`2030-05-01T08:0${minute}:30Z`)).toBe(1);
  expect(home.alerts()).toEqual([expect.stringContaining('still open')]);
});

test('killed at any write, an instant makes one loop', async () => {
  const { home, at } = await scheduled();
  home.setClock('2030-05-01T09:00:05Z');
  await atEachWrite(home, ['cycle', '--until-idle'], { size: 3 }, async (run) => {
    await run();
    expect(await at('2030-05-01T09:01:00Z')).toBe(1);
    await home.expectSound();
  });
}, 1_800_000);

test('a gate decides, and one that is broken is reported', async () => {
  const { home, at } = await scheduled({ gate: 'if test -e broken; then no-such-program; else test -e go; fi' });
  expect(await at('2030-05-01T09:00:05Z')).toBe(0);
  writeFiles(home.workspace, { go: '' });
  expect(await at('2030-05-02T09:00:05Z')).toBe(1);
  writeFiles(home.workspace, { broken: '' });
  expect(await at('2030-05-03T09:00:05Z')).toBe(1);
  expect(home.alerts()).toEqual([expect.stringContaining('not found')]);
});

test('a watch is silent on its baseline and on ignored changes, and shows before and after', async () => {
  const { home, at } = await scheduled({ on_change: { field: 'citations.0.quote', ignore: ['at \\d+:\\d+'] } });
  for (const [day, note] of ['on Tuesday at 10:00', 'on Tuesday at 11:30', null, 'on Friday at 11:30'].entries()) {
    writeFiles(home.workspace, { 'notes.md': note ? `Backups are rotated ${note}.` : 'Gone.' });
    await at(`2030-05-0${day + 1}T09:00:05Z`);
  }
  expect(home.notices().map(({ text }) => text)).toEqual([
    expect.stringMatching(/^Failed/),
    expect.stringMatching(/Before:\n.*Tuesday at 11:30.\n\nAfter:\n.*Friday/),
  ]);
});

test('a schedule can be paused, resumed and run by hand', async () => {
  const { home, at } = await scheduled();
  await home.json('schedule', 'pause', 'job');
  expect(await at('2030-05-02T10:00:00Z')).toBe(0);
  await home.json('schedule', 'resume', 'job');
  expect(await at('2030-05-02T11:00:00Z')).toBe(0);
  await home.json('schedule', 'run', 'job');
  expect((await home.error(1, 'schedule', 'run', 'job')).code).toBe('still_open');
  expect((await home.error(1, 'schedule', 'run', 'jbo')).message).toContain('Did you mean "job"');
});

test.each([
  ['cron: "61 * * * *"', /loops.yaml:3: .*61/],
  ['cron: "0 9 * * *"\n    timezone: Mars/Olympus', /loops.yaml:4: .*not a time zone/],
  ['missed: once', /exactly one timing/],
])('a schedule with %j is refused', async (timing, message) => {
  const home = new Home({ loops: `schedules:\n  job:\n    ${timing}\n    loop: { text: hi }\n` });
  expect((await home.error(2, 'status')).message).toMatch(message);
});
