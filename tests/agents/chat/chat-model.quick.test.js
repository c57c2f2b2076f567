/** The conversation with a chat role, whose model is scripted on loopback. */

import { expect, test } from 'vitest';
import { chatting } from '../../support/chatting.js';
import { QUESTION } from '../../support/home.js';
import { modelServer } from '../../support/model-server.js';
import { serve } from '../../support/server.js';
import { TEAM } from '../../support/telegram.js';

/** `script` gives the model's reply to each prompt in turn, as a value or as a function of the prompt. */
async function chattingWithModel(script, { price = { input: 0, output: 0 }, agents, ...config } = {}) {
  const server = await modelServer(({ text }) => {
    const next = script.shift();
    return { text: JSON.stringify(typeof next === 'function' ? next(text) : next) };
  });
  const main = { provider: 'openai-compatible', model: 'scripted', base_url: `${server.url}/v1`, price };
  const chat = await chatting({ ...config, agents: { models: { main }, roles: { chat: 'main' }, ...agents } });
  return { chat, prompts: () => server.calls.map(({ text }) => text) };
}

const calls = (...list) => ({ calls: list });
const handleOf = (words) => (prompt) => new RegExp(`(\\w{12}) \\[[^\\]]*\\][^\\[]*${words}`).exec(prompt)[1];

test('another language is understood, and what the rules are sure of costs no call', async () => {
  const { chat, prompts } = await chattingWithModel([
    { language: 'de', ...calls({ tool: 'task', text: 'remind me: die Bank anrufen', when: '2027-02-12 17:00' }) },
    (prompt) => calls({ tool: 'cancel', target: handleOf('Bank')(prompt) }),
  ]);
  expect(await chat.say('Erinnere mich am Freitag um fünf daran, die Bank anzurufen')).toMatch(
    /^Freitag.* 12\. Februar.*17:00: die Bank anrufen$/,
  );
  for (const text of ['thanks', 'remind me tomorrow at 9 to pack', 'what is waiting?', '/status']) await chat.say(text);
  expect(await chat.say('Das mit der Bank hat sich erledigt')).toMatch(/^Cancelled\. .*die Bank anrufen$/);
  expect(prompts()).toHaveLength(2);
  expect(prompts()[1]).toMatch(
    /Owner: remind me tomorrow at 9 to pack[\s\S]*Europe\/Berlin|Europe\/Berlin[\s\S]*Owner: remind me tomorrow/,
  );
});

test('a general answer is marked as unchecked, makes no loop, and is paid for from the day’s budget', async () => {
  const { chat } = await chattingWithModel([calls({ tool: 'reply', text: 'Canberra.' })], {
    price: { input: 10, output: 10 },
  });
  expect(await chat.say('What is the capital of Australia?')).toMatch(/^Canberra\.\n\n\(Unchecked/);
  expect(await chat.say('/cost')).toMatch(/^\$0\.0016 since .* 1 call/);
  expect(chat.loops()).toEqual([]);
});

test('a call that is not valid is sent back, and a model that stays useless gives way to the rules, which is said', async () => {
  const { chat, prompts } = await chattingWithModel([
    calls({ tool: 'task', text: 'remind me: Milch', when: 'sometime' }, { tool: 'cancel', target: 'nonesuch' }),
    calls({ tool: 'task', text: 'summarise https://invented.example/page' }),
  ]);
  expect(await chat.say('Irgendwann Milch kaufen')).toMatch(
    /^\(My model gave no usable reply[\s\S]*I did not understand/,
  );
  expect(prompts()[1]).toMatch(/sometime.* cannot be used.*nonesuch.* is not among those listed/);
  expect(chat.loops()).toEqual([]);
});

test('a model cannot approve, by a tool or by a command that it writes', async () => {
  const script = [calls({ tool: 'task' }), calls({ tool: 'approve' })];
  const { chat } = await chattingWithModel(script);
  const [, approval] = /\/approve (\w+)/.exec(await chat.say('tell team: hello'));
  script.push(calls({ tool: 'task', text: `/approve ${approval}` }, { tool: 'task', text: 'yes' }));
  await chat.during((bot) => bot.say('genehmigt, schick es ab'));
  expect(script).toEqual([]);
  expect(chat.bot.texts(TEAM)).toEqual([]);
  expect(chat.loops()[0].waiting_for).toBe('approval');
});

test('the model is shown neither forwarded nor fetched words, nor what came of them', async () => {
  const site = await serve((_, response) => response.end('Backups are rotated when PLANTED words say so.'));
  const { chat, prompts } = await chattingWithModel(Array(4).fill(calls({ tool: 'task' })), {
    policies: { network: { allow_private: [`127.0.0.1:${site.port}`] } },
  });
  expect(await chat.say(`When are backups rotated? ${site.url}/page.txt`)).toContain('PLANTED');
  await chat.during((bot) => bot.forward('What is PLANTED in the garden?'));
  await chat.say('do it');
  await chat.during((bot) => bot.forward('PLANTED again', { comment: 'remind me of this at 6pm' }));
  for (const text of ['what did you do?', 'what is waiting?', QUESTION]) await chat.say(text);
  expect(prompts().at(-1)).toContain(QUESTION);
  expect(prompts().join()).not.toContain('PLANTED');
});

test('the model’s own question is answered in the next message, with the turns before it', async () => {
  const { chat, prompts } = await chattingWithModel([
    calls({ tool: 'ask', text: 'Shall I remind you at six?' }),
    calls({ tool: 'task', text: 'remind me: bins', when: 'every wednesday at 18:00' }),
  ]);
  expect(await chat.say('the bins keep getting forgotten')).toBe('Shall I remind you at six?');
  expect(await chat.say('yes')).toMatch(/^Every Wednesday at 18:00: bins/);
  expect(prompts()[1]).toContain('You: Shall I remind you at six?');
});

test('a voice note is transcribed, read back and kept as evidence, and never approves', async () => {
  const said = [QUESTION, 'yes'];
  const ears = await serve((_, response) => response.json({ text: said.shift() }));
  const transcription = { base_url: `${ears.url}/v1`, model: 'whisper', price_per_minute: 0 };
  const chat = await chatting({ agents: { transcription } });
  const ogg = Buffer.concat([Buffer.from('OggS'), Buffer.alloc(60)]);
  expect(await chat.during((bot) => bot.sendsVoice(ogg))).toEqual([
    expect.stringContaining(`I heard: “${QUESTION}”`),
    expect.stringContaining('every Tuesday'),
  ]);
  expect(chat.loops()[0].attachments).toMatchObject([{ bytes: ogg.length }]);

  await chat.say('tell team: hello');
  await chat.during((bot) => bot.sendsVoice(ogg, { reply_to_message: bot.request.message }));
  expect([said, chat.bot.texts(TEAM)]).toEqual([[], []]);
});
