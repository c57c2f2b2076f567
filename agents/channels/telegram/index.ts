/** Telegram, through a bot of the owner's own. */

import { MESSAGE_LIMIT } from '../../../executors/shared/split-message.ts';
import type { Clock } from '../../base/clock.ts';
import type { Env } from '../../base/programs.ts';
import type { Channel, Health } from '../channel.ts';
import type { CallTelegram } from './api.ts';
import { connectToTelegram, tokenIn } from './api.ts';
import type { Connection } from './types.ts';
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

export function createTelegram(env: Env, clock: Clock): Channel {
  const callTelegram = connectToTelegram(env, clock);
  const token = tokenIn(env);
  // A token is the bot's public id, a colon, and the secret.
  const account = /^(\d+):/.exec(token)?.[1] ?? '';
  const owners = ownerIdsIn(env);
  const connection: Connection = { callTelegram, env, clock, owners, bot: { id: Number(account) } };
  const channel: Channel = {
    name: 'telegram',
    title: 'Telegram',
    isSetUp: token !== '',
    setup: SETUP,
    account,
    owners,
    limits: { textLength: MESSAGE_LIMIT, fileBytes: 50e6 },
    receive: (cursor, waitSeconds, signal) => receiveUpdates(connection, cursor, waitSeconds, signal),
    sendText: async (...args) => (await import('./sending.ts')).sendText(callTelegram, ...args),
    sendFile: async (...args) => (await import('./sending.ts')).sendFile(callTelegram, ...args),
    checkHealth: () => checkHealth(callTelegram, channel),
  };
  return channel;
}
