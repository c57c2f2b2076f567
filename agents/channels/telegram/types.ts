import type { CallbackQuery, Message } from 'node-telegram-bot-api';
import type { Clock } from '../../base/clock.ts';
import type { Env } from '../../base/programs.ts';
import type { CallTelegram } from './api.ts';

/** The kinds of update that are asked for. Others may still come, if they were queued before that. */
export interface TelegramUpdate {
  update_id: number;
  message?: Message;
  edited_message?: Message;
  callback_query?: CallbackQuery;
}

export interface Bot {
  id: number;
  /** It is asked for when a message first names a bot. */
  username?: string;
}

export interface Connection {
  callTelegram: CallTelegram;
  env: Env;
  clock: Clock;
  owners: number[];
  bot: Bot;
}
