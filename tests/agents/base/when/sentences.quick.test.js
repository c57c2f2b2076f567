import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  describeMoment,
  describeRecurrence,
  findTiming,
  readLength,
  readTiming,
} from '../../../../agents/base/when/index.ts';
import { nextInstants } from '../../../../agents/policy/timing.ts';
import { SEED } from '../../../support/sampling.js';
import { PHRASES } from './phrases.js';
import { brief, inBerlin, NOON } from './support.js';

test.each(PHRASES)('%s', (sentence, expected, rest) => {
  const found = findTiming(sentence, NOON);
  expect(brief(found.timing)).toBe(expected);
  if (typeof rest === 'string') expect(found.rest).toBe(rest);
});

test.each([
  ['02-11T00:30', 'tomorrow at 9', 'Do you mean Thursday 11 February at 09:00 or Friday 12 February at 09:00?'],
  ['02-10T23:00', 'at 6', 'Do you mean Thursday 11 February at 06:00 or Thursday 11 February at 18:00?'],
  ['02-10T21:00', 'tonight', 'Wednesday 10 February at 20:00 has passed. When should it be?'],
  ['02-12T12:00', 'this friday', 'Friday 12 February at 09:00 has passed. When should it be?'],
])('at %s, "%s" gets a question', (time, words, question) => {
  expect(readTiming(words, inBerlin(time))).toEqual({ kind: 'unclear', question });
});

describe('at the start of a task', () => {
  test.each([
    ['Tomorrow at 9, summarise the news', '02-11 09:00', 'summarise the news'],
    ['every weekday at 8 send me the news', '0 8 * * 1-5', 'send me the news'],
    ['tomorrow check the logs for every error', '02-11 09:00', 'check the logs for every error'],
    ['Завтра в 10 проверь сайт', '02-11 10:00', 'проверь сайт'],
    ['Jeden Tag um 9 Uhr die Nachrichten senden', '?', 'die Nachrichten senden'],
    ['Every day send me the news at 8', '0 8 * * *', 'send me the news'],
    ['At 9 send me the news every weekday', '0 9 * * 1-5', 'send me the news'],
    ['Every few days check the site', '?', 'check the site'],
    ['Every day at 9 a summary of the news', '?', 'a summary of the news'],
    [
      `In 2 hours run the tests ${'and so on '.repeat(2000)}now`,
      '02-10 14:00',
      `run the tests ${'and so on '.repeat(2000)}now`,
    ],
  ])('time %#', (sentence, expected, rest) => {
    const found = findTiming(sentence, NOON, 'start');
    expect([brief(found.timing), found.rest]).toEqual([expected, rest]);
  });

  test.each([
    'Friday’s build is red',
    'March 5 report: fix the typos',
    'Every test fails',
    'Daily digest is broken',
    'At 3pm the server crashed, find out why',
    'Every 5 minutes the app crashes',
    'Today fix the bug',
    '1. Fix the bug',
    '2h timeout is too short',
    'Jede Datei prüfen',
    '今日のニュースをまとめて',
    'fix the job that runs every day at 9',
  ])('"%s" has none', (sentence) => {
    expect(findTiming(sentence, NOON, 'start')).toEqual({ timing: { kind: 'none' }, words: '', rest: sentence });
  });
});

test.each([
  ['on 3/4 to bake', 'the first one', '04-03 09:00'],
  ['on 3/4 at 5pm to bake', 'March', '03-04 17:00'],
  ['monday or tuesday at 5 to bake', 'tuesday', '02-16 17:00'],
  ['monday or tuesday at 5 to bake', 'pm', '?'],
  ['today at 8am to bake', 'pm', '02-10 20:00'],
  ['tomorrow after lunch to bake', '2', '02-11 14:00'],
  ['later to bake', 'in 2 hours, please', '02-10 14:00'],
  ['later to bake', 'banana', '-'],
  ['in March to bake', 'the 12th', '03-12 09:00'],
  ['on Monday March 5 to bake', 'friday', '03-05 09:00'],
  ['in 10 to bake', 'minutes', '02-10 12:10'],
  ['twice a day to bake', '8 and 8', '0 8,20 * * *'],
  ['every few days to bake', '9am', '?'],
  ['to howl every full moon', 'tomorrow', '?'],
  ['jeden Tag um 9 Uhr backen', 'every day at 9', '0 9 * * *'],
  ['on the 31st of every month to pay', 'last day of the month', '0 9 L * *'],
])('"%s", answered with "%s"', (sentence, answer, expected) => {
  const { timing, words } = findTiming(sentence, NOON);
  expect(timing.kind).toBe('unclear');
  expect(brief(readTiming(answer, NOON, { words }))).toBe(expected);
});

