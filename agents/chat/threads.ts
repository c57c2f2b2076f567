import type { Receipt, Telegram } from '../../schemas/index.ts';
import { botId } from '../channels/telegram/api.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';

/** Twice what one call can bring, which is the most that can come again. */
export const REMEMBERED = 200;

export function placeOf(runtime: Runtime, state: Snapshot): Telegram {
  const bot = botId(runtime.env);
  const place = state.read(statePaths.channel('telegram'));
  return place?.bot === bot ? place : { bot, offset: null, seen: [], threads: {} };
}

export function rememberThread(runtime: Runtime, tx: Transaction, chat: number, message: number, loop: string): void {
  const place = placeOf(runtime, tx);
  const threads = Object.entries({ ...place.threads, [`${chat}:${message}`]: loop }).slice(-REMEMBERED);
  tx.put(statePaths.channel('telegram'), { ...place, threads: Object.fromEntries(threads) });
}

/** The loop that one of the bot's messages was about: by our own record, by the id in its text, or by a receipt. */
export function loopBehind(
  runtime: Runtime,
  tx: Transaction,
  chat: number,
  { message_id, text = '' }: { message_id: number; text?: string },
): string | undefined {
  const { store } = runtime;
  const isReceipt = ({ detail }: Partial<Receipt>): boolean =>
    detail?.chat_id === chat && detail.message_id === message_id;
  const sentBy = (id: string): boolean =>
    [...store.records(id).values()].some(({ document }) => isReceipt(document as Receipt));
  const named = /^.*\(([a-z0-9]{12})\)/.exec(text)?.[1];
  return (
    placeOf(runtime, tx).threads[`${chat}:${message_id}`] ??
    [...store.catalog.loose].slice(-50).findLast(sentBy) ??
    (named && tx.loop(named)?.id)
  );
}
