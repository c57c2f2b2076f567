/** Sends text and files. A second way is tried only after a refusal, which shows that nothing was sent. */

import type { Message } from 'node-telegram-bot-api';
import type { Chat } from '../../../executors/capabilities/messenger.ts';
import { clip } from '../../base/text.ts';
import type { Answer, FileOptions, OutgoingFile, TextOptions } from '../channel.ts';
import type { CallTelegram } from './api.ts';

const LONGEST_CAPTION = 1024;
const LARGEST_PHOTO = 10 * 2 ** 20;
/** An upload gets the time that it would take at 2 Mbit/s. */
const SLOW_BYTES_PER_MS = 250;
const TOPIC_IS_GONE = /thread not found|TOPIC_(CLOSED|DELETED)/i;
const PHOTO_NAME = /\.(png|jpe?g)$/i;

type Send = (topic: number | undefined) => Promise<Answer<Message>>;

async function sendToTopic(topic: number | undefined, send: Send): Promise<Answer<number>> {
  const answer = await send(topic);
  if (answer.kind === 'ok') return { kind: 'ok', value: answer.value.message_id };
  const isTopicGone = topic !== undefined && answer.kind === 'refused' && TOPIC_IS_GONE.test(answer.message);
  return isTopicGone ? sendToTopic(undefined, send) : answer;
}

/** With no parse mode, text stays text. */
export function sendText(
  callTelegram: CallTelegram,
  chat: Chat,
  text: string,
  { topic, buttons, quietly }: TextOptions = {},
): Promise<Answer<number>> {
  const row = buttons?.map(({ label, command }) => ({ text: label, callback_data: command }));
  const parameters = {
    chat_id: chat,
    text,
    link_preview_options: { is_disabled: true },
    reply_markup: row && { inline_keyboard: [row] },
    disable_notification: quietly || undefined,
  };
  return sendToTopic(topic, (message_thread_id) =>
    callTelegram((api) => api.sendMessage({ ...parameters, message_thread_id })),
  );
}

export async function sendFile(
  callTelegram: CallTelegram,
  chat: Chat,
  { name, bytes }: OutgoingFile,
  caption: string,
  { topic, showPicture }: FileOptions = {},
): Promise<Answer<number>> {
  const { InputFile } = await import('node-telegram-bot-api');
  const file = new InputFile(bytes, { filename: name });
  const parameters = { chat_id: chat, caption: clip(caption, LONGEST_CAPTION) || undefined };
  const uploadMs = Math.ceil(bytes.length / SLOW_BYTES_PER_MS);

  if (showPicture && PHOTO_NAME.test(name) && bytes.length <= LARGEST_PHOTO) {
    const answer = await sendToTopic(topic, (message_thread_id) =>
      callTelegram((api) => api.sendPhoto({ ...parameters, message_thread_id, photo: file }), uploadMs),
    );
    // Telegram refuses a picture that is very tall, very narrow or damaged, but takes it as a document.
    if (answer.kind !== 'refused') return answer;
  }
  return sendToTopic(topic, (message_thread_id) =>
    callTelegram((api) => api.sendDocument({ ...parameters, message_thread_id, document: file }), uploadMs),
  );
}