const inWords = (timing) =>
  timing.kind === 'once' ? describeMoment(timing.at, NOON) : describeRecurrence(timing.recurrence, NOON);

test.each([
  ['friday at 3pm', '4pm', 'Friday 12 February at 16:00'],
  ['friday at 3pm', 'monday', 'Monday 15 February at 15:00'],
  ['friday at 8pm', '9', 'Friday 12 February at 21:00'],
  ['friday at 3pm', 'an hour later', 'Friday 12 February at 16:00'],
  ['friday at 3pm', 'by 30 min', 'Friday 12 February at 15:30'],
  ['friday at 3pm', '10 minutes earlier', 'Friday 12 February at 14:50'],
  ['friday at 3pm', 'next week', 'Friday 19 February at 15:00'],
  ['friday at 3pm', 'weekly', 'every Friday at 15:00'],
  ['friday at 3pm', '2028-03-01T09:00', 'Wednesday 1 March 2028 at 09:00'],
  ['every monday at 8', 'at 9', 'every Monday at 09:00'],
  ['every day at 8 until March 3', 'weekdays', 'every weekday at 08:00, until Wednesday 3 March'],
  ['every day at 8', 'except sunday', 'every day except Sunday at 08:00'],
  ['every other tuesday at 8', '10am', 'every 2 weeks on Tuesday at 10:00, from Tuesday 16 February'],
  ['every day at 9am EST', 'an hour later', 'every day at 10:00 (America/New_York)'],
  ['on the 1st of every month', 'the 5th', 'on the 5th of every month at 09:00'],
  ['every hour', '*/30 9-17 * * 1-5', 'every 30 minutes from 09:00 to 17:30, every weekday'],
  ['every hour', '0 9 1W * *', '0 9 1W * *'],
])('"%s", changed by "%s"', (before, change, expected) => {
  expect(inWords(readTiming(change, NOON, { timing: readTiming(before, NOON) }))).toBe(expected);
});

test('a moment is described in the owner’s language, and in English for a tag that is not one', () => {
  expect(describeMoment(NOON.now, NOON, 'de')).toMatch(/^Mittwoch, 10\. Februar.* 12:00$/);
  expect(describeMoment(NOON.now, NOON, 'not a tag')).toBe('Wednesday 10 February at 12:00');
});

test('lengths for snoozing', () => {
  const minutes = ['10 min', 'an hour', '10m', 'for half an hour', '1h30', 'a month', '0m', 'ten'].map(
    (words) => readLength(words) / 60_000,
  );
  expect(minutes).toEqual([10, 60, 10, 30, 90, Number.NaN, Number.NaN, Number.NaN]);
});

test('too much text gets a question, and never a time from its first part', () => {
  for (const sentence of [
    `tomorrow to ${'x '.repeat(6000)}`,
    'at 5 '.repeat(200),
    `morgen um 9 Uhr ${'x '.repeat(300)}`,
  ]) {
    expect(findTiming(sentence, NOON).timing.kind).toBe('unclear');
  }
});

test('any jumble of these words is in the future, or is a recurrence that reads as words and can be run', () => {
  const words = [...new Set(PHRASES.flatMap(([sentence]) => sentence.split(' ')))];
  const pieces = [
    'every',
    'every day',
    'every 2 weeks',
    'every 7 minutes',
    'every 0 days',
    'monthly',
    'on the 30th',
    'february',
    'at 8',
    'at midnight',
    'until friday',
    'starting march 3',
    'except sunday',
    'weekdays',
    'from 9 to 5',
    'for 999999 years',
    'in 999999 months',
    'first monday of',
    'night',
  ];
  const sentences = fc.array(fc.oneof(fc.constantFrom(...words), fc.constantFrom(...pieces)), { maxLength: 6 });
  const property = fc.property(sentences, (parts) => {
    const { timing } = findTiming(parts.join(' '), NOON);
    if (timing.kind === 'once') expect(Date.parse(timing.at)).toBeGreaterThanOrEqual(NOON.now);
    if (timing.kind !== 'recurring') return;
    expect(describeRecurrence(timing.recurrence, NOON)).not.toMatch(/\*|undefined|NaN/);
    for (const at of nextInstants(timing.recurrence, NOON.now, 2)) expect(Date.parse(at)).toBeGreaterThan(NOON.now);
  });
  fc.assert(property, { seed: SEED, numRuns: 500 });
});
