/** Turns one update of a channel into an event. */

import type { Channel, IncomingMessage, Update } from '../channels/channel.ts';
import { notify } from '../loops/notices.ts';
import type { SourceEvent } from '../sources/events.ts';
import { NO_REQUESTS } from '../sources/events.ts';
import type { Hearer } from './conversation/hearing.ts';
import { hear } from './conversation/hearing.ts';
import type { Speaker } from './conversation/taking.ts';
import { withReading } from './conversation/taking.ts';
import type { Delivery, MessageKind } from './message-event.ts';
import { MessageEvent } from './message-event.ts';
import { findReplied, movePastUpdate, placeOfChannel } from './place.ts';
import { lines } from './wording.ts';

type OnTaken = (kind: MessageKind) => void;

function ignoring(channel: Channel, update: Update, onTaken: OnTaken): SourceEvent {
  return {
    accept(tx) {
      if (movePastUpdate(tx, channel, update)) tx.log('ignored', null, `Ignored a ${channel.title} update`);
      return NO_REQUESTS;
    },
    confirm: () => onTaken('ignored'),
  };
}

function speakerOf({ store }: Hearer, channel: Channel, key: string, message: IncomingMessage): Speaker {
  const { sender, chat, topic, isInGroup } = message;
  const origin = { source: channel.name, name: String(sender), topic: isInGroup ? undefined : topic };
  return {
    room: { channel: channel.name, chat, topic },
    by: `${channel.name}:${sender}`,
    arrival: { origin, seed: `${channel.name}:${channel.account}:${key}` },
    findReplied: (state) => findReplied(store, state, channel, message),
  };
}

function deliveryOf(
  channel: Channel,
  update: Update,
  { chat, topic, isInGroup }: IncomingMessage,
  onTaken: OnTaken,
): Delivery {
  return {
    claim: (tx) => movePastUpdate(tx, channel, update),
    queueReply(tx, { text, about = {}, isProvisional, requests }) {
      // An outcome may quote the owner's files, and so never goes to a group.
      const isAnsweredElsewhere = isInGroup && requests?.length;
      notify(tx, {
        kind: 'reply',
        channel: channel.name,
        chat,
        topic,
        loop: about.loop,
        schedule: about.schedule,
        text: lines(text, isAnsweredElsewhere && 'The rest comes in our own chat.'),
        provisional: (isProvisional && !isInGroup) || undefined,
      });
    },
    async onTaken(kind, response) {
      onTaken(kind);
      if (response) await update.confirm?.(response.text);
    },
  };
}

/** Nothing is downloaded or paid for unless the update is the owner's, and new. */
export async function eventOfUpdate(
  hearer: Hearer,
  channel: Channel,
  update: Update,
  onTaken: OnTaken,
): Promise<SourceEvent> {
  const { key, message } = update;
  const isNew = !placeOfChannel(hearer.store.refresh(), channel).seen.includes(key);
  if (!isNew || !message || !channel.owners.includes(message.sender)) return ignoring(channel, update, onTaken);
  const speaker = speakerOf(hearer, channel, key, message);
  const heard = await withReading(hearer, speaker, await hear(hearer, message));
  return new MessageEvent(hearer, speaker, heard, deliveryOf(channel, update, message, onTaken));
}
