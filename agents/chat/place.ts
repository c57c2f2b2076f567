/** A channel's file in state/sources/: how far its updates have been read, and which loop each message was about. */

import type { Chat } from '../../executors/capabilities/messenger.ts';
import type { Loop, Receipt, Telegram } from '../../schemas/index.ts';
import type { Channel, IncomingMessage, Update } from '../channels/channel.ts';
import { recordsOfKind } from '../loops/records.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

/** Twice what one call can bring, which is the most that can come again. */
const REMEMBERED = 200;
/** How many closed loops are searched for the receipt of a message. */
const RECENTLY_CLOSED = 50;
const LOOP_ID_IN_FIRST_LINE = /^.*\(([a-z0-9]{12})\)/;

export function placeOfChannel(state: Snapshot, { name, account }: Channel): Telegram {
  const place = state.read(statePaths.channel(name));
  return place?.bot === account ? place : { bot: account, offset: null, seen: [], threads: {} };
}

/** Returns false, and changes nothing, if the update has been taken before. */
export function movePastUpdate(tx: Transaction, channel: Channel, { key, cursor }: Update): boolean {
  const place = placeOfChannel(tx, channel);
  if (place.seen.includes(key)) return false;
  // Cursors can start again from lower down, so the place is the latest one and not the highest.
  tx.put(statePaths.channel(channel.name), { ...place, offset: cursor, seen: [...place.seen, key].slice(-REMEMBERED) });
  return true;
}

export function rememberThread(tx: Transaction, channel: Channel, chat: Chat, messageId: number, loop: string): void {
  const place = placeOfChannel(tx, channel);
  const threads = Object.entries({ ...place.threads, [`${chat}:${messageId}`]: loop }).slice(-REMEMBERED);
  tx.put(statePaths.channel(channel.name), { ...place, threads: Object.fromEntries(threads) });
}

/** The loop whose effect sent this message. */
function senderOf(store: Store, chat: number, messageId: number): string | undefined {
  const isForMessage = ({ detail }: Receipt): boolean => detail.chat_id === chat && detail.message_id === messageId;
  const recentIds = [...store.catalog.loose].slice(-RECENTLY_CLOSED);
  return recentIds.findLast((id) => recordsOfKind(store, id, 'receipt').some(isForMessage));
}

/** The loop that the earlier message was about: by the channel's own record, by a receipt, or by the id in its text. */
export function loopRepliedTo(
  store: Store,
  tx: Transaction,
  channel: Channel,
  message: IncomingMessage,
): Loop | undefined {
  const { chat, repliesTo } = message;
  if (!repliesTo) return undefined;
  const id =
    placeOfChannel(tx, channel).threads[`${chat}:${repliesTo.id}`] ??
    senderOf(store, chat, repliesTo.id) ??
    LOOP_ID_IN_FIRST_LINE.exec(repliesTo.text)?.[1];
  return id ? tx.loop(id) : undefined;
}
