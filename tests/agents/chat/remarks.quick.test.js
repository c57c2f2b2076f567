/** Requests among remarks, and remarks that only look like requests. */

import { expect, test } from 'vitest';
import { chatting } from '../../support/chatting.js';
import { TEAM } from '../../support/telegram.js';

async function chatWithPlans() {
  const chat = await chatting({ policies: { recipients: { team: { chat_id: TEAM, approval: 'auto' } } } });
  await chat.tell('remind me tomorrow at 10:00 to see the dentist');
  await chat.tell('remind me every day at 08:00 to take the pills');
  await chat.tell('remember that my locker code is 4471');
  return chat;
}

const everythingIn = (chat) => [chat.loops(), chat.schedules(), chat.memories()];

test('words that are reported, denied, conditional or for later change nothing', async () => {
  const chat = await chatWithPlans();
  const before = everythingIn(chat);
  for (const text of [
    'my wife said cancel the dentist one',
    'I might cancel the dentist one',
    "whatever you do don't cancel the dentist one",
    "I didn't ask you to cancel the dentist one",
    'if it rains, cancel the dentist one',
    'if it rains tomorrow cancel the dentist one',
    "cancel the dentist one if I haven't confirmed",
    "cancel the dentist one I'm only joking",
    "cancel the one I've set for Friday",
    'email Bob, cancel the dentist one',
    'the vet one please cancel',
    'how do I cancel the dentist one',
    'forget the reminder',
    "I'm away next week, pause the pills one",
    'as from Monday stop the pills one',
    'nobody will tell the team anything',
    'once the build passes, tell the team it is green',
    'after the meeting tell the team we won',
    'I can never remember my password',
    'the birds wake me at 5',
    "the boiler's dead, has been since Monday",
    "the milk's gone off, add it to my shopping list",
    'what a day',
  ]) {
    await chat.tell(text);
    expect(everythingIn(chat), text).toEqual(before);
  }
});

test('a reminder keeps the remark, and takes from it only a time that it points to', async () => {
  const chat = await chatting();
  for (const [text, reply] of [
    ['busy day remind me at 5 to buy eggs, milk', 'Wednesday 10 February at 17:00: buy eggs, milk (busy day)'],
    ['my shift is on the 18th, remind me that day at 8am', 'Thursday 18 February at 08:00: “my shift is on the 18th”'],
    [
      'tickets open Saturday at 10. Remind me 15 minutes before to log in',
      'Saturday 13 February at 09:45: log in (“tickets open Saturday at 10”)',
    ],
    ['the exam is on Friday remind me at 8 to go', 'When should I send that reminder: go (“the exam is on Friday”)?'],
    ['when I get home remind me to feed the cat', 'When exactly is "when i get home"?'],
  ]) {
    expect(await chat.tell(text)).toBe(reply);
    await chat.tell('never mind');
  }
});

test('a remark reaches a coding agent, and is no part of a message to someone else', async () => {
  const chat = await chatWithPlans();
  await chat.say('just spoke to the customer. Let the team know we can park on the drive');
  expect(chat.bot.texts(TEAM)).toEqual(['we can park on the drive']);
  await chat.tell('the login page is slow. Add an index on the users table');
  expect(chat.loops().find(({ executor }) => executor === 'code').text).toBe(
    'Add an index on the users table (the login page is slow)',
  );
});

test('the question mark of a polite order neither hides its time nor is sent on', async () => {
  const chat = await chatWithPlans();
  await chat.say('Could you tell the team lunch is here?');
  await chat.say('Could you tell the team: is anyone in?');
  expect(chat.bot.texts(TEAM)).toEqual(['lunch is here', 'is anyone in?']);
  expect(await chat.tell('Could you send me a list of my notes every weekday at 8?')).toMatch(
    /^Every weekday at 08:00/,
  );
});

test('stopping for now is a pause, and “never mind” after two things asks which', async () => {
  const chat = await chatWithPlans();
  expect(await chat.tell('stop the pills one for now')).toMatch(/^Paused until you say/);
  await chat.tell('remind me at 4 to call Sam and at 5 to call Lisa');
  expect(await chat.tell('never mind')).toMatch(/^Which one should I cancel\?\n1\..*Sam\n2\..*Lisa/);
  expect(await chat.tell('2')).toMatch(/^Cancelled.*Lisa$/);
});

test('a list that may be the owner’s own is asked about, and a page that is only pointed at is asked for', async () => {
  const chat = await chatting();
  const executors = () => chat.loops().map(({ executor }) => executor);
  expect(await chat.tell('add couplers to the materials list')).toMatch(/^Is that for a list of your own/);
  await chat.tell('yes');
  expect(executors()).toEqual(['file']);
  await chat.tell('add zebra stripes to the results list');
  await chat.tell('no');
  expect(executors().sort()).toEqual(['code', 'file']);
  await chat.tell('help');
  expect(await chat.tell('take a screenshot of that page')).toBe('Which page? Send its link.');
  await chat.tell('http://127.0.0.1:9/menu');
  expect(chat.loops().find(({ executor }) => executor === 'browser').input.url).toBe('http://127.0.0.1:9/menu');
});
