import { describe, expect, test } from 'vitest';
import { createTelegram } from '../../../agents/channels/telegram/index.ts';
import { TestClock } from '../../support/stage-by-stage.js';
import { BotApi, entity, OTHER_BOT, OWNER, STRANGER, TEAM, TOKEN } from '../../support/telegram.js';

const never = () => new AbortController().signal;
const MEGABYTE = 2 ** 20;

function channelAt(url) {
  const env = { TELEGRAM_BOT_TOKEN: TOKEN, TELEGRAM_AUTHORIZED_USER_IDS: `${OWNER}`, TELEGRAM_API_URL: url };
  return createTelegram(env, new TestClock());
}

async function connect() {
  const bot = await new BotApi().start();
  const channel = channelAt(bot.server.url);
  let cursor = null;
  async function receive(waitSeconds = 0) {
    const { value } = await channel.receive(cursor, waitSeconds, never());
    cursor = value.updates.at(-1)?.cursor ?? cursor;
    return value.updates.map(({ message }) => message);
  }
  /** A command ends whatever came before it, so the channel does not pause for more. */
  async function read() {
    bot.say('/end');
    return (await receive()).slice(0, -1);
  }
  return { bot, channel, receive, read };
}

const contentsOf = ({ files }) => Promise.all(files.map(async (file) => String((await file.download(never())).value)));

describe('words', () => {
  test('what entities carry is put into the text, at offsets in UTF-16', async () => {
    const { bot, read } = await connect();
    const text = '😀👍 read this by five six, Ann, in notes.md';
    const entities = [
      entity(text, '😀', 'custom_emoji', { custom_emoji_id: '1' }),
      entity(text, 'read this', 'bold'),
      entity(text, 'this', 'text_link', { url: 'https://example.com/a' }),
      entity(text, 'five', 'strikethrough'),
      entity(text, 'six', 'date_time', { unix_time: 1_900_000_000 }),
      entity(text, 'Ann', 'text_mention', { user: { id: STRANGER } }),
      entity(text, 'notes.md', 'code'),
    ];
    bot.say(text, { entities });
    bot.sendsPhoto('p', { caption: text, entities });
    const expected =
      /^😀👍 read this \(https:\/\/example.com\/a\) by ~~five~~ six \(2030-03-17T17:46:40.*\), Ann, in notes.md$/;
    expect((await read()).map((message) => message.text)).toEqual(Array(2).fill(expect.stringMatching(expected)));
  });

  test('a command in code, in a quote, in a forward or from an inline bot is not the sender’s command', async () => {
    const { bot, read } = await connect();
    bot.say('/pause', { entities: [entity('/pause', '/pause', 'code')] });
    bot.say('/pause\nwhat is this?', { entities: [entity('/pause', '/pause', 'expandable_blockquote')] });
    bot.say('/pause', { via_bot: OTHER_BOT });
    bot.forward('/pause');
    expect((await read()).map(({ text, forwarded }) => [text, forwarded])).toEqual([
      ['`/pause`', undefined],
      ['what is this?', '/pause'],
      ['', '/pause'],
      ['', '/pause'],
    ]);
  });

  test('an edit has its original’s id and time, and a moving location is no edit', async () => {
    const { bot, read } = await connect();
    const original = bot.say('pay 118', { date: 1000 });
    await read();
    bot.edit(original, 'pay 181');
    bot.push({
      edited_message: bot.compose({ edit_date: 2000, location: { latitude: 1, longitude: 2, live_period: 60 } }),
    });
    expect(await read()).toMatchObject([
      { isEdit: true, ids: [original.message_id], text: 'pay 181', writtenAt: 1_000_000 },
      undefined,
    ]);
  });
});

