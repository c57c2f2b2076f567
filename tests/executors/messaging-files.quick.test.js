import { mkdirSync, readdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTelegram } from '../../agents/channels/telegram/index.ts';
import { saveLoop } from '../../agents/loops/lifecycle.ts';
import * as operations from '../../agents/loops/operations.ts';
import { requireVerified } from '../../agents/loops/records.ts';
import { createArtifacts } from '../../agents/store/artifacts.ts';
import { json, withModel } from '../support/models.js';
import { stagedHome, TestClock } from '../support/stage-by-stage.js';
import { BotApi, OWNER, TEAM, TOKEN } from '../support/telegram.js';

const JPEG = Buffer.from([0xff, 0xd8, 0xff, 0, 1, 2]);
const AUTO = -1005678;

/** Gives a picture as the browser does: by its path, and as its attachment. */
const camera = {
  name: 'camera',
  description: 'Takes a picture.',
  needs: ['artifacts'],
  input: { type: 'object' },
  output: { type: 'object' },
  prepare: async ({ brief }) => ({ kind: 'prepared', brief, checks: ['taken'], plan: {} }),
  async execute(_action, { artifacts }) {
    const attachment = await artifacts.save('shot.jpg', JPEG);
    const output = { screenshot: artifacts.pathOf(attachment) };
    return { kind: 'produced', summary: 'Taken.', output, evidence: [attachment], attachment, untrusted: true };
  },
  verify: async () => [{ name: 'taken', outcome: 'pass', detail: 'It was.' }],
};

async function setUp(config = {}) {
  const bot = await new BotApi().start();
  const env = { TELEGRAM_BOT_TOKEN: TOKEN, TELEGRAM_AUTHORIZED_USER_IDS: `${OWNER}`, TELEGRAM_API_URL: bot.server.url };
  const recipients = { team: { chat_id: TEAM }, log: { chat_id: AUTO, approval: 'auto' } };
  const home = await stagedHome(
    { channels: [createTelegram(env, new TestClock())], executors: [camera] },
    { loops: { default_workspace: '../work' }, policies: { recipients }, ...config },
  );
  const work = join(home.files.dir, '../work');
  async function run(request) {
    const id = await home.add({ executor: 'messaging', ...request });
    await home.drain();
    return id;
  }
  async function approve(id) {
    await home.act(id, operations.approve);
    await home.drain();
  }
  const sentTo = (chat) => bot.sent.filter(({ chat_id }) => chat_id === chat);
  return { bot, home, work, run, approve, sentTo, write: (name, bytes) => writeFileSync(join(work, name), bytes) };
}

test('the approval names each file, and the bytes that were approved go, each with its receipt', async () => {
  const { home, run, approve, sentTo, write } = await setUp();
  write('report.md', 'approved');
  write('chart.jpg', JPEG);
  const id = await run({ input: { to: 'team', text: 'Here.', files: ['report.md', 'chart.jpg'] } });
  const { proposal } = requireVerified(home.store, home.store.loop(id));
  expect(proposal.says).toMatch(/Here\.\n\nFile: report.md \(8 B\)\nFile: chart.jpg \(6 B\)$/);
  expect(proposal.binds.files.map(({ sha256 }) => sha256.length)).toEqual([64, 64]);
  expect(sentTo(TEAM)).toEqual([]);

  write('report.md', 'changed since');
  await approve(id);
  expect(sentTo(TEAM).map(({ method }) => method)).toEqual(['sendMessage', 'sendDocument', 'sendPhoto']);
  expect(await sentTo(TEAM)[1].document.text()).toBe('approved');
  expect(home.store.loop(id)).toMatchObject({ status: 'done' });
  expect(
    readdirSync(join(home.files.dir, 'state/records', id)).filter((name) => name.includes('receipt')),
  ).toHaveLength(3);
});

test('a message with no file binds only its recipient and its text', async () => {
  const { home, run } = await setUp();
  const id = await run({ input: { to: 'team', text: 'Hi.' } });
  const { proposal } = requireVerified(home.store, home.store.loop(id));
  expect([proposal.binds, proposal.parts]).toEqual([
    { to: 'team', chats: [TEAM], text: 'Hi.' },
    [{ chat: TEAM, text: 'Hi.' }],
  ]);
});

