/** Nothing that cannot be seen is put up for approval, wherever the owner is asked. */

import { expect, test } from 'vitest';
import { PLAIN, report, showInFull, writeReport } from '../../../agents/api/views.ts';
import { piecesOf } from '../../../agents/chat/pieces.ts';
import { revealInvisible } from '../../../schemas/invisible.ts';
import { renderLoop } from '../../../scripts/cli/render.ts';
import { chatting } from '../../support/chatting.js';
import { sendingHome } from '../../support/sending.js';

const HIDING = 'Lunch.\u{e0041}\u200b';
const REVEALED = 'Lunch.<U+E0041><U+200B>';

test.each([
  ['a family', '👨\u200d👩\u200d👧'],
  ['a heart and a keycap', '❤\ufe0f 1\ufe0f\u20e3'],
  ['the flag of Scotland', '🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}'],
  ['Persian', 'می\u200cخواهم'],
  ['Persian after a number or a Latin word', '۱۴۰۰\u200cها PDF\u200cها'],
  ['French', '1\u202f000\u00a0€ ou 5\u00a0%\u202f?\u00a0»'],
  ['Hindi', 'क्\u200dष'],
  ['Malayalam', 'അവന്\u200d'],
  ['Thai', 'ภาษา\u200bไทย'],
  ['Japanese', '山田\u3000太郎'],
])('%s stays as it is', (_, text) => {
  expect(revealInvisible(text)).toBe(text);
});

test.each([
  ['rm\u00a0-rf 1\u00a0\u00a0x', 'rm<U+00A0>-rf 1<U+00A0><U+00A0>x'],
  ['echo 3\u00a0# old; reboot', 'echo 3<U+00A0># old; reboot'],
  ['X=1\u00a0echo reboot', 'X=1<U+00A0>echo reboot'],
  ['X=a\u202f: reboot', 'X=a<U+202F>: reboot'],
  ['rm tmp\u00a0100', 'rm tmp<U+00A0>100'],
  ['pay\u200dpal', 'pay<U+200D>pal'],
  ['🏴\u{e0068}\u{e0069}\u{e007f}', '🏴<U+E0068><U+E0069><U+E007F>'],
  ['❤\ufe0f\ufe0f\u{e0100}', '❤\ufe0f<U+FE0F><U+E0100>'],
  ['می\u200c\u200dخ', 'می<U+200C><U+200D>خ'],
])('what only looks like such a use is revealed: %j', (text, revealed) => {
  expect(revealInvisible(text)).toBe(revealed);
});

test('`loop show` and `loop report` reveal what would be sent', async () => {
  const home = await sendingHome();
  const [id] = await home.ask(HIDING);
  const shown = renderLoop(showInFull(home.runtime, id));
  for (const text of [shown, writeReport(report(home.runtime), { ...PLAIN, zone: 'UTC' }, true)]) {
    expect(text).toContain(REVEALED);
    expect(text).not.toMatch(/\p{Cf}/u);
  }
});

test('so do the request on Telegram and /show', async () => {
  const chat = await chatting();
  const request = { executor: 'messaging', text: 'Send it', input: { to: 'team', text: HIDING } };
  const received = await chat.during(() => chat.home.add(request));
  expect(received.join()).toContain(REVEALED);
  expect(await chat.say(`/show ${chat.loops()[0].id}`)).toContain(REVEALED);
});

test.each([
  ['a.patch', `+${HIDING}\r\n`, `+${REVEALED}\r\n`],
  ['a.csv', '\ufeffa,b\n', '\ufeffa,b\n'],
  ['a.bin', `\0${HIDING}`, `\0${HIDING}`],
])('the attachment %s of a request is revealed if it is text', async (name, stored, sent) => {
  const sendFile = (_chat, { bytes }) => bytes.toString();
  const channel = { limits: { fileBytes: 1000, textLength: 1000 }, sendFile };
  const notice = { kind: 'approval', approval: 'abc', text: 'Look.', file: { name, bytes: 1 } };
  const [attachment] = await piecesOf(channel, { read: async () => Buffer.from(stored) }, notice);
  expect(attachment({ chat: 1 }, '')).toBe(sent);
});

test('“approve” with no request in view says what waits and how to approve it, and approves nothing', async () => {
  const chat = await chatting();
  for (const word of ['one', 'two', 'three', 'four']) await chat.say(`tell team: ${word}`);
  await chat.say('remind me at 6pm to call Ann');
  expect(await chat.say('approve')).toMatch(/Waiting for you: 4 approvals.*And 1 more.*Press Approve/s);
  expect(chat.loops().filter(({ waiting_for }) => waiting_for === 'approval')).toHaveLength(4);
});