describe('whom it is for', () => {
  test('in a group, only commands, mentions of this bot and replies to it count', async () => {
    const { bot, channel, read } = await connect();
    const chat = TEAM;
    await channel.sendText(chat, 'Which one?');
    const othersMessage = bot.compose({ chat, from: OTHER_BOT, text: 'Build failed' });
    bot.say('/status', { chat });
    bot.say('@loopbot, what is due?', { chat });
    bot.say('so @LoopBot what now', { chat });
    bot.replyTo(bot.sent[0], 'the first');
    bot.replyTo(othersMessage, '@LoopBot why?');
    expect((await read()).map(({ text, forwarded, isInGroup }) => [text, forwarded, isInGroup])).toEqual([
      ['/status', undefined, true],
      ['what is due?', undefined, true],
      ['so what now', undefined, true],
      ['the first', undefined, true],
      ['why?', 'Build failed', true],
    ]);

    bot.say('lunch?', { chat });
    bot.say('lunch?', { chat, topic: 7 });
    bot.say('/status@OtherBot', { chat });
    bot.say('@LoopBotFan hello', { chat });
    bot.say('@LoopBot go', { chat, entities: [entity('@LoopBot go', '@LoopBot go', 'blockquote')] });
    bot.replyTo(othersMessage, 'again');
    bot.replyTo(othersMessage, '/retry 1');
    bot.forward('@LoopBot /pause', { chat });
    bot.send({ chat, sticker: {} });
    expect(await read()).toEqual(Array(9).fill(undefined));
  });

  test('what no person wrote in their own name is ignored', async () => {
    const { bot, read } = await connect();
    const channelChat = { id: -1005, type: 'channel' };
    bot.say('/pause', { chat: TEAM, sender_chat: { id: TEAM, type: 'supergroup' } });
    bot.say('/pause', { chat: TEAM, sender_chat: channelChat, is_automatic_forward: true });
    bot.push({ channel_post: bot.compose({ chat: channelChat, text: '/pause' }) });
    bot.push({ business_message: bot.compose({ business_connection_id: 'b', text: '/pause' }) });
    bot.push({ my_chat_member: { from: { id: OWNER } } });
    bot.push({ message: { from: { id: OWNER }, text: 'no chat' } });
    const services = ['pinned_message', 'forum_topic_created', 'message_auto_delete_timer_changed', 'new_chat_members'];
    for (const field of services) bot.send({ [field]: {} });
    expect(await read()).toEqual(Array(10).fill(undefined));
  });

  test('a reply names this bot’s or the sender’s message, and passes on anyone else’s', async () => {
    const { bot, channel, read } = await connect();
    await channel.sendText(OWNER, 'one\ntwo');
    bot.replyTo(bot.sent[0], 'that', { quote: { text: 'two', position: 4, is_manual: true } });
    bot.replyTo(bot.compose({ document: { ...bot.upload('mine'), file_name: 'a.txt' }, caption: 'keep' }), 'read it');
    bot.replyTo(bot.compose({ text: 'theirs', ...bot.forwarded }), 'true?');
    bot.say('and this?', { external_reply: { origin: {}, video: {} }, quote: { text: 'far away', position: 0 } });
    const [toOurs, toFile, toForward, toElsewhere] = await read();
    expect(toOurs).toMatchObject({ repliesTo: { id: 1, isOurs: true, quote: 'two' }, forwarded: undefined });
    expect(toFile).toMatchObject({ repliesTo: { text: 'keep', isOurs: false }, text: 'read it', forwarded: undefined });
    expect(await contentsOf(toFile)).toEqual(['mine']);
    expect(toForward).toMatchObject({ repliesTo: { text: '' }, text: 'true?', forwarded: 'theirs' });
    expect(toElsewhere).toMatchObject({ repliesTo: undefined, forwarded: 'far away', unreadable: 'a video' });
  });

  test('a topic is kept, by a button too, and its opening is not replied to', async () => {
    const { bot, channel, read } = await connect();
    await channel.sendText(TEAM, 'Send?', { topic: 7, buttons: [{ label: 'Yes', command: '/approve a1' }] });
    bot.press(bot.request, 'Yes');
    bot.say('/list', { chat: TEAM, topic: 7 });
    bot.say('/list', { topic: 8 });
    bot.say('/list', { chat: TEAM, message_thread_id: 9 });
    const messages = await read();
    expect(messages.map(({ topic }) => topic)).toEqual([7, 7, 8, undefined]);
    expect(messages.filter(({ repliesTo }) => repliesTo)).toEqual([]);
  });
});

