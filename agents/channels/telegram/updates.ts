/** Turns Telegram's updates into a channel's. */

import type { CallbackQuery, Message } from 'node-telegram-bot-api';
import { digestOf } from '../../base/hashing.ts';
import { oneLine } from '../../base/text.ts';
import { SECOND } from '../../base/time.ts';
import type { Answer, IncomingMessage, Received, Update } from '../channel.ts';
import { parseCommand } from '../command.ts';
import type { CallTelegram } from './api.ts';

/** The two kinds of update that are asked for. */
interface TelegramUpdate {
  update_id: number;
  message?: Message;
  callback_query?: CallbackQuery;
}

/** The most that one call brings. */
const PAGE_SIZE = 100;
const LONGEST_CONFIRMATION = 180;

/** The only commands that the home puts on buttons. */
const BUTTON_COMMAND = /^\/(approve|reject) \w+$/;

const addresseeOf = (message?: Message): string | undefined => parseCommand(message?.text?.trim() ?? '')?.addressee;

/** In a group, a command for another bot and the owner's talk with other people are not for this home. */
function isForThisBot(message: Message, text: string, botName: string | undefined): boolean {
  const command = parseCommand(text);
  if (command) return !command.addressee || command.addressee.toLowerCase() === botName?.toLowerCase();
  const isPrivate = message.chat.type === 'private' || message.chat.id === message.from?.id;
  return isPrivate || message.reply_to_message?.from?.is_bot === true;
}

function typedMessage(message: Message, botName: string | undefined): IncomingMessage | undefined {
  const text = message.text?.trim();
  if (!message.from || !text || !isForThisBot(message, text, botName)) return undefined;
  const earlier = message.reply_to_message;
  return {
    sender: message.from.id,
    chat: message.chat.id,
    text,
    writtenAt: message.date * SECOND,
    forwarded: message.forward_origin && text,
    repliesTo: earlier && { id: earlier.message_id, text: earlier.text ?? '', isOurs: earlier.from?.is_bot === true },
  };
}

function pressedButton({ data, from, message }: CallbackQuery): IncomingMessage | undefined {
  if (!data || !BUTTON_COMMAND.test(data)) return undefined;
  return { sender: from.id, chat: message?.chat.id ?? from.id, text: data };
}

function convertUpdate(callTelegram: CallTelegram, update: TelegramUpdate, botName: string | undefined): Update {
  // Ids can start again from lower down, so an update is known by all of its content.
  const place = { key: digestOf(update).slice(0, 12), cursor: update.update_id + 1 };
  const { message, callback_query: press } = update;
  if (!press) return { ...place, message: message && typedMessage(message, botName) };
  return {
    ...place,
    message: pressedButton(press),
    // This stops the button's spinner. Telegram refuses it after a few seconds, so the reply is also sent as a message.
    async confirm(reply) {
      const text = oneLine(reply, LONGEST_CONFIRMATION);
      await callTelegram((api) => api.answerCallbackQuery({ callback_query_id: press.id, text }));
    },
  };
}

export async function receiveUpdates(
  callTelegram: CallTelegram,
  cursor: number | null,
  waitSeconds: number,
  signal: AbortSignal,
): Promise<Answer<Received>> {
  const query = { offset: cursor ?? undefined, timeout: waitSeconds, allowed_updates: ['message', 'callback_query'] };
  const answer = await callTelegram<TelegramUpdate[]>((api) => api.getUpdates(query, signal));
  if (answer.kind !== 'ok') return answer;
  const updates = [answer.value].flat().filter((update) => Number.isSafeInteger(update?.update_id));

  let botName: string | undefined;
  if (updates.some(({ message }) => addresseeOf(message))) {
    const bot = await callTelegram((api) => api.getMe());
    if (bot.kind !== 'ok') return bot;
    botName = bot.value.username;
  }
  const converted = updates.map((update) => convertUpdate(callTelegram, update, botName));
  return { kind: 'ok', value: { updates: converted, hasMore: updates.length === PAGE_SIZE } };
}
