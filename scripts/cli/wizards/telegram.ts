/** `loop init --telegram`: takes the token, finds the owner's id from a message to the bot, and asks for the rest. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Message, User } from 'node-telegram-bot-api';
import type { Clock, Env } from '../../../agents/api/basics.ts';
import { LoopError, MINUTE, printable, randomHex, usageError } from '../../../agents/api/basics.ts';
import type { Settings } from '../../../agents/api/home.ts';
import type { Answer, CallTelegram } from '../../../agents/api/setup.ts';
import { connectToTelegram, ownerIdsIn, setEnv } from '../../../agents/api/setup.ts';
import { ask } from '../ask.ts';
import type { Say } from '../command.ts';
import { setUpSurroundings } from './surroundings.ts';

const WAIT_FOR_OWNER_MS = 3 * MINUTE;
const BETWEEN_POLLS_MS = 300;

const MENU = [
  { command: 'status', description: 'What needs you' },
  { command: 'list', description: 'What is open' },
  { command: 'schedules', description: 'What repeats' },
  { command: 'report', description: 'What was done' },
  { command: 'cost', description: 'What it has cost' },
  { command: 'remember', description: 'Keep a fact' },
  { command: 'help', description: 'What you can say' },
];

function requireOk<Value>(answer: Answer<Value>): Value {
  if (answer.kind === 'ok') return answer.value;
  const hint =
    answer.kind === 'bad_token' ? 'Copy the whole token from @BotFather, and run this again.' : 'Run this again.';
  throw new LoopError(`telegram_${answer.kind}`, answer.message, hint);
}

/** The token that is already set, unless Telegram refuses it. Otherwise the user is asked for one. */
async function obtainToken(env: Env, clock: Clock, say: Say): Promise<string> {
  if (env.TELEGRAM_BOT_TOKEN) {
    const callTelegram = connectToTelegram(env, clock);
    const answer = await callTelegram((api) => api.getMe());
    if (answer.kind !== 'bad_token') return env.TELEGRAM_BOT_TOKEN;
  }
  say('In Telegram, send /newbot to @BotFather. It answers with a token.');
  return ask('Token:', { secret: true });
}

/** Anyone can write to a bot, so a sender is the owner only if the message holds the code, or the user says so. */
async function confirmOwner(message: Message | undefined, code: string): Promise<User | undefined> {
  const sender = message?.from;
  if (!sender || message.chat?.type !== 'private') return undefined;
  if (message.text?.includes(code)) return sender;
  const handle = sender.username ? ` (@${sender.username})` : '';
  const who = printable(`${sender.first_name}${handle}, id ${sender.id}`);
  const reply = await ask(`A message came from ${who}. Is that you? [y/N]`);
  return /^y/i.test(reply) ? sender : undefined;
}

async function waitForOwner(callTelegram: CallTelegram, code: string): Promise<User> {
  const deadline = Date.now() + WAIT_FOR_OWNER_MS;
  let offset: number | undefined;
  while (Date.now() < deadline) {
    const updates = requireOk(await callTelegram((api) => api.getUpdates({ offset, timeout: 20 })));
    for (const update of updates) {
      offset = update.update_id + 1;
      const owner = await confirmOwner('message' in update ? update.message : undefined, code);
      if (!owner) continue;
      // This acknowledges the message, so that the first cycle does not take it for a request.
      await callTelegram((api) => api.getUpdates({ offset, timeout: 0 }));
      return owner;
    }
    await sleep(BETWEEN_POLLS_MS);
  }
  const hint = 'The token is saved. Run `loop init --telegram` again.';
  throw new LoopError('no_message', 'No message came from you.', hint);
}

/** Returns a note for the user. */
export async function setUpTelegram(settings: Settings, clock: Clock, say: Say): Promise<string> {
  const { home } = settings;
  const token = await obtainToken(settings.env, clock, say);
  if (!/^\d+:[\w-]+$/.test(token)) {
    throw usageError('bad_token', 'That is not a bot token.', 'A token is a number, a colon and about 35 characters.');
  }
  const env: Env = { ...settings.env, TELEGRAM_BOT_TOKEN: token };
  const callTelegram = connectToTelegram(env, clock);
  const { username } = requireOk(await callTelegram((api) => api.getMe()));
  // The timer sees only .env, so values that came from this process's environment are saved too.
  setEnv(home, 'TELEGRAM_BOT_TOKEN', token);
  if (env.TELEGRAM_API_URL) setEnv(home, 'TELEGRAM_API_URL', env.TELEGRAM_API_URL);

  const ownerIds = ownerIdsIn(env);
  if (!ownerIds.length) {
    const code = randomHex();
    say(`Open https://t.me/${username}?start=${code} and press Start, or send ${code} to @${username}. Waiting…`);
    const owner = await waitForOwner(callTelegram, code);
    ownerIds.push(owner.id);
  }
  setEnv(home, 'TELEGRAM_AUTHORIZED_USER_IDS', ownerIds.join(','));
  const notes = await setUpSurroundings(settings, say);
  // The commands work without their menu, so a failure here is ignored.
  await callTelegram((api) => api.setMyCommands({ commands: MENU }));
  for (const chat_id of ownerIds) {
    requireOk(await callTelegram((api) => api.sendMessage({ chat_id, text: 'Connected. Send me a task, or /help.' })));
  }
  const connected = `@${username} now answers to user ${ownerIds.join(', ')}. \`loop timer install\` has it listen while you are away.`;
  return [...notes, connected].join('\n');
}
