import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, localTime, MINUTE } from '../../../../agents/base/time.ts';
import { readTiming } from '../../../../agents/base/when/index.ts';
import { latestInstant, nextInstants } from '../../../../agents/policy/timing.ts';
import { SEED } from '../../../support/sampling.js';
import { stagedHome } from '../../../support/stage-by-stage.js';
import { NOON } from './support.js';

/** With a day on which the zone's clocks change. Santiago's change at midnight, and Lord Howe's by half an hour. */
const CHANGES = [
  ['Europe/Berlin', '2027-03-28'],
  ['Europe/Berlin', '2027-10-31'],
  ['America/Los_Angeles', '2027-03-14'],
  ['America/Los_Angeles', '2027-11-07'],
  ['America/Santiago', '2027-09-05'],
  ['Australia/Lord_Howe', '2027-04-04'],
  ['Pacific/Chatham', '2027-09-26'],
  ['Pacific/Kiritimati', '2027-12-31'],
];

/** The owner's present, within three days of a change, and the zone of the machine. */
const settings = fc
  .tuple(fc.constantFrom(...CHANGES), fc.integer({ min: -4320, max: 4320 }), fc.constantFrom(...CHANGES))
  .map(([[zone, day], minutes, [machine]]) => ({ now: Date.parse(day) + minutes * MINUTE, zone, machine }));

/** Independent of the product's own arithmetic. */
const shown = (at, timeZone) => new Date(at).toLocaleString('sv', { timeZone }).slice(0, 16);

const dayAfter = ({ now, zone }, days) =>
  new Date(Date.parse(shown(now, zone).slice(0, 10)) + days * DAY).toISOString().slice(0, 10);

function check(numRuns, body) {
  const property = fc.property(settings, fc.integer({ min: 13, max: 23 }), ({ machine, ...present }, hour) => {
    vi.stubEnv('TZ', machine);
    expect(localTime(present.now, undefined)).toBe(shown(present.now, machine));
    body(present, hour);
  });
  fc.assert(property, { seed: SEED, numRuns });
}

afterEach(() => vi.unstubAllEnvs());

test('a day and an hour are the owner’s, whatever the machine’s zone', () => {
  check(60, (present, hour) => {
    const date = new Date(dayAfter(present, 2)).toLocaleDateString('en', {
      timeZone: 'UTC',
      month: 'long',
      day: 'numeric',
    });
    for (const words of [
      `in 2 days at ${hour}:15`,
      `${date} at ${hour - 12}.15pm`,
      `übermorgen um ${hour}:15 Uhr`,
      `dans 2 jours à ${hour}h15`,
    ]) {
      expect(shown(readTiming(words, present).at, present.zone), words).toBe(`${dayAfter(present, 2)} ${hour}:15`);
    }
  });
});

test('hours from now are exact', () => {
  check(40, (present, hours) => {
    for (const words of [`in ${hours} hours`, `in ${hours} Stunden`, `${hours}小时后`]) {
      expect(Date.parse(readTiming(words, present).at), words).toBe(present.now + hours * HOUR);
    }
  });
});

test('a recurrence keeps its hour and its days over a clock change', () => {
  check(40, (present, hour) => {
    for (const [words, days] of [
      ['every day', 1],
      ['every 3 days', 3],
      ['every other sunday', 14],
    ]) {
      const { recurrence } = readTiming(`${words} at ${hour}:15`, present);
      const times = nextInstants(recurrence, present.now, 4).map((at) =>
        Date.parse(`${shown(at, present.zone).replace(' ', 'T')}Z`),
      );
      expect(times.map((time) => time - times[0])).toEqual([0, 1, 2, 3].map((count) => count * days * DAY));
      expect(times[0] % DAY).toBe(hour * HOUR + 15 * MINUTE);
    }
  });
});

describe('instants', () => {
  const instantsOf = (words, count, present = NOON) =>
    nextInstants(readTiming(words, present).recurrence, present.now, count).map((at) =>
      shown(at, present.zone).slice(5),
    );

  test.each([
    ['every day at 8 until friday', ['02-11 08:00', '02-12 08:00']],
    ['every day at 8 for 3 days', ['02-11 08:00', '02-12 08:00', '02-13 08:00']],
    ['every day at 8 starting monday for 2 days', ['02-15 08:00', '02-16 08:00']],
    ['every 2 hours starting at 3pm until 7pm', ['02-10 15:00', '02-10 17:00', '02-10 19:00']],
    ['every day at 8am and 8:30pm', ['02-10 20:30', '02-11 08:00', '02-11 20:30', '02-12 08:00']],
    ['every 2 weeks on monday and thursday', ['02-11 09:00', '02-22 09:00', '02-25 09:00', '03-08 09:00']],
    ['on the last day of every month', ['02-28 09:00', '03-31 09:00', '04-30 09:00', '05-31 09:00']],
  ])('%s', (words, expected) => expect(instantsOf(words, 4)).toEqual(expected));

  test('an hour that the clocks skip still comes, also when it is one of several', () => {
    const present = { ...NOON, now: Date.parse('2027-03-27T20:00Z') };
    expect(instantsOf('every day at 2am and 2pm', 2, present)).toEqual(['03-28 03:00', '03-28 14:00']);
  });

  test.each(['every hour until 3pm', 'every day at 13:00 and 15:00 until today'])(
    'after a long sleep, "%s" is not past its end',
    (words) => {
      const { recurrence } = readTiming(words, NOON);
      expect(latestInstant(recurrence, NOON.now + HOUR, NOON.now + 9 * DAY)).toBe(NOON.now + 3 * HOUR);
    },
  );
});

describe('in a home', () => {
  const schedule = { cron: '0 9 * * *', loop: { text: 'What is due?' } };
  const homeWith = (policies, daily = schedule) => stagedHome({}, { policies, loops: { schedules: { daily } } });

  test('a request’s time is read and written in the owner’s zone', async () => {
    const home = await homeWith({ timezone: 'Asia/Tokyo' });
    const id = await home.add({ text: 'What is due?', at: 'tomorrow 17:00' });
    await home.takeIn();
    expect(home.show(id)).toMatchObject({ at: '2030-05-15T08:00:00.000Z', why: 'It starts at 2030-05-15 17:00.' });
  });

  test.each([
    [{ timezone: 'Asia/Tokyo' }, ['Asia/Tokyo', 'Asia/Tokyo', 'Asia/Tokyo']],
    [{ notify: { timezone: 'Asia/Dubai' } }, ['Asia/Dubai', 'Asia/Dubai', undefined]],
    [{ timezone: 'Asia/Tokyo', notify: { timezone: 'Asia/Dubai' } }, ['Asia/Tokyo', 'Asia/Dubai', 'Asia/Tokyo']],
  ])('%j gives the zones of the owner, the quiet hours and a schedule', async (policies, zones) => {
    const { zone, config } = (await homeWith(policies)).runtime.settings;
    expect([zone, config.policies.notify.timezone, config.loops.schedules.daily.timezone]).toEqual(zones);
  });

  test.each([
    [{ timezone: 'Mars/Olympus' }, schedule, /policies.yaml:\d+: .*not a time zone/],
    [{}, { ...schedule, every_weeks: 2 }, /no day to count/],
    [{}, { ...schedule, also: ['0 25 * * *'] }, /loops.yaml:\d+: .*hour/],
  ])('a fault in a timing is named: %#', async (policies, daily, message) => {
    const { error, zone } = (await homeWith(policies, daily)).runtime.settings;
    expect(error.message).toMatch(message);
    expect(zone).toBeUndefined();
  });
});
