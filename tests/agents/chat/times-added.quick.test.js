/** Follow-ups that add a time, or that mean only some of a schedule's runs. None may lose a time that was there. */

import { expect, test } from 'vitest';
import { chatting } from '../../support/chatting.js';

const firstLine = (reply) => reply.split('\n')[0];
const timesOf = (chat) => chat.schedules().map(({ next }) => next);

test('“also” and “too” add a time to a reminder or a schedule, and can be taken back', async () => {
  const chat = await chatting();
  await chat.tell('remind me on saturday at 10 to ring gran');
  expect(await chat.tell('also on sunday')).toBe('As well: Sunday 14 February at 10:00: ring gran');
  expect(chat.loops().filter(({ status }) => status !== 'cancelled')).toHaveLength(2);

  await chat.tell('remind me every weekday at 7:30 to pack lunch');
  expect(firstLine(await chat.tell('and saturdays too'))).toBe('As well: Every Saturday at 07:30: pack lunch');
  expect(await chat.tell('undo')).toMatch(/^Stopped\. Every Saturday/);
  expect(timesOf(chat)).toEqual(['2027-02-11T06:30:00.000Z']);

  await chat.tell('remind me every day at 8am to take the pills');
  expect(firstLine(await chat.tell('at 8pm as well'))).toBe('As well: Every day at 20:00: take the pills');
});

test('a second reminder that gives only an hour is on the day of the first', async () => {
  const chat = await chatting();
  expect(await chat.tell('remind me on monday at 8 to take the car in and at 5 to collect it')).toBe(
    'Monday 15 February at 08:00: take the car in\n\nMonday 15 February at 17:00: collect it',
  );
  expect(await chat.tell('remind me tomorrow at 9 to email Jo and at 11 to call Pete')).toMatch(
    /\nThursday 11 February at 11:00: call Pete$/,
  );
  expect(await chat.tell('remind me every Friday at 9 to plan and at 4pm to review')).toMatch(
    /\nEvery Friday at 16:00: review\n/,
  );
});

test('words for one run, or for some days, do not change the whole schedule unasked', async () => {
  const chat = await chatting();
  await chat.tell('remind me every day at 7pm to walk the dog');
  const before = timesOf(chat);
  for (const text of ["move today's to 9pm", "move tomorrow's walk to 9pm", 'move the dog one on Sunday to 10am'])
    expect(await chat.tell(text), text).toMatch(/^I cannot move one run/);
  expect(await chat.tell('move the dog one to Sunday')).toMatch(/^Should it come every Sunday/);
  expect(await chat.tell('skip the dog on sunday')).toMatch(/^I can skip only its next run/);
  expect(await chat.tell('just for tomorrow make it 6pm')).not.toMatch(/^Should I remind/);
  expect(firstLine(await chat.tell('change the dog one to 9pm on weekends'))).toBe(
    'Should it come every Saturday and Sunday at 21:00, and on no other day?',
  );
  expect([timesOf(chat), chat.loops()]).toEqual([before, []]);
  expect(firstLine(await chat.tell('yes'))).toBe('Every Saturday and Sunday at 21:00: walk the dog');
});

test('a second day, hour or person in one reminder is asked about or refused', async () => {
  const chat = await chatting();
  for (const text of [
    'remind me about the party on March 3 and the day before',
    'remind me on March 20 and the day after to check the results',
    'remind me tomorrow at 2 to call Ann, and Bob at 3',
    'remind me and the team at 4 to submit expenses',
    'remind me on Sunday at 10 no wait make it 11 to call gran',
    'remind me we must leave by 4:30 to catch the train',
  ]) {
    await chat.tell(text);
    expect([chat.loops(), chat.schedules()], text).toEqual([[], []]);
  }
});

test('a length of time snoozes, two inquiries get two answers, and /status names no file', async () => {
  const chat = await chatting();
  await chat.say('remind me at 13:00 to eat');
  expect(await chat.say('/status')).toMatch(/You can ask me to move it\./);
  await chat.waitUntil('2027-02-10 13:00');
  expect(await chat.say('not yet, give me half an hour')).toBe('Wednesday 10 February at 13:30: eat');
  expect(await chat.say('what did you do today and what did it cost')).toMatch(/Reminder: eat[\s\S]*\$0\.00/);
});

test('a later reminder follows the one before it, and its time is asked for where that is in doubt', async () => {
  const chat = await chatting();
  for (const [text, ending] of [
    [
      'remind me tomorrow at 9 to wash and on Friday at 9 to pay and at 5 to collect',
      'Friday 12 February at 17:00: collect',
    ],
    ['on Monday at 8 remind me to drive in and at 5 to collect', 'Monday 15 February at 17:00: collect'],
    ['remind me every 2 hours to drink and at 5pm to leave', 'Wednesday 10 February at 17:00: leave'],
    ['remind me tomorrow at 9pm to knead and at 6am to bake', 'When should I send that reminder: bake?'],
    [
      'remind me on Monday at 8 to drive in and remind me at 5 to collect',
      'When should I send that reminder: collect?',
    ],
  ])
    expect((await chat.tell(text)).split('\n'), text).toContain(ending);
});

test('an added time keeps the hour, is never a twin, and a mere “and” is asked about', async () => {
  const chat = await chatting();
  await chat.say('remind me at 13:00 to eat');
  await chat.waitUntil('2027-02-10 13:00');
  expect(await chat.tell('also tomorrow')).toBe('As well: Thursday 11 February at 13:00: eat');
  expect(await chat.tell('and make it 2')).toBe('Moved. Thursday 11 February at 14:00: eat');
  expect(await chat.tell('also tomorrow')).toMatch(/^That would make it come twice/);
  await chat.tell('remind me every Monday at 8 to run');
  expect(await chat.tell('and Friday?')).toMatch(/^Should I repeat this one \(Friday\)/);
  expect(await chat.tell('yes')).toBe('As well: Friday 12 February at 08:00: run');
});

test('a yes to an order that was in doubt does what the order itself would', async () => {
  const chat = await chatting();
  await chat.tell('remind me every day at 8am to take the pills');
  for (const [text, reply] of [
    ['if it rains, skip the pills on Sunday', /^I can skip only its next run/],
    ["if it rains, move tomorrow's pills to 9pm", /^I cannot move one run/],
    ["my wife said, cancel tomorrow's pills", /^Skipping Thursday/],
  ]) {
    expect(await chat.tell(text), text).toMatch(/^Should I do this/);
    expect(await chat.tell('yes'), text).toMatch(reply);
  }
});
