/** Sends the outbox to the owner, in order. A message whose outcome is unknown goes once more, marked as a repeat. */

import type { Chat } from '../../executors/capabilities/messenger.ts';
import type { Notice } from '../../schemas/index.ts';
import { DAY, instant } from '../base/time.ts';
import type { Channel } from '../channels/channel.ts';
import { mainChannel } from '../channels/index.ts';
import { lineage } from '../loops/records.ts';
import type { Settings } from '../runtime/settings.ts';
import { createArtifacts } from '../store/artifacts.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import { withProcessLock } from '../store/process-lock.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { recordNotice } from './conversation/history.ts';
import type { Address, Piece } from './pieces.ts';
import { piecesOf, REPEAT_MARK } from './pieces.ts';
import { rememberThread } from './place.ts';
import { isHeldBack, reviseAcknowledgement } from './timeliness.ts';

/** What the cache holds about the message that was tried last. */
interface LastTry {
  /** The notice's id, and the number of the message within it. */
  sending: string;
  /** How many sends of it may have arrived. */
  tries: number;
  /** The channel has asked to be left alone until then. */
  notBefore: string;
}

/** One piece of a notice, for one chat. */
interface Outgoing extends Address {
  piece: Piece;
}

type SendOutcome =
  | { kind: 'sent'; chat: Chat; messageId: number }
  | { kind: 'given up'; problem: string }
  /** The message is tried again later. */
  | { kind: 'held up' };

const CACHE_NAME = 'outbox';
const MOST_TRIES = 2;
const PATIENCE_MS = 100;

async function sendMessage(
  { cache }: Store,
  channel: Channel,
  notice: Notice,
  { chat, topic, piece }: Outgoing,
): Promise<SendOutcome> {
  const sending = `${notice.id}/${notice.sent ?? 0}`;
  const last = cache.read<LastTry>(CACHE_NAME);
  const tries = last.sending === sending ? (last.tries ?? 0) : 0;
  if (tries >= MOST_TRIES)
    return { kind: 'given up', problem: `${channel.title} did not say whether it arrived, twice.` };

  // The try is counted first. Otherwise a power cut would have the message sent again with no mark.
  cache.writeDurably(CACHE_NAME, { sending, tries: tries + 1 });
  const answer = await piece({ chat, topic }, tries > 0 || notice.repeat ? REPEAT_MARK : '');
  if (answer.kind === 'ok') return { kind: 'sent', chat, messageId: answer.value };
  if (answer.kind === 'refused' || answer.kind === 'migrated') return { kind: 'given up', problem: answer.message };
  cache.write(CACHE_NAME, {
    sending,
    tries: answer.kind === 'unknown' ? tries + 1 : tries,
    notBefore: answer.kind === 'limited' ? answer.until : undefined,
  });
  return { kind: 'held up' };
}

/** Moves the notice past one of its `total` messages. One that could not be delivered stays, for `loop status`. */
function advanceNotice(tx: Transaction, notice: Notice, total: number, problem?: string): void {
  const path = statePaths.notice(notice.id);
  const wasWithdrawn = !tx.read(path);
  if (wasWithdrawn) return;
  const sent = (notice.sent ?? 0) + 1;
  const undelivered = problem ?? notice.undelivered;
  if (sent < total) {
    tx.put(path, { ...notice, sent, undelivered });
  } else if (undelivered) {
    tx.put(path, { ...notice, sent: undefined, undelivered });
    tx.log('notified', null, `Could not deliver a notice: ${undelivered}`);
  } else {
    tx.remove(path);
    tx.log('notified', null, `Sent the owner a notice (${notice.kind})`);
  }
}

/** Word of a loop goes to the topic in which it was asked for. */
function addressesOf(store: Store, channel: Channel, { chat, topic, loop }: Notice): Address[] {
  if (chat) return [{ chat, topic }];
  const origin = lineage(store, loop).at(-1)?.origin;
  return channel.owners.map((owner) => ({
    chat: owner,
    topic: origin?.name === String(owner) ? origin.topic : undefined,
  }));
}

/** A reply goes back by the channel that its message came by. Returns false if the channel is to be left alone for now. */
async function sendNextMessage(store: Store, { channels, secrets }: Settings, notice: Notice): Promise<boolean> {
  const channel = channels.find(({ name }) => name === notice.channel) ?? mainChannel(channels);
  const pieces = await piecesOf(channel, createArtifacts(store.folder, secrets.redact), notice);
  const messages = addressesOf(store, channel, notice).flatMap((address) =>
    pieces.map((piece) => ({ ...address, piece })),
  );
  // There is none left if an owner was removed while the notice was going out.
  const next = messages[notice.sent ?? 0];
  const outcome = next && (await sendMessage(store, channel, notice, next));
  if (outcome?.kind === 'held up') return false;
  await store.transact((tx) => {
    if (next && outcome?.kind === 'sent') {
      const { chat, topic, piece } = next;
      rememberThread(tx, channel, chat, outcome.messageId, notice);
      const isNews = notice.kind !== 'reply' && notice.kind !== 'progress' && piece === pieces.at(-1);
      if (isNews && notice.loop) recordNotice(tx, { channel: channel.name, chat, topic }, notice.loop);
    }
    advanceNotice(tx, notice, messages.length, outcome?.kind === 'given up' ? outcome.problem : undefined);
  });
  return true;
}

function nextDueNotice(store: Store, settings: Settings, isWorking: boolean): Notice | undefined {
  for (const path of store.refresh().paths(statePrefixes.notices)) {
    const notice = store.read(path);
    const isGivenUp = notice?.undelivered && notice.sent === undefined;
    if (notice && !isGivenUp && !isHeldBack(store, settings, notice, isWorking)) return notice;
  }
  return undefined;
}

/** No channel asks for a wait of over a day, so one that long was worked out by a clock that was ahead. */
function isRateLimited({ cache, clock }: Store): boolean {
  const { notBefore = '' } = cache.read<LastTry>(CACHE_NAME);
  return notBefore > instant(clock.now()) && notBefore < instant(clock.now() + DAY);
}

/** Returns 'held up' if a message could not go, and the rest are waiting behind it. */
export async function flushOutbox(store: Store, settings: Settings, isWorking = false): Promise<'held up' | undefined> {
  const findNext = (): Notice | undefined => nextDueNotice(store, settings, isWorking);
  if (isRateLimited(store) || !findNext()) return undefined;
  return withProcessLock(store.work, 'outbox', PATIENCE_MS, async () => {
    for (let notice = findNext(); notice; notice = findNext()) {
      const due = notice;
      if (due.provisional) await store.transact((tx) => reviseAcknowledgement(tx, due));
      else if (!(await sendNextMessage(store, settings, due))) return 'held up' as const;
    }
    return undefined;
  });
}