describe('files', () => {
  test('a file’s kind agrees with its name, by which executors know a picture', async () => {
    const { bot, read } = await connect();
    bot.sendsDocument('Scan 10.02.27', 'jpg', { mime_type: 'image/jpeg' });
    bot.sendsDocument('scan.png', 'png', { mime_type: 'application/octet-stream' });
    bot.sendsDocument('plan.dwg', 'dwg', { mime_type: 'image/vnd.dwg' });
    expect((await read()).map(({ files: [{ kind, name }] }) => [kind, name])).toEqual([
      ['picture', 'Scan 10.02.27.jpeg'],
      ['picture', 'scan.png'],
      ['document', 'plan.dwg'],
    ]);
  });

  test('each kind of content is a file, or is named as unreadable', async () => {
    const { bot, read } = await connect();
    bot.sendsPhoto('large');
    bot.sendsDocument('scan.png', 'png', { mime_type: 'image/png' });
    bot.sendsDocument('../../.\u202etxt\n.pdf', 'pdf', bot.forwarded);
    bot.sendsVoice('ogg');
    bot.send({ audio: { ...bot.upload('mp3'), duration: 9, file_name: 'talk.mp3' } });
    bot.send({ video_note: { ...bot.upload('mp4'), duration: 4, length: 240 } });
    const messages = await read();
    expect(messages.map(({ files: [{ kind, name, seconds }], forwarded }) => [kind, name, seconds, forwarded])).toEqual(
      [
        ['picture', 'photo.jpg', undefined, undefined],
        ['picture', 'scan.png', undefined, undefined],
        ['document', 'txt.pdf', undefined, ''],
        ['voice', 'voice.ogg', 3, undefined],
        ['voice', 'talk.mp3', 9, undefined],
        ['voice', 'video-note.mp4', 4, undefined],
      ],
    );
    expect((await Promise.all(messages.map(contentsOf))).flat()).toEqual(['large', 'png', 'pdf', 'ogg', 'mp3', 'mp4']);

    bot.send({ animation: bot.upload('gif'), document: bot.upload('gif') });
    bot.send({ venue: {}, location: {} });
    bot.send({ video: {}, caption: 'look' });
    bot.send({ hologram: {}, caption: 'look' });
    expect((await read()).map(({ text, files, unreadable }) => [text, files, unreadable])).toEqual([
      ['', undefined, 'an animation'],
      ['', undefined, 'a place'],
      ['look', undefined, 'a video'],
      ['look', undefined, 'that kind of message'],
    ]);
  });

  test('a file that is too large or gone is refused in words, and an outage is not a refusal', async () => {
    const { bot, read } = await connect();
    const large = bot.upload(Buffer.alloc(20 * MEGABYTE + 1));
    bot.send({ document: large });
    bot.send({ document: { ...large, file_size: undefined } });
    bot.send({ document: { file_id: 'gone' } });
    bot.sendsDocument('grows.txt', 'small');
    const [known, unknown, gone, growing] = (await read()).map(({ files }) => files[0]);
    const tooLarge = { kind: 'refused', message: expect.stringContaining('over 20 MB') };

    const calls = bot.server.requests.length;
    expect(await known.download(never())).toEqual(tooLarge);
    expect(bot.server.requests).toHaveLength(calls);
    expect(await unknown.download(never())).toEqual(tooLarge);
    expect(await gone.download(never())).toEqual({
      kind: 'refused',
      message: expect.stringContaining('Send it again'),
    });

    bot.failOnce(({ method }) => method === 'download', 'drop');
    const dropped = await growing.download(never());
    expect([dropped.kind, dropped.message.includes(TOKEN)]).toEqual(['unreachable', false]);
    bot.getFile = () => ({ ok: true, result: { file_path: `documents/${large.file_id}` } });
    expect(await growing.download(never())).toEqual(tooLarge);
    bot.getFile = () => ({ ok: true, result: true });
    expect((await growing.download(never())).kind).toBe('refused');
  });
});