test('a file that may not go is refused with its cause, and none of the message is sent', async () => {
  const { home, work, run, sentTo, write } = await setUp();
  write('.env', 'A=1');
  write('keys.txt', Buffer.from(`\ufeffkey ghp_${'a'.repeat(36)}`, 'utf16le'));
  write('empty.txt', '');
  write('large.bin', '');
  truncateSync(join(work, 'large.bin'), 50e6 + 1);
  mkdirSync(join(work, 'folder'));
  symlinkSync(join(work, '.env'), join(work, 'link.txt'));
  const causes = {
    '.env': 'out of bounds',
    'link.txt': 'out of bounds',
    'keys.txt': 'holds a GitHub token',
    'empty.txt': 'is empty',
    'large.bin': 'over the 50 MB',
    folder: 'is a folder',
    'missing.txt': 'does not exist',
  };
  for (const [name, cause] of Object.entries(causes)) {
    const id = await run({ input: { to: 'log', text: 'Here.', files: [name] } });
    expect(home.store.loop(id), name).toMatchObject({ status: 'failed', why: expect.stringContaining(cause) });
  }
  const id = await run({ input: { to: 'log', forward_attachment: true } });
  expect(home.store.loop(id).why).toContain('no file to pass on');
  expect(sentTo(AUTO)).toEqual([]);
});

test('an earlier step’s screenshot goes by its path, and no other file outside the workspace does', async () => {
  const { home, run, sentTo } = await setUp();
  const stepsFor = (file) => [
    { id: 'look', text: 'Look.', executor: 'camera' },
    { id: 'tell', text: 'Send.', executor: 'messaging', after: ['look'], input: { to: 'owner', files: [file] } },
  ];
  const sent = await run({ executor: 'workflow', input: { steps: stepsFor('{{steps.look.output.screenshot}}') } });
  expect(home.store.loop(sent).status).toBe('done');
  const photos = sentTo(OWNER).filter(({ photo }) => photo);
  expect(photos.map(({ photo }) => [photo.name, photo.size])).toEqual([['shot.jpg', JPEG.length]]);

  const beside = await run({
    executor: 'workflow',
    input: { steps: stepsFor('{{steps.look.output.screenshot}}/../other') },
  });
  expect(home.store.loop(home.store.loop(beside).children[1]).why).toContain('outside the workspace');
});

test('an earlier loop’s attachment is passed on, and keeps its mark', async () => {
  const { home, run, approve, sentTo } = await setUp();
  const earlier = await run({ executor: 'camera' });
  const id = await run({ after: [earlier], input: { to: 'log', forward_attachment: true } });
  expect(home.store.loop(id).waiting_for).toBe('approval');
  await approve(id);
  expect(sentTo(AUTO).map(({ method }) => method)).toEqual(['sendPhoto']);
});

test('a file that came with the request goes to the owner, and to anyone else only once approved', async () => {
  const { home, sentTo } = await setUp();
  const attachments = [await createArtifacts(home.store.folder, String).save('photo.jpg', JPEG)];
  const ids = [];
  for (const to of ['owner', 'log']) ids.push(await home.add({ executor: 'messaging', input: { to, text: 'This.' } }));
  await home.takeIn();
  for (const id of ids) await home.store.transact((tx) => saveLoop(tx, { ...tx.loop(id), attachments }));
  await home.drain();
  expect(sentTo(OWNER).filter(({ photo }) => photo)).toHaveLength(1);
  expect([home.store.loop(ids[1]).waiting_for, sentTo(AUTO)]).toEqual(['approval', []]);
});

test('the model may ask the owner, and is then shown the answer', async () => {
  const { settings, asked } = await withModel({
    messaging: [json({ question: 'Which day?' }), json({ text: 'We meet on Friday.' })],
  });
  const { home, run, sentTo } = await setUp({ agents: settings });
  const id = await run({ text: 'Invite them to the meeting.', input: { to: 'log' } });
  expect(home.store.loop(id)).toMatchObject({ waiting_for: 'answer', why: expect.stringContaining('Which day?') });
  await home.act(id, operations.answer('Friday'));
  await home.drain();
  expect(asked('messaging')[1].text).toMatch(/Which day\?.*: Friday/);
  expect(sentTo(AUTO).map(({ text }) => text)).toEqual(['We meet on Friday.']);
});

test('after a rejection, the words that the owner gives go with the file', async () => {
  const { home, run, write } = await setUp();
  write('report.md', 'text');
  const id = await run({ input: { to: 'team', files: ['report.md'] } });
  await home.act(id, operations.reject('Say something with it.'));
  await home.drain();
  await home.act(id, operations.answer('Here is the report.'));
  await home.drain();
  expect(home.show(id).effect).toContain('Here is the report.');
});

test('words that were rejected do not come back once the model’s question is answered', async () => {
  const { settings } = await withModel({
    messaging: [json({ question: 'Which day?' }), json({ text: 'We meet on Friday.' })],
  });
  const { home, run } = await setUp({ agents: settings });
  const id = await run({ input: { to: 'team', text: 'We meet on Monday.' } });
  await home.act(id, operations.reject('Wrong day.'));
  await home.drain();
  await home.act(id, operations.answer('Friday'));
  await home.drain();
  expect(home.show(id).effect).toContain('We meet on Friday.');
});
