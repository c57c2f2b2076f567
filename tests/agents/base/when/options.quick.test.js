import { describe, expect, test } from 'vitest';
import { localTime } from '../../../../agents/base/time.ts';
import { parseWhen, parseWhenInSentence } from '../../../../agents/base/when/index.ts';
import { inBerlin, NOON } from './support.js';

describe('in the machine’s zone', () => {
  const now = new Date(2030, 4, 1, 10).getTime();
  const local = (...parts) => new Date(2030, 4, ...parts).toISOString();

  test.each([
    ['+2h', local(1, 12)],
    ['in 90 minutes', local(1, 11, 30)],
    ['09:00', local(2, 9)],
    ['5pm', local(1, 17)],
    ['tomorrow at 9', local(2, 9)],
    ['on Friday at 17:30', local(3, 17, 30)],
    ['2030-05-07', local(7)],
    ['in half an hour', local(1, 10, 30)],
    ['May 7', local(7, 9)],
    ['on the 7th of May 2030 at 5pm', local(7, 17)],
    ['March 3', new Date(2031, 2, 3, 9).toISOString()],
    ['29 February', new Date(2032, 1, 29, 9).toISOString()],
    ['2030-05-07T08:00+02:00', '2030-05-07T06:00:00.000Z'],
  ])('%s', (words, instant) => {
    expect(parseWhen(words, { now })).toBe(instant);
  });

  test.each(['2030-02-30', '01/02/2030', '25:00', '9', 'soon', ''])('"%s" is refused', (words) => {
    expect(() => parseWhen(words, { now })).toThrow('is not a time');
  });

  test.each(['March', 'February 30', '3 March 17', 'Monday May 7', 'May 7 to May 9', 'every May 7'])(
    'the date "%s" is not guessed at',
    (words) => {
      expect(() => parseWhen(words, { now })).toThrow('is not a time');
    },
  );

  test('looking back, a date without a year is the start of the latest such day', () => {
    expect(parseWhen('March 3', { now }, -1)).toBe(new Date(2030, 2, 3).toISOString());
  });

  test.each([
    ['on May 7', 'remind me on May 7 to book a table', local(7, 9)],
    ['on May 7', 'remind me tomorrow to cancel the trip on May 7', null],
    ['May 7', 'remind me to book a table for May 7', null],
    ['half an hour', 'remind me to run for half an hour', null],
  ])('"%s" in "%s"', (words, sentence, instant) => {
    expect(parseWhenInSentence(words, sentence, { now })).toBe(instant);
  });
});

describe('in the owner’s zone', () => {
  const read = (words, present = NOON, direction = 1) =>
    localTime(parseWhen(words, present, direction), present.zone).slice(5);

  test.each([
    ['2027-03-01T09:00', '03-01 09:00'],
    ['17h', '02-11 05:00'],
    ['5:30', '02-11 05:30'],
    ['at 5', '02-10 17:00'],
    ['1730', '02-10 17:30'],
    ['Fri 3pm', '02-12 15:00'],
    ['by friday', '02-12 09:00'],
    ['this evening', '02-10 19:00'],
    ['20 minutes from now', '02-10 12:20'],
    ['in 2 months', '04-10 09:00'],
    ['at 9 march 3', '03-03 09:00'],
    ['today 08:00', '02-10 08:00'],
    ['demain à 15h', '02-11 15:00'],
    ['3小时后', '02-10 15:00'],
  ])('%s', (words, time) => expect(read(words)).toBe(time));

  test.each([
    ['3 days', '02-07 12:00'],
    ['friday', '02-05 00:00'],
    ['yesterday evening', '02-09 19:00'],
    ['this week', '02-08 00:00'],
    ['last month', '01-01 00:00'],
    ['gestern', '02-09 00:00'],
  ])('looking back, %s', (words, time) => expect(read(words, NOON, -1)).toBe(time));

  test('a script that runs at night is not asked what it means', () => {
    expect(read('tomorrow 9:00', inBerlin('02-11T00:30'))).toBe('02-12 09:00');
    expect(read('at 6', inBerlin('02-10T23:00'))).toBe('02-11 06:00');
  });

  test('over a clock change, days in words keep the hour, and 2d is 48 hours', () => {
    const before = inBerlin('03-27T12:00');
    expect([read('in 2 days', before), read('+2d', before)]).toEqual(['03-29 12:00', '03-29 13:00']);
  });

  test.each([
    ['3/4', 'Do you mean Saturday 3 April at 09:00 or Thursday 4 March at 09:00?'],
    ['every day at 9', 'It repeats, and one moment is needed here.'],
    ['tomorrow after lunch', 'When exactly is "after lunch"?'],
  ])('the hint for "%s" is the question', (words, hint) => {
    expect(() => parseWhen(words, NOON)).toThrow(expect.objectContaining({ code: 'bad_time', hint }));
  });
});
