import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY, HOUR, Home, QUESTION } from '../support/home.js';
import { homeWithBot } from '../support/telegram.js';

const YEARS_AHEAD = 5 * 365 * DAY;

test('one cycle under a clock that is years ahead silences no schedule, and removes no evidence', async () => {
  const loop = { text: QUESTION };
  const schedules = { cron: { cron: '0 9 * * *', loop }, every: { every: '1d', loop } };
  const { home, bot } = await homeWithBot({ loops: { default_workspace: '../work', schedules } });
  const { evidence } = await home.json('run', 'When is lunch served?');
  const asking = await home.exits(3, 'run', 'tell team: hello');
  const reminder = await home.enqueue('remind me in 30 days to call');
  home.clockShiftMs = YEARS_AHEAD;
  await home.drain();

  home.clockShiftMs = 0;
  await home.drain();
  await home.drain();
  expect(bot.texts().filter((text) => text.includes('clock'))).toEqual([expect.stringContaining(reminder)]);
  expect((await home.show(asking.id)).approval.state).toBe('requested');
  expect(existsSync(evidence[0].path)).toBe(true);
  home.clockShiftMs = DAY + HOUR;
  expect((await home.drain()).steps).toMatchObject([{ status: 'done' }, { status: 'done' }]);
});

test('a backoff that was worked out under such a clock ends when it is put right', async () => {
  const home = new Home();
  home.clockShiftMs = YEARS_AHEAD;
  const { id, waiting_for } = await home.exits(3, 'run', QUESTION, '--input', '{"sources":["later.md"]}');
  expect(waiting_for).toBe('retry');
  home.clockShiftMs = 0;
  expect((await home.drain()).steps).toMatchObject([{ id }]);
});

test('one cycle under a clock that is behind makes no schedule fire for a time that has passed', async () => {
  const schedules = { monthly: { cron: '0 9 1 * *', loop: { text: QUESTION } } };
  const home = new Home({ loops: { default_workspace: '../work', schedules } });
  const stepsAt = async (day) => {
    home.setClock(`2030-${day}T12:00:00Z`);
    return (await home.drain()).steps.length;
  };
  const steps = [await stepsAt('03-25'), await stepsAt('01-20'), await stepsAt('03-26'), await stepsAt('04-02')];
  expect(steps).toEqual([0, 0, 0, 1]);
});
