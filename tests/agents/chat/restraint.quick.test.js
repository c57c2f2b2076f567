/** Messages that look like orders or answers and are not, and requests that could be only half carried out. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { enqueue } from '../../../agents/api/enqueue.ts';
import { submit } from '../../../agents/api/submitting.ts';
import { chatting } from '../../support/chatting.js';
import { QUESTION } from '../../support/home.js';
import { serve } from '../../support/server.js';
import { TEAM, TOKEN } from '../../support/telegram.js';

const waiting = (chat) => chat.loops().filter(({ waiting_for }) => waiting_for === 'time');

test('a nod answers a question only if nothing has come since it was asked', async () => {
  const chat = await chatting();
  await chat.say('remind me at 13:00 to eat');
  await chat.say('remind me on Friday to pack');
  await chat.say('cancel everything');
  await chat.waitUntil('2027-02-10 13:00');
  await chat.say('ok thanks');
  await chat.say('cancel everything');
  await chat.say('what is waiting?');
  await chat.say('👍');
  expect(waiting(chat)).toHaveLength(1);
});

test('mild words, and words for one run, remove neither a schedule nor a memory', async () => {
  const chat = await chatting();
  await chat.tell('remember that my locker code is 4471');
  await chat.tell('remind me every day at 22:00 to take the pills');
  expect(await chat.tell('cancel tonight’s pills reminder')).toMatch(/^Skipping Wednesday/);
  expect(await chat.tell('skip tonight')).toMatch(/^I can skip only its next run, on Thursday/);
  for (const text of [
    'no',
    'undo',
    'skip the pills',
    'never mind',
    'what is my locker code?',
    'never mind',
    'cancel that',
  ])
    await chat.tell(text);
  expect([chat.schedules().length, chat.memories().length]).toEqual([1, 1]);
  await chat.tell('remind me every day at 9 to run');
  expect(await chat.tell('oh never mind')).toMatch(/^Stopped\. Every day at 09:00/);
});

test('a task is not taken for an order about a reminder with the same words, nor half of a message for all of it', async () => {
  const chat = await chatting();
  await chat.tell('remind me tomorrow to review the readme');
  await chat.tell('remind me on Friday to check the old backups');
  for (const text of [
    'update the readme to mention Docker',
    'delete the old backups',
    'cancel the readme one, and the backups too',
    'cancel the readme one, actually no, keep it',
    'pause everything until Monday',
    'tell me what runs every night',
    'im away next week so no readme until the 22nd',
    'remind me tomorrow at 9',
  ])
    expect(await chat.tell(text), text).toMatch(/\?|one at a time|^I can pause one/);
  expect([waiting(chat).length, chat.loops().length, chat.schedules()]).toEqual([2, 2, []]);
  expect(await chat.tell('the bins')).toBe('Thursday 11 February at 09:00: the bins');
  expect(await chat.tell('move the readme one to Monday at 10 and cancel the backups one')).toMatch(
    /^Moved\. Monday[\s\S]*Cancelled\./,
  );
});

test('a nod, thanks or a later question is not about a forward', async () => {
  const chat = await chatting();
  await chat.during((bot) => bot.forward('fix the failing date test'));
  for (const text of ['ok thanks', 'do it']) await chat.say(text);
  expect(chat.loops()).toEqual([]);
  await chat.waitUntil('2027-02-10 18:00');
  expect(await chat.say(QUESTION)).toContain('every Tuesday');
});

test('words that are taken from a message of the home’s are marked, and a secret in one is not stored', async () => {
  const chat = await chatting({ policies: { recipients: { team: { chat_id: TEAM, approval: 'auto' } } } });
  await chat.say('what did you do?');
  await chat.during((bot) => bot.replyTo(chat.lastReceived, 'remind team of that at 5pm'));
  expect(await chat.waitUntil('2027-02-10 17:00')).toEqual([expect.stringMatching(/^Approval needed/)]);
  await chat.during((bot) => bot.replyTo(bot.compose({ text: `key ${TOKEN}` }), 'remind me of that'));
  expect(readFileSync(join(chat.home.files.state, 'sources/chat-telegram-42.json'), 'utf8')).toMatch(/key \[redacted/);
});

test('an edit neither doubles nor loses what was made by several requests, or by an answer', async () => {
  const chat = await chatting();
  await chat.say('remind me at 5pm to call Bob and remind me at 6pm to buy milk');
  await chat.during((bot) => bot.edit(chat.lastSaid, 'remind me at 5pm to call Rob and remind me at 6pm to buy milk'));
  await chat.say('remind me to pack');
  await chat.say('tomorrow at 5pm');
  expect(await chat.during((bot) => bot.edit(chat.lastSaid, 'tomorrow at 6pm'))).toEqual([
    'Moved. Thursday 11 February at 18:00: pack',
  ]);
  expect(waiting(chat)).toHaveLength(3);
});

test('only the owner’s own order makes a schedule, and a developer’s request is no reminder or watch', async () => {
  const site = await serve((_, response) => response.end('News.'));
  const text = `tell me if ${site.url}/news shows anything new`;
  const chat = await chatting({ loops: { schedules: { look: { every: '1h', loop: { text } } } } });
  const { runtime } = chat.home;
  await submit(runtime, { text: 'every day at 9 summarise the notes' }, 'mcp');
  expect(await chat.waitUntil('2027-02-10 12:10')).toEqual([expect.stringMatching(/^Approval needed/)]);
  await chat.waitUntil('2027-02-10 13:15');
  expect(
    chat
      .loops()
      .map(({ executor }) => executor)
      .sort(),
  ).toEqual(['research', 'scheduler']);

  const executorOf = async (words) =>
    (await enqueue(runtime, { text: words }, { origin: { source: 'cli' } }, true)).executor;
  for (const words of [
    'add a reminder field to the form',
    'create a timer for a request in server.ts',
    'make sure I handle nulls',
  ])
    expect(await executorOf(words), words).toBe('code');
  expect(await executorOf('track down why the page is slow')).toBe('research');
  expect(await executorOf('tell me when https://example.com/kettle is under 100')).toBe('scheduler');
  expect(await chat.tell('add a reminder field to the form')).toMatch(/^On it: .* \(in work\)$/);
});

test('an exception is spared, and one time of day does not replace two', async () => {
  const chat = await chatting();
  await chat.tell('remind me at 4 to call Sam and at 5 to call Lisa');
  expect(await chat.tell('cancel all reminders except the Sam one')).toBe(
    'Should I cancel this one?\n• Wednesday 10 February at 17:00: call Lisa',
  );
  await chat.tell('yes');
  expect(await chat.tell('remind me at 9pm to read. Also cancel the Sam one')).toMatch(/21:00: read\n\nCancelled/);
  await chat.tell('remind me every day at 8am and 8pm to take the pills');
  expect(await chat.tell('make it 9')).toMatch(/^That comes at several times/);
  expect(await chat.tell('every day at 8am and 9pm')).toMatch(/^Every day at 08:00 and 21:00/);
  expect(await chat.tell('stop the pills reminder until monday')).toMatch(/^Paused until Monday/);
});

test('a message that needs no approval is not sent while its words or its recipients are in doubt', async () => {
  const chat = await chatting({ policies: { recipients: { team: { chat_id: TEAM, approval: 'auto' } } } });
  for (const text of [
    'tell team and anna that dinner is at 7',
    'tell team the code is 12 if they ask',
    'let team know I am late, actually no don’t',
    'tell team happy birthday tomorrow at 8',
  ])
    await chat.say(text);
  await chat.during((bot) => {
    bot.say('tell team: the deal is off');
    bot.say('no wait dont send that');
  });
  expect(chat.bot.texts(TEAM)).toEqual([]);
  await chat.say('tell team at 1pm that lunch is on if you are hungry');
  await chat.say('yes');
  await chat.waitUntil('2027-02-10 13:00');
  expect(chat.bot.texts(TEAM)).toEqual(['lunch is on if you are hungry']);
});

test('of two reminders that came together, “that” is asked about', async () => {
  const chat = await chatting();
  await chat.tell('remind me every day at 13:00 to eat');
  await chat.tell('remind me every day at 13:00 to walk');
  await chat.waitUntil('2027-02-10 13:00');
  expect(await chat.say('cancel that')).toMatch(/^Which one should I cancel/);
  expect(await chat.say('5 more minutes')).toMatch(/^Which one should I snooze\?\n1\. (eat|walk)\n2\. (eat|walk)$/);
  expect(await chat.say('walk')).toMatch(/at 13:05: walk$/);
});

test('an order within something to remember, or within a reminder, is not carried out', async () => {
  const chat = await chatting();
  await chat.tell('remind me on Friday at 3pm to call the dentist');
  await chat.tell('remind me every day at 22:00 to take the pills');
  await chat.tell('note to self: ring them and cancel the dentist');
  await chat.tell('remind me tomorrow at 6pm to open the gym app and cancel the schedule');
  expect(chat.memories()).toEqual(['ring them and cancel the dentist']);
  expect([waiting(chat).length, chat.schedules().length]).toEqual([2, 1]);
  const reply = await chat.tell('remind me tomorrow at 9 to move the classes on monday and tuesday to room 4');
  expect(reply).not.toMatch(/: room 4/);
  expect(await chat.tell('delete the dentist and cancel the pills one')).toMatch(/one at a time/);
});

test('a question counts from when it was sent, and is asked again when an answer may not be for it', async () => {
  const chat = await chatting();
  await chat.say('remind me at 12:03 to eat');
  await chat.say('remind me on Friday at 3pm to call the dentist');
  await chat.say('remind me on Saturday at 3pm to pay the dentist');
  await chat.during((bot) => {
    bot.say('delete everything');
    chat.home.pass(20_000);
    bot.say('ok');
    chat.home.pass(20_000);
  });
  expect(waiting(chat)).toHaveLength(3);
  await chat.during((bot) => {
    bot.say('cancel the dentist one');
    chat.home.pass(300_000);
  });
  expect(await chat.say('2')).toMatch(/^Cancelled\. Saturday/);

  await chat.say('cancel everything');
  const question = chat.lastReceived;
  await chat.say('thanks');
  expect(await chat.say('sure')).toMatch(/here it is again\.\nShould I cancel this one\?/);
  await chat.say('what is waiting?');
  expect(await chat.during((bot) => bot.replyTo(question, 'yes'))).toEqual([
    expect.stringMatching(/^Cancelled\. Friday/),
  ]);
});

test('words for one run neither stop a schedule nor skip another run', async () => {
  const chat = await chatting();
  await chat.tell('remind me every Thursday and Saturday at 7am to run');
  expect(await chat.tell('cancel Saturdays run')).toMatch(/^Should I stop this for good/);
  expect(await chat.tell('skip the run on Saturday')).toMatch(/^I can skip only its next run, on Thursday/);
  expect(await chat.tell('skip this week')).toMatch(/^Should I skip this one/);
  expect(await chat.tell('yes')).toMatch(/^I can skip only its next run/);
  await chat.tell('remind me every day at 8pm to plan the next day');
  expect(await chat.tell('stop the plan the next day reminder')).toMatch(/^Stopped/);
});

test('a change is not undone by removing the thing, and a reason does not stop a cancelling', async () => {
  const chat = await chatting();
  await chat.tell('remind me on Friday at 3pm to call the dentist');
  await chat.tell('change that to call the doctor');
  await chat.tell('undo');
  expect(waiting(chat)).toHaveLength(1);
  for (const text of [
    'cancel that, no longer needed',
    'no cancel that',
    'cancel that then',
    'cancel the reminder to not eat cake',
  ]) {
    await chat.tell('remind me tomorrow at 9 to not eat cake');
    expect(await chat.tell(text)).toMatch(/^Cancelled.*cake/);
  }
  for (const text of ['set a reminder for the dentist', 'set an alarm', 'make sure I call mum'])
    expect(await chat.tell(text)).toMatch(/^When should I send that reminder/);
});

test('a yes to a message holds while its time is settled, and only dictated words go unquestioned', async () => {
  const chat = await chatting({ policies: { recipients: { team: { chat_id: TEAM, approval: 'auto' } } } });
  expect(await chat.tell('tell team on 3/4 that lunch is on if you are hungry')).toMatch(/^Should I send team/);
  expect(await chat.tell('yes')).toMatch(/^Do you mean/);
  expect(await chat.tell('3 April')).toMatch(/^Saturday 3 April/);
  for (const text of [
    'tell team, anna that dinner is off',
    'tell team the code is "12" if they ask, actually no dont send',
  ])
    expect(await chat.tell(text)).toMatch(/^Should I send team/);
});

test('an edit of a choice from a list cancels nothing more', async () => {
  const chat = await chatting();
  await chat.say('remind me on Friday at 3pm to call the dentist');
  await chat.say('remind me on Saturday at 3pm to pay the dentist');
  await chat.say('cancel the dentist one');
  await chat.say('1');
  const [reply] = await chat.during((bot) => bot.edit(chat.lastSaid, '2'));
  expect(reply).toMatch(/^I cannot apply that edit/);
  expect(waiting(chat)).toHaveLength(1);
});

test('a yes to “send it back?” approves nothing, and “never mind” rejects the request that it replies to', async () => {
  const chat = await chatting();
  await chat.say('tell team: first');
  await chat.during((bot) => bot.replyTo(chat.lastReceived, 'too blunt'));
  expect(await chat.during((bot) => bot.replyTo(chat.lastReceived, 'yes'))).toEqual([
    expect.stringContaining('What should the message say?'),
  ]);
  await chat.say('dear all');
  expect(await chat.during((bot) => bot.replyTo(chat.lastReceived, 'never mind'))).toEqual([
    expect.stringMatching(/^Rejected, and cancelled/),
  ]);
  expect(chat.bot.texts(TEAM)).toEqual([]);
});

test('“remind me of it” still means a forward after an hour, if nothing has come since', async () => {
  const chat = await chatting();
  await chat.during((bot) => bot.forward('The school closes at noon'));
  await chat.waitUntil('2027-02-10 13:00');
  await chat.say('remind me of it at 6pm');
  expect(await chat.waitUntil('2027-02-10 18:00')).toEqual([expect.stringContaining('The school closes at noon')]);
});

test('a question about one of those listed, or a word against it, does not choose it', async () => {
  const chat = await chatting();
  await chat.tell('remind me on Friday at 3pm to call the dentist');
  await chat.tell('remind me on Saturday at 3pm to call the bank');
  for (const text of ['when is the dentist one', 'not the dentist one']) {
    expect(await chat.tell('cancel the call one')).toMatch(/^Which one/);
    await chat.tell(text);
  }
  expect(waiting(chat)).toHaveLength(2);
});

test('a list that is cut says where the rest is', async () => {
  const chat = await chatting();
  for (let number = 1; number <= 22; number++) await chat.say(`remind me on Friday to pack box ${number}`);
  expect(String(await chat.say('what is waiting?'))).toContain('And 2 more, which `loop dashboard` shows.');
});
