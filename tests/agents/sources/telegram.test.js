import TelegramServer from 'telegram-test-api';
import { expect, onTestFinished, test } from 'vitest';
import { Home, QUESTION, until } from '../../support/home.js';
import { atEachWrite } from '../../support/sampling.js';
import { serve } from '../../support/server.js';
import { BotApi, homeWithBot, OWNER, STRANGER, TEAM, TOKEN } from '../../support/telegram.js';

test('a text becomes a loop in its workspace, the answer comes back, and a reply follows it up', async () => {
  const { home, bot } = await homeWithBot({ loops: { workspaces: { ops: { path: '../work' } } } });
  bot.say(`@ops ${QUESTION}`);
  await home.json('cycle');
  expect(bot.texts()).toEqual([expect.stringContaining('every Tuesday')]);
  bot.replyTo(bot.sent[0], 'And lunch?');
  bot.say('@nowhere hello');
  await home.drain();
  const [first, second] = await home.json('list', '--all');
  expect(JSON.parse(home.read(`state/records/${second.id}/loop.json`))).toMatchObject({
    follows: first.id,
    workspace: 'ops',
    status: 'done',
  });
  expect(bot.texts()).toContainEqual(expect.stringContaining('no workspace named nowhere'));
  await home.expectSound();
});

test('a question is answered by replying, and a double tap approves once', async () => {
  const { home, bot } = await homeWithBot();
  bot.say('tell team');
  await home.drain();
  bot.say('ship it', { reply_to_message: { message_id: bot.sent.at(-1).message_id } });
  await home.drain();
  bot.press(bot.request, 'Approve');
  bot.press(bot.request, 'Approve');
  expect(await home.json('poll')).toEqual({ polled: 2, enqueued: 0, ignored: 0, approvals: 1, new_offset: 504 });
  await home.drain();
  expect(bot.texts(TEAM)).toEqual(['ship it']);
  expect(bot.texts()).toContainEqual(expect.stringContaining('already approved'));
});

test('each command does its job and answers', async () => {
  const { home, bot } = await homeWithBot({
    loops: { schedules: { daily: { every: '1d', loop: { text: QUESTION } } } },
  });
  const { id, approval } = await home.exits(3, 'run', 'tell team: hi');
  const conversation = [
    ['/help', '/approve APPROVAL'],
    ['/status@loopbot', `/approve ${approval.id}`],
    ['/list', 'waiting for approval'],
    [`/show ${id}`, 'Send to team'],
    [`/approve ${id}`, 'takes the approval’s'],
    [`/reject ${approval.id}`, 'cancelled'],
    [`/retry ${id}`, 'open'],
    [`/cancel ${id}`, 'cancelled'],
    [`/resolve ${id} —again`, 'nothing to resolve'],
    [`/answer ${id} yes`, 'asked nothing'],
    ['/cancel', 'Write it as /cancel ID'],
    ['/run daily', QUESTION],
    ['/pause', 'Paused'],
    ['/resume', 'Resumed'],
    ['/frob', 'There is no /frob'],
  ];
  for (const [text] of conversation) bot.say(text);
  await home.json('poll');
  expect(bot.texts().slice(1)).toEqual(conversation.map(([, reply]) => expect.stringContaining(reply)));
});

test('strangers, other bots’ commands and other kinds of update do nothing', async () => {
  const { home, bot } = await homeWithBot();
  const { id, approval } = await home.exits(3, 'run', 'tell team: hi');
  bot.say(QUESTION, { from: STRANGER });
  bot.say(`/approve ${approval.id}`, { from: STRANGER, chat: { id: OWNER, type: 'private' } });
  bot.press(bot.request, 'Approve', STRANGER);
  bot.say('/pause@OtherBot');
  bot.say('lunch, anyone?', { chat: { id: TEAM, type: 'supergroup' } });
  bot.send({ pinned_message: {} });
  bot.push({ edited_message: { from: { id: OWNER }, text: 'x' } });
  expect(await home.json('poll')).toMatchObject({ polled: 7, ignored: 7 });
  home.env.TELEGRAM_AUTHORIZED_USER_IDS = '';
  bot.say(QUESTION);
  expect(await home.json('poll')).toMatchObject({ polled: 1, ignored: 1 });
  expect(await home.json('list', '--all')).toMatchObject([{ id, waiting_for: 'approval' }]);
  expect(bot.sent).toHaveLength(1);
});

test('killed at any point between fetching, storing and confirming, an update makes one loop', async () => {
  const { home, bot } = await homeWithBot();
  await home.json('init');
  bot.say(QUESTION);
  const [update] = bot.updates;
  const reset = () => Object.assign(bot, { updates: [update], sent: [] });
  await atEachWrite(home, ['poll'], { size: 4, reset }, async (run) => {
    await run();
    for (const _ of [1, 2]) await home.drain();
    expect(await home.json('list', '--all')).toMatchObject([{ status: 'done' }]);
    expect(bot.updates).toEqual([]);
  });
}, 1_800_000);

test('new messages are heard after ids restart lower, and after the token changes', async () => {
  const { home, bot } = await homeWithBot();
  const hears = async (text) => {
    bot.say(`What is ${text}?`);
    expect((await home.json('poll')).enqueued).toBe(1);
    expect((await home.json('poll')).polled).toBe(0);
  };
  await hears('one');
  bot.nextUpdateId = 7;
  await hears('two');
  bot.nextUpdateId = 3;
  bot.token = '8000002:another-dummy-token-0123456789';
  expect((await home.error(1, 'poll')).message).not.toContain('dummy');
  home.env.TELEGRAM_BOT_TOKEN = bot.token;
  await hears('three');
});

