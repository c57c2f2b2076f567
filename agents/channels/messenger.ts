/** The capability by which an executor's effect sends messages. */

import type { Chat, Messenger, Recipient } from '../../executors/capabilities/messenger.ts';
import type { Performed } from '../../executors/contract.ts';
import { needsSetup, Setback } from '../../executors/contract.ts';
import type { PoliciesConfig } from '../../schemas/index.ts';
import type { Answer, Channel, Trouble } from './channel.ts';

export interface MessengerOptions {
  channel: Channel;
  recipients: PoliciesConfig['recipients'];
  /** Called before a message follows a group to its new id. */
  onChatMoved(from: Chat, to: number): Promise<void>;
}

function performedOf(channel: Channel, trouble: Trouble): Performed {
  const { message } = trouble;
  const code = `${channel.name}_refused`;
  switch (trouble.kind) {
    case 'limited':
      return { kind: 'not_done', message, retry_at: trouble.until };
    case 'unreachable':
    case 'conflict':
      return { kind: 'not_done', message };
    case 'bad_token':
      throw new Setback(needsSetup(message, trouble.incident.hint));
    case 'migrated':
      return { kind: 'refused', code, message };
    case 'refused':
      return { kind: 'refused', code, message, hint: 'Check the chat_id, and that the bot may write there.' };
    case 'unknown':
      return { kind: 'unknown', message };
  }
}

async function deliver(
  { channel, onChatMoved }: MessengerOptions,
  chat: Chat,
  send: (to: Chat) => Promise<Answer<number>>,
): Promise<Performed> {
  const answer = await send(chat);
  if (answer.kind === 'ok') return { kind: 'done', detail: { chat_id: chat, message_id: answer.value } };
  if (answer.kind !== 'migrated') return performedOf(channel, answer);
  // The channel vouches that it is the same group, so the approval still covers it. It is followed only once.
  await onChatMoved(chat, answer.to);
  const second = await send(answer.to);
  if (second.kind !== 'ok') return performedOf(channel, second);
  return { kind: 'done', detail: { chat_id: answer.to, message_id: second.value, migrated_from: chat } };
}

export const recipientNames = (recipients: PoliciesConfig['recipients']): string[] => [
  'owner',
  ...Object.keys(recipients),
];

function findRecipient({ channel, recipients }: MessengerOptions, typed: string): Recipient | null {
  const { setup, owners } = channel;
  if (!channel.isSetUp) throw new Setback(needsSetup(setup.missing, setup.hint));
  const names = recipientNames(recipients);
  const name = names.includes(typed) ? typed : names.find((each) => each.toLowerCase() === typed.toLowerCase());
  if (!name) return null;
  const configured = recipients[name];
  if (configured) {
    const chat = Number(configured.chat_id) || configured.chat_id;
    return { name, chats: [chat], approval: configured.approval };
  }
  if (!owners.length) throw new Setback(needsSetup(setup.noOwner, setup.hint));
  return { name, chats: owners, approval: 'auto' };
}

export const createMessenger = (options: MessengerOptions): Messenger => ({
  names: recipientNames(options.recipients),
  recipient: (name) => findRecipient(options, name),
  largestFile: options.channel.limits.fileBytes,
  send: (chat, text) => deliver(options, chat, (to) => options.channel.sendText(to, text)),
  sendFile: (chat, file) =>
    deliver(options, chat, (to) => options.channel.sendFile(to, file, '', { showPicture: true })),
});
