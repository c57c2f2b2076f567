/** Telegram, through a bot of the owner's own. */

import type { Api, Message } from 'node-telegram-bot-api';
import type { Chat } from '../../../executors/capabilities/messenger.ts';
import { MESSAGE_LIMIT } from '../../../executors/shared/split-message.ts';
import type { Clock } from '../../base/clock.ts';
import type { Env } from '../../base/programs.ts';
import type { Answer, Channel, Health, TextOptions } from '../channel.ts';
import type { CallTelegram } from './api.ts';
import { connectToTelegram } from './api.ts';
import { receiveUpdates } from './updates.ts';

const SETUP = {
  variables: ['TELEGRAM_BOT_TOKEN', 'TELEGRAM_AUTHORIZED_USER_IDS'],
  missing: 'Messages need a Telegram bot.',
  noOwner: 'TELEGRAM_AUTHORIZED_USER_IDS names no owner.',
  hint: 'Run `loop init --telegram`.',
};

export function ownerIdsIn(env: Env): number[] {
  const words = (env.TELEGRAM_AUTHORIZED_USER_IDS ?? '').split(/[\s,;]+/);
  return [...new Set(words.filter((word) => /^\d+$/.test(word)).map(Number))];
}

async function checkHealth(callTelegram: CallTelegram, { isSetUp, owners }: Channel): Promise<Health> {
  if (!isSetUp)
    return { level: 'advice', message: 'It is not set up, so notices show only in `loop status`.', hint: SETUP.hint };
  const bot = await callTelegram((api) => api.getMe());
  if (bot.kind === 'bad_token') return { level: 'problem', message: bot.message, hint: bot.incident.hint };
  if (bot.kind !== 'ok')
    return { level: 'problem', message: bot.message, hint: 'Check the network, and TELEGRAM_API_URL if it is set.' };
  if (!owners.length) {
    const message = 'TELEGRAM_AUTHORIZED_USER_IDS holds no user’s number, so nobody is heard.';
    return { level: 'problem', message, hint: SETUP.hint };
  }
  return { level: 'ok', message: `@${bot.value.username} answers.`, hint: null };
}

/** With no parse mode, text stays text. */
function textParameters(
  chat: Chat,
  text: string,
  { buttons, quietly }: TextOptions,
): Parameters<Api['sendMessage']>[0] {
  const row = buttons?.map(({ label, command }) => ({ text: label, callback_data: command }));
  return {
    chat_id: chat,
    text,
    link_preview_options: { is_disabled: true },
    reply_markup: row && { inline_keyboard: [row] },
    disable_notification: quietly || undefined,
  };
}

export function createTelegram(env: Env, clock: Clock): Channel {
  const callTelegram = connectToTelegram(env, clock);
  const token = env.TELEGRAM_BOT_TOKEN?.trim() ?? '';
  const send = async (call: (api: Api) => Promise<Message>): Promise<Answer<number>> => {
    const answer = await callTelegram(call);
    return answer.kind === 'ok' ? { kind: 'ok', value: answer.value.message_id } : answer;
  };
  const channel: Channel = {
    name: 'telegram',
    title: 'Telegram',
    isSetUp: token !== '',
    setup: SETUP,
    // A token is the bot's public id, a colon, and the secret.
    account: /^(\d+):/.exec(token)?.[1] ?? '',
    owners: ownerIdsIn(env),
    limits: { textLength: MESSAGE_LIMIT, fileBytes: 50e6 },
    receive: (cursor, waitSeconds, signal) => receiveUpdates(callTelegram, cursor, waitSeconds, signal),
    sendText: (chat, text, options = {}) => send((api) => api.sendMessage(textParameters(chat, text, options))),
    async sendFile(chat, { name, bytes }, caption) {
      const { InputFile } = await import('node-telegram-bot-api');
      const document = new InputFile(bytes, { filename: name });
      return send((api) => api.sendDocument({ chat_id: chat, document, caption }));
    },
    checkHealth: () => checkHealth(callTelegram, channel),
  };
  return channel;
}