test('overlapping listeners never poll at once, and answer while they listen', async () => {
  const { home, bot } = await homeWithBot();
  const listeners = [1, 2, 3].map(() => home.start(['cycle', '--listen', '600']));
  await until(() => bot.server.requests.some(({ body }) => /timeout=25/.test(body)));
  bot.say(QUESTION);
  await until(() => bot.texts().some((text) => text.includes('every Tuesday')));
  for (const { child } of listeners) child.kill('SIGTERM');
  expect((await Promise.all(listeners)).map(({ code }) => code)).toEqual([0, 0, 0]);
  expect([bot.polls.most, bot.texts().filter((text) => text.startsWith('Done')).length]).toEqual([1, 1]);
});

test('a conflict keeps the offset, stops nothing else, and is named by status until it ends', async () => {
  const { home, bot } = await homeWithBot();
  bot.say('/help');
  await home.json('poll');
  const place = home.read('state/sources/telegram.json');
  bot.faults.push(
    ({ method }) => method === 'getUpdates' && [409, "Conflict: can't use getUpdates method while webhook is active"],
  );
  for (const _ of [1, 2]) await home.drain();
  expect(home.read('state/sources/telegram.json')).toBe(place);
  await home.json('run', QUESTION);
  expect((await home.loop('status')).stdout).toContain('webhook');
  expect(bot.texts().filter((text) => text.includes('409'))).toHaveLength(1);
  bot.faults = [];
  await home.drain();
  expect((await home.json('status')).incidents).toEqual([]);
});

test('a notice with an unknown outcome goes once more, marked, and is then left for status', async () => {
  const { home, bot } = await homeWithBot();
  bot.faults.push(({ method }) => method === 'sendMessage' && 'drop');
  await home.json('run', QUESTION);
  for (const _ of [1, 2, 3]) await home.drain();
  expect(bot.texts().map((text) => text.slice(0, 8))).toEqual(['Done, un', '(repeat)']);
  expect((await home.loop('status')).stdout).toContain('Not delivered');
});

test('quiet hours hold notices but not replies, and a long notice comes with its file', async () => {
  const { home, bot } = await homeWithBot({
    policies: {
      notify: { quiet_hours: '22:00-07:00', timezone: 'Asia/Tokyo' },
      recipients: { team: { chat_id: TEAM, approval: 'auto' } },
    },
  });
  home.setClock('2030-05-01T23:30:00+09:00');
  await home.json('run', `tell team: ${'word '.repeat(1000)}end`);
  bot.say('/list');
  await home.drain();
  expect(bot.texts()).toEqual(['No open loops.']);
  home.setClock('2030-05-02T07:01:00+09:00');
  await home.drain();
  expect(await bot.sent.at(-1).document.text()).toMatch(/^Done, tested: [\s\S]*word end$/);
});

test('idle cycles send nothing; broken configuration sends one notice and stops the heartbeat', async () => {
  const monitor = await serve((_, response) => response.end());
  const { home, bot } = await homeWithBot({ policies: { heartbeat: `${monitor.url}/ping` } });
  await home.json('init');
  const head = home.git('rev-parse', 'HEAD');
  for (const _ of [1, 2]) await home.drain();
  expect([bot.sent, monitor.requests.length, home.git('rev-parse', 'HEAD')]).toEqual([[], 2, head]);
  home.configure({ loops: '\nstale_aftr: 1d\n' });
  for (const _ of [1, 2]) await home.error(2, 'cycle', '--until-idle');
  expect([bot.texts(), monitor.requests.length]).toEqual([[expect.stringContaining('loops.yaml:2')], 2]);
});

test('init --telegram saves the token, and takes as owner only the sender of its code', async () => {
  const bot = await new BotApi().start();
  const home = new Home({}, { TELEGRAM_API_URL: bot.server.url });
  bot.say('hello', { from: STRANGER });
  const init = home.start(['init', '--telegram'], { stdin: `${TOKEN}\n` });
  bot.say(`/start ${(await until(() => /start=(\w+)/.exec(init.output.stdout)))[1]}`);
  const { code, stdout, stderr } = await init;
  expect([code, (stdout + stderr).includes(TOKEN)]).toEqual([0, false]);
  expect(home.read('.env')).toContain(`TELEGRAM_AUTHORIZED_USER_IDS=${OWNER}\n`);
  expect((await home.json('poll')).polled).toBe(0);
});

test('a task is sent, approved by button and delivered through an independent emulator', async () => {
  const free = await serve(() => {});
  await free.close();
  const server = new TelegramServer({ port: free.port, host: '127.0.0.1' });
  await server.start();
  onTestFinished(() => server.stop());
  const env = { TELEGRAM_BOT_TOKEN: TOKEN, TELEGRAM_AUTHORIZED_USER_IDS: `${OWNER}`, TELEGRAM_API_URL: free.url };
  const home = new Home({ policies: { recipients: { team: { chat_id: TEAM } } } }, env);
  const client = server.getClient(TOKEN, { userId: OWNER, chatId: OWNER });
  const sent = () => server.storage.botMessages.map(({ message }) => message);

  await client.sendMessage(client.makeMessage('tell team: deploy is done'));
  await home.drain();
  const markup = sent().at(-1).reply_markup;
  const [[approve]] = (typeof markup === 'string' ? JSON.parse(markup) : markup).inline_keyboard;
  await client.sendCallback(client.makeCallbackQuery(approve.callback_data));
  await home.drain();
  expect(sent().filter(({ chat_id }) => Number(chat_id) === TEAM)).toMatchObject([{ text: 'deploy is done' }]);
  expect(await home.json('list', '--all')).toMatchObject([{ status: 'done' }]);
});