describe('several messages that are one', () => {
  const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index} of a long paste`).join('\n');

  test('an album, a split text and a comment with its forwards are each one message', async () => {
    const { bot, read } = await connect();
    bot.now = () => 5_000_000;
    bot.sendsAlbum(['a', 'b', 'c'], { caption: 'compare' });
    bot.paste(lines(400));
    bot.say('/list');
    bot.paste('x'.repeat(9000));
    bot.forward(['first', 'second'], { comment: 'summarise' });
    const [album, pasted, , unbroken, forwards, ...rest] = await read();
    expect([album.text, album.ids.length, await contentsOf(album)]).toEqual(['compare', 3, ['a', 'b', 'c']]);
    expect([pasted.text, unbroken.text]).toEqual([lines(400), 'x'.repeat(9000)]);
    expect([forwards.text, forwards.forwarded, rest]).toEqual(['summarise', 'first\n\nsecond', []]);
  });

  test('separate requests stay separate', async () => {
    const { bot, read } = await connect();
    bot.now = () => 5_000_000;
    const full = 'x'.repeat(4096);
    const sends = [
      () => bot.say('one'),
      () => bot.say('y'.repeat(3000)),
      () => bot.say('short enough to have fitted'),
      () => bot.say(full),
      () => bot.say('/status'),
      () => bot.forward('after a command'),
      () => bot.say(full),
      () => bot.say('in a topic', { topic: 3 }),
      () => bot.say('from someone else', { from: STRANGER }),
      () => bot.say('later', { date: 5010 }),
      () => bot.forward('later still', { date: 5020 }),
      () => bot.sendsAlbum(['a', 'b']),
      () => bot.sendsAlbum(['c', 'd']),
    ];
    for (const send of sends) send();
    expect(await read()).toHaveLength(sends.length);
  });

  test('parts that arrive after a poll has answered are waited for', async () => {
    const { bot, receive } = await connect();
    bot.now = () => 5_000_000;
    const later = [() => {}, () => bot.forward('theirs')];
    bot.faults.push(({ method }) => void (method === 'getUpdates' && later.shift()?.()));
    bot.say('summarise');
    expect(await receive(1)).toMatchObject([{ text: 'summarise', forwarded: 'theirs' }]);
  });

  test('an album that a full page would cut is left for the next', async () => {
    const { bot, receive } = await connect();
    for (let count = 0; count < 97; count++) bot.say('/list');
    bot.sendsPhoto('a', { media_group_id: 'g' });
    bot.sendsPhoto('b', { media_group_id: 'g' });
    bot.say('hello', { from: STRANGER });
    bot.sendsPhoto('c', { media_group_id: 'g' });
    bot.say('/end');
    expect(await receive()).toHaveLength(97);
    expect(await contentsOf((await receive())[0])).toEqual(['a', 'b', 'c']);
  });

  test('stopped after any update, it gives each part once, though the parts of two messages alternate', async () => {
    const { bot, channel } = await connect();
    const ids = [
      bot.say('/list'),
      bot.sendsPhoto('a', { media_group_id: 'g' }),
      bot.sendsPhoto('x', { media_group_id: 'h', topic: 3 }),
      bot.say('hello', { from: STRANGER }),
      bot.sendsPhoto('b', { media_group_id: 'g' }),
      bot.sendsPhoto('y', { media_group_id: 'h', topic: 3 }),
      bot.say('/list', { topic: 3 }),
      bot.say('/list'),
    ].map(({ message_id }) => message_id);
    const taken = new Map();
    let cursor = null;
    for (;;) {
      const { value } = await channel.receive(cursor, 0, never());
      const next = value.updates.find(({ key }) => !taken.has(key));
      if (!next) break;
      taken.set(
        next.key,
        next.message.ids.map((id) => ids.indexOf(id)),
      );
      cursor = next.cursor;
    }
    expect([...taken.values()]).toEqual([[0], [1, 4], [2, 5], [3], [6], [7]]);
    expect(bot.updates).toEqual([]);
  });
});

describe('sending', () => {
  function png(width, height) {
    const bytes = Buffer.alloc(24);
    bytes.write('\x89PNG', 'latin1');
    bytes.writeUInt32BE(width, 16);
    bytes.writeUInt32BE(height, 20);
    return { name: 'page.png', bytes };
  }

  test('a message goes to its topic, or to the chat if the topic is closed or gone', async () => {
    const { bot, channel } = await connect();
    bot.topics = { 2: 'closed', 3: 'deleted' };
    for (const topic of [1, 2, 3]) {
      await channel.sendText(TEAM, 'hello', { topic });
      await channel.sendFile(TEAM, png(9, 9), 'c'.repeat(2000), { topic });
    }
    expect(bot.sent.map(({ message_thread_id }) => message_thread_id)).toEqual(['1', '1', ...Array(4).fill(undefined)]);
  });

  test('a picture that is refused as a photo goes as a document, but never after an unknown outcome', async () => {
    const { bot, channel } = await connect();
    const show = (file) => channel.sendFile(OWNER, file, '', { showPicture: true });
    await show(png(1280, 720));
    await show(png(1280, 9000));
    bot.failOnce(({ method }) => method === 'sendPhoto', 'drop');
    expect((await show(png(1280, 720))).kind).toBe('unknown');
    expect(bot.sent.map(({ method }) => method)).toEqual(['sendPhoto', 'sendDocument', 'sendPhoto']);
  });
});
