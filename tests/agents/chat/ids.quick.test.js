/** A list names each loop by its id, which the commands take. A message about one loop is tied to it instead. */

import { expect, test } from 'vitest';
import { chatting } from '../../support/chatting.js';

async function withTwoReminders() {
  const chat = await chatting();
  await chat.say('remind me tomorrow at 9 to pack');
  await chat.say('remind me on friday at 10 to ring gran');
  return { chat, ids: chat.loops().map(({ id }) => id) };
}

test('a list gives the id of each loop, and the reply to a command on one loop does not repeat it', async () => {
  const { chat, ids } = await withTwoReminders();
  for (const command of ['/status', '/list', '/report']) {
    const reply = await chat.say(command);
    for (const id of ids) expect(reply, command).toContain(id);
  }
  const [id] = ids;
  expect(await chat.say(`/show ${id}`)).not.toContain(`(${id})`);
  expect(await chat.say(`/cancel ${id}`)).toMatch(/^remind me [^(]+: cancelled/);
});

test('a reply to a list of several loops is not taken for its first', async () => {
  const { chat } = await withTwoReminders();
  await chat.say('/list');
  const [reply] = await chat.during((bot) => bot.replyTo(chat.lastReceived, 'cancel that'));
  expect(reply).toMatch(/^Which one should I cancel\?/);
  expect(chat.loops().map(({ status }) => status)).toEqual(['waiting', 'waiting']);
});
