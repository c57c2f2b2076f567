/** The conversation and the outbox over a channel that is not Telegram, and keeps its messages in memory. */

import { expect, test } from 'vitest';
import { converse, memoryChannel, OWNER } from '../../support/memory-channel.js';
import { executorNamed } from '../../support/open.js';
import { effectOn, stagedHome } from '../../support/stage-by-stage.js';

test('a task comes in, is approved by its button, and its outcome goes back', async () => {
  const channel = memoryChannel('dashboard');
  const world = [];
  const executors = [executorNamed('sender', { effect: effectOn(world) })];
  const home = await stagedHome({ channels: [channel], executors, route: () => 'sender' });
  channel.type('Send the report.');
  channel.type('/cancel everything', 666);
  await converse(home);
  expect(channel.sent).toMatchObject([{ chat: OWNER, text: expect.stringMatching(/^Approval needed/) }]);

  const [{ id }] = home.store.summaries();
  channel.type(channel.sent[0].buttons[0].command);
  await converse(home);
  expect(world).toEqual([0]);
  expect(channel.sent.slice(1)).toMatchObject([
    { text: expect.stringMatching(/^Done, unproven: Send the report\.\n/) },
  ]);
  expect(home.show(id).origin).toEqual({ source: 'dashboard', name: String(OWNER) });
});

test('a reply goes back by the channel that asked, and a notice by the first', async () => {
  const first = memoryChannel('dashboard');
  const second = memoryChannel('cli');
  const home = await stagedHome({
    channels: [first, second],
    executors: [executorNamed('maker')],
    route: () => 'maker',
  });
  second.type('Make it.');
  second.type('thanks');
  await converse(home);
  expect(second.sent).toMatchObject([{ text: 'You’re welcome.' }]);
  expect(first.sent).toMatchObject([{ text: expect.stringMatching(/^Done/) }]);
});

test('a text over the channel’s own limit is cut, and follows whole as a file', async () => {
  const channel = memoryChannel('dashboard', { textLength: 100, fileBytes: 1e6 });
  const home = await stagedHome({ channels: [channel] });
  channel.type('/help');
  await converse(home);
  const [cut, whole] = channel.sent;
  expect(cut.text.length).toBeLessThanOrEqual(100);
  expect(whole).toMatchObject({ file: 'notice.txt', text: expect.stringContaining('/resume') });
});

test('a message whose loop cannot be stored gets the error as its reply, and holds up none after it', async () => {
  const channel = memoryChannel('dashboard');
  const understand = () => ({ input: {}, at: 'not an instant' });
  const home = await stagedHome({
    channels: [channel],
    executors: [executorNamed('odd', { understand })],
    route: () => 'odd',
  });
  channel.type('Make it.');
  channel.type('/status');
  await converse(home);
  expect(channel.sent.map(({ text }) => text)).toEqual([expect.stringContaining('bug'), 'Nothing yet.']);
  expect(home.incidents()).toEqual([]);
});
