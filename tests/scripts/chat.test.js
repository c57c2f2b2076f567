import { expect, test } from 'vitest';
import { Home, QUESTION } from '../support/home.js';
import { serve } from '../support/server.js';
import { homeWithBot, TEAM } from '../support/telegram.js';

test('the terminal has the conversation, shows an outcome in place of sending it, and approves only by command', async () => {
  const { home, bot } = await homeWithBot();
  const stdin = [QUESTION, 'remind me to call Bob', 'in 2 hours', 'tell team: hi', 'yes', ''].join('\n');
  const { stdout } = await home.start(['chat', '--json'], { stdin });
  const { replies } = JSON.parse(stdout);
  expect(replies).toEqual([
    expect.stringContaining('every Tuesday'),
    expect.stringMatching(/^When/),
    expect.stringMatching(/ at \d\d:\d\d: call Bob$/),
    expect.stringMatching(/^Approval needed/),
    expect.stringContaining('does not approve'),
  ]);
  expect(bot.texts()).toEqual([expect.stringMatching(/^Approval needed/)]);
  const approved = await home.loop('chat', /\/approve \w+/.exec(replies[3])[0]);
  expect([approved.stdout, bot.texts(TEAM)]).toEqual([expect.stringMatching(/^Done, tested: tell team: hi\n/), ['hi']]);
});

test('schedule add reads words, waits for approval if they reach someone else, and remove undoes it', async () => {
  const { home } = await homeWithBot();
  const [{ name }] = await home.json('schedule', 'add', 'every weekday at 8 remind me to stretch');
  expect(await home.exits(3, 'schedule', 'add', 'every day at 9 tell team: stand-up')).toEqual([]);
  expect(await home.json('schedule', 'remove', 'stretch')).toMatchObject([
    { name, title: 'stretch', timing: '0 8 * * 1-5' },
  ]);
  expect(await home.json('schedule', 'list')).toEqual([]);
  await home.expectSound();
});

test('a verb of schedule may be typed with capitals, and what it did is still said', async () => {
  const { home } = await homeWithBot();
  const [{ name }] = await home.json('schedule', 'add', 'every weekday at 8 remind me to stretch');
  expect((await home.loop('schedule', 'Remove', name)).stdout).toBe(`Removed ${name}.\n`);
});

test('the built command has a voice note transcribed', async () => {
  const ears = await serve((_, response) => response.json({ text: QUESTION }));
  const transcription = { base_url: `${ears.url}/v1`, model: 'whisper', price_per_minute: 0 };
  const { home, bot } = await homeWithBot({ agents: { transcription } });
  bot.sendsVoice(Buffer.concat([Buffer.from('OggS'), Buffer.alloc(60)]));
  await home.drain();
  expect(bot.texts().at(-1)).toContain('every Tuesday');
  expect(ears.requests[0].headers['content-type']).toMatch(/^multipart\/form-data; boundary=/);
});

test('“that” is the latest answer, however soon after another it came', async () => {
  const home = new Home();
  for (const question of ['When is lunch served?', QUESTION]) await home.json('chat', question);
  await home.json('chat', 'save that to ideas.md');
  const [{ id }] = await home.json('list');
  expect((await home.show(id)).effect).toContain('every Tuesday');
});
