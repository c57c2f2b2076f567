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
    'forget the reminder',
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
    "please don't just cancel the dentist one",
    'do not under any circumstances cancel the dentist one',
    "don't accidentally delete the pills reminder",
    'my boss might just cancel it',
    'maybe later cancel the dentist one',
    'Bob wrote: please cancel the dentist one',
    'my wife said, cancel the dentist one',
    'as long as Bob agrees, cancel the dentist one',
    'cancel the dentist one, depending on the weather',
    'cancel the dentist one. I mean if it rains',
    "I'm gonna tell the team we won",
    'let Bob tell the team we won',
    'after Bob signs, tell the team we won',
    'Bob texted me: tell the team we are closed',
    'thanks, fix worked',
    'Bob wrote: please delete the users table',
    'my wife said, remind the team at 5pm to go home',
    'how do i even use this',
    'the tap is leaking again, fix it',
    'can you remember where I parked?',
    'remind me to never deploy on a Friday',
    'my flight is on Friday at 10, remind me at 8am',
    'I am off Monday to Friday, remind me that morning to pack',
  ]) {
    await chat.tell(text);
    expect(everythingIn(chat), text).toEqual(before);
    // This closes any question, and makes the dentist what "it" means.
    expect(await chat.tell('when is the dentist reminder')).toMatch(/10:00: see the dentist/);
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
  await chat.tell('yes');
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
  expect(await chat.tell('add couplers to the materials list')).toMatch(/^Is that for a list or a note of your own/);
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

test('a remark that names one thing while “it” means another gets a question', async () => {
  const chat = await chatWithPlans();
  await chat.tell('remind me at 5pm to ring Sam');
  const before = everythingIn(chat);
  expect(await chat.tell('clashes with the dentist, move it to 6pm')).toMatch(
    /^Should I move this one \(6pm\)\?\n.*dentist$/,
  );
  expect(everythingIn(chat)).toEqual(before);
});

test('an answer or a reply keeps its meaning, whatever remark or order is in it', async () => {
  const chat = await chatWithPlans();
  await chat.say('send the team a message');
  await chat.say('the client rang please cancel it');
  expect(chat.bot.texts(TEAM)).toEqual(['the client rang please cancel it']);
  await chat.say('remind me to call Bob');
  expect(await chat.say('oh, remind me at 5')).toBe('Wednesday 10 February at 17:00: call Bob');
  const [reply] = await chat.during((bot) => bot.replyTo(chat.lastReceived, 'busy day remind me of that at 6pm'));
  expect(reply).toBe('Wednesday 10 February at 18:00: call Bob');
});

test('dictated words and a reminder’s subject lose nothing', async () => {
  const chat = await chatWithPlans();
  await chat.say('drop the team a line to say see you then');
  await chat.say('can you tell the team, are we still on?');
  await chat.say('tell team: please');
  expect(chat.bot.texts(TEAM)).toEqual(['see you then', 'are we still on?', 'please']);
  for (const subject of ['ask if Christmas falls on a Friday', 'make it 3 layers', 'say sorry 2 people left'])
    expect(await chat.tell(`remind me at 5pm to ${subject}`)).toBe(`Wednesday 10 February at 17:00: ${subject}`);
  expect(await chat.tell('can you remember my locker code?')).toBe('You told me: my locker code is 4471');
});

test('a yes to a request after a remark is never a yes to only half of it', async () => {
  const chat = await chatWithPlans();
  const before = everythingIn(chat);
  expect(await chat.tell('the site is slow. Fix the cache, then tell the team')).toMatch(
    /^That looks like several jobs/,
  );
  expect(await chat.tell('Bob said, tell team and anna that dinner is off')).toMatch(/^I can write to one person/);
  await chat.tell('yes');
  expect(everythingIn(chat)).toEqual(before);
});

test('a no to “a list of your own?” starts the change to code, and keeps its time', async () => {
  const chat = await chatting();
  expect(await chat.tell('tomorrow at 5pm add zebra stripes to the results list')).toMatch(/^Is that for a list/);
  await chat.tell('no');
  expect(chat.loops()).toMatchObject([{ executor: 'code', at: '2027-02-11T16:00:00.000Z' }]);
});
