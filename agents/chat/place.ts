/** A channel's file in state/sources/: how far its updates have been read, and which loop each message was about. */

import type { Chat } from '../../executors/capabilities/messenger.ts';
import type { Notice, Receipt, Telegram } from '../../schemas/index.ts';
import type { Channel, IncomingMessage, Update } from '../channels/channel.ts';
import { recordsOfKind } from '../loops/records.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { readConversation } from './conversation/history.ts';
import type { Replied } from './conversation/turn.ts';

/** Twice what one call can bring, which is the most that can come again. */
const REMEMBERED = 200;
/** How many closed loops are searched for the receipt of a message. */
const RECENTLY_CLOSED = 50;
const LOOP_ID = /\(([a-z0-9]{12})\)/g;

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

function withEntry(entries: Record<string, string> = {}, key: string, value: string): Record<string, string> {
  return Object.fromEntries(Object.entries({ ...entries, [key]: value }).slice(-REMEMBERED));
}

/** Records what a message that has been sent is about, for a reply to it. */
export function rememberThread(tx: Transaction, channel: Channel, chat: Chat, messageId: number, notice: Notice): void {
  const { loop, approval, schedule } = notice;
  if (!loop && !schedule) return;
  const key = `${chat}:${messageId}`;
  const place = { ...placeOfChannel(tx, channel) };
  if (loop) place.threads = withEntry(place.threads, key, loop);
  if (approval) place.approvals = withEntry(place.approvals, key, approval);
  if (schedule) place.schedules = withEntry(place.schedules, key, schedule);
  tx.put(statePaths.channel(channel.name), place);
}

/** The loop whose effect sent this message. */
function senderOf(store: Store, chat: number, messageId: number): string | undefined {
  const isForMessage = ({ detail }: Receipt): boolean => detail.chat_id === chat && detail.message_id === messageId;
  const recentIds = [...store.catalog.loose].slice(-RECENTLY_CLOSED);
  return recentIds.findLast((id) => recordsOfKind(store, id, 'receipt').some(isForMessage));
}

/** The loop whose id is in the first line. A list of several loops is about none of them. */
function loopNamedBy(text: string): string | undefined {
  const [first, ...others] = text.matchAll(LOOP_ID);
  if (!first || text.slice(0, first.index).includes('\n')) return undefined;
  return others.every(([, id]) => id === first[1]) ? first[1] : undefined;
}

/**
 * What the earlier message was about. For one of the home's, that is known by the channel's own record, by a receipt, or
 * by the id in its text. Only the record can tie a reply to an approval, since a text may quote anyone's words.
 */
export function findReplied(
  store: Store,
  state: Snapshot,
  channel: Channel,
  message: IncomingMessage,
): Replied | undefined {
  const { chat, topic, repliesTo } = message;
  if (!repliesTo) return undefined;
  const { id, text, isOurs } = repliesTo;
  if (!isOurs) {
    const { messages } = readConversation(state, { channel: channel.name, chat, topic });
    return { text, isOurs, about: messages.find((each) => each.id === id)?.about ?? {} };
  }
  const key = `${chat}:${id}`;
  const { threads, approvals, schedules } = placeOfChannel(state, channel);
  const loop = threads[key] ?? senderOf(store, chat, id) ?? loopNamedBy(text);
  return { text, isOurs, about: { loop, schedule: schedules?.[key] }, approval: approvals?.[key] };
}
