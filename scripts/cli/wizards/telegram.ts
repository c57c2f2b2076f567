/** `loop init --telegram`: takes the token, and finds the owner's id from a message to the bot. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Message, User } from 'node-telegram-bot-api';
import { LoopError, usageError } from '../../../agents/base/errors.ts';
import { randomHex } from '../../../agents/base/hashing.ts';
import type { Env } from '../../../agents/base/programs.ts';
import { printable } from '../../../agents/base/text.ts';
import { MINUTE } from '../../../agents/base/time.ts';
import { type Answer, callTelegram, ownerIds } from '../../../agents/channels/telegram/api.ts';
import { setEnv } from '../../../agents/config/writing.ts';
import type { Runtime } from '../../../agents/runtime/runtime.ts';
import { ask } from '../ask.ts';

const PATIENCE_MS = 3 * MINUTE;

function required<Value>(answer: Answer<Value>): Value {
  if (answer.kind === 'ok') return answer.value;
  const hint =
    answer.kind === 'bad_token' ? 'Copy the whole token from @BotFather, and run this again.' : 'Run this again.';
  throw new LoopError(`telegram_${answer.kind}`, answer.message, hint);
}

/** Anyone can write to a bot, so a sender counts only with the code, or if the user says so. */
async function findOwner(env: Env, code: string): Promise<User> {
  let offset: number | undefined;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(300)) {
    for (const update of required(await callTelegram(env, (api) => api.getUpdates({ offset, timeout: 20 })))) {
      offset = update.update_id + 1;
      const { from, chat, text } = (update as { message?: Message }).message ?? {};
      if (!from || chat?.type !== 'private') continue;
      const who = printable(`${from.first_name}${from.username ? ` (@${from.username})` : ''}, id ${from.id}`);
      if (!text?.includes(code) && !/^y/i.test(await ask(`A message came from ${who}. Is that you? [y/N]`))) continue;
      await callTelegram(env, (api) => api.getUpdates({ offset, timeout: 0 }));
      return from;
    }
  }
  throw new LoopError(
    'no_message',
    'No message came from you.',
    'The token is saved. Run `loop init --telegram` again.',
  );
}

export async function setUpTelegram(runtime: Runtime, say: (text: string) => void): Promise<string> {
  const known = runtime.env.TELEGRAM_BOT_TOKEN;
  const works = known && (await callTelegram(runtime.env, (api) => api.getMe())).kind !== 'bad_token';
  if (!works) say('In Telegram, send /newbot to @BotFather. It answers with a token.');
  const token = works ? known : await ask('Token:', { secret: true });
  if (!/^\d+:[\w-]+$/.test(token))
    throw usageError('bad_token', 'That is not a bot token.', 'A token is a number, a colon and about 35 characters.');
  const env: Env = { ...runtime.env, TELEGRAM_BOT_TOKEN: token };
  const { username } = required(await callTelegram(env, (api) => api.getMe()));
  // The timer has no environment, so whatever came from this one is kept too.
  for (const name of ['TELEGRAM_BOT_TOKEN', 'TELEGRAM_API_URL']) if (env[name]) setEnv(runtime.home, name, env[name]);

  const owners = ownerIds(env);
  if (!owners.length) {
    const code = randomHex();
    say(`Open https://t.me/${username}?start=${code} and press Start, or send ${code} to @${username}. Waiting…`);
    owners.push((await findOwner(env, code)).id);
  }
  setEnv(runtime.home, 'TELEGRAM_AUTHORIZED_USER_IDS', owners.join(','));
  for (const chat_id of owners)
    required(
      await callTelegram(env, (api) => api.sendMessage({ chat_id, text: 'Connected. Send me a task, or /help.' })),
    );
  return `@${username} now answers to user ${owners.join(', ')}. \`loop timer install\` has it listen while you are away.`;
}
