/** Reads the messages of one group as one `IncomingMessage`, and keeps the sender's words apart from anyone else's. */

import type { Message } from 'node-telegram-bot-api';
import { MESSAGE_LIMIT } from '../../../executors/shared/split-message.ts';
import { isPresent } from '../../base/lists.ts';
import { SECOND } from '../../base/time.ts';
import type { IncomingMessage } from '../channel.ts';
import { parseCommand } from '../command.ts';
import { type Content, contentOf, isServiceMessage } from './content.ts';
import { continuesText, isGroupChat, repliedTo, topicOf } from './grouping.ts';
import type { Bot, Connection } from './types.ts';
import { isThisBot, wordsOf } from './words.ts';

/** What one of Telegram's messages adds to the whole. */
interface Part extends Content {
  own: string;
  /** It has an entry, though perhaps an empty one, if anything in the message is someone else's. */
  others: string[];
  mentionsBot?: boolean;
}

interface Reply {
  repliesTo?: IncomingMessage['repliesTo'];
  /** What the earlier message brings along. */
  part?: Part;
}

/** An anonymous admin and a linked channel write as a chat, under a stand-in user. */
function isWrittenByPerson(message: Message): boolean {
  const isInAnotherName = message.sender_chat || message.is_automatic_forward || message.business_connection_id;
  return Boolean(message.chat) && !isInAnotherName && !isServiceMessage(message);
}

function partOf(connection: Connection, message: Message, isAnothers = false): Part {
  const { own, quotes, whole, mentionsBot } = wordsOf(message, connection.bot);
  const content = contentOf(connection, message);
  if (!content.file && message.text === undefined) content.unreadable ??= 'that kind of message';
  if (isAnothers || message.forward_origin || message.via_bot) return { ...content, own: '', others: [whole] };
  return { ...content, own, others: quotes, mentionsBot };
}

function replyOf(connection: Connection, message: Message): Reply {
  const quote = message.quote?.text;
  if (message.reply_to_story) return { part: { own: '', others: [''], unreadable: 'a story' } };
  if (message.external_reply)
    return { part: { ...contentOf(connection, message.external_reply), own: '', others: [quote ?? ''] } };
  const earlier = repliedTo(message);
  if (!earlier || isServiceMessage(earlier)) return {};

  const id = earlier.message_id;
  const isOurs = earlier.from ? earlier.from.id === connection.bot.id : !isGroupChat(message.chat);
  if (isOurs) return { repliesTo: { id, text: earlier.text ?? earlier.caption ?? '', isOurs, quote } };
  const isSenders = earlier.from?.id === message.from?.id;
  const part = partOf(connection, earlier, !isSenders);
  if (isSenders) return { repliesTo: { id, text: part.own.trim(), isOurs, quote }, part };
  return { part: quote ? { ...part, others: [quote] } : part };
}

/** A text that was cut at the very limit was cut within a word. Any other was cut at a space, which is lost. */
function separatorBetween(previous: Message, next: Message): string {
  if (!continuesText(previous, next)) return '\n\n';
  return previous.text?.length === MESSAGE_LIMIT ? '' : '\n';
}

/** `texts` has one entry for each message. */
function joinTexts(messages: Message[], texts: string[]): string {
  let joined = '';
  for (const [index, message] of messages.entries()) {
    const previous = messages[index - 1];
    if (!texts[index]) continue;
    if (previous) joined += separatorBetween(previous, message);
    joined += texts[index];
  }
  return joined.trim();
}

/** In a group, the owner's talk with other people and other bots is not for this home. */
function isForThisBot(first: Message, incoming: IncomingMessage, isMentioned: boolean, bot: Bot): boolean {
  const command = parseCommand(incoming.text);
  if (command?.addressee) return isThisBot(command.addressee, bot);
  if (!incoming.isInGroup || isMentioned || incoming.repliesTo?.isOurs) return true;
  return command !== undefined && !repliedTo(first)?.from?.is_bot;
}

/** Undefined if nobody wrote it, or it was meant for someone else. */
export function readMessages(connection: Connection, messages: Message[]): IncomingMessage | undefined {
  const [first] = messages;
  if (!first?.from || !isWrittenByPerson(first)) return undefined;
  const parts = messages.map((message) => partOf(connection, message));
  // What a forwarded message replied to is not what the sender is replying to.
  const reply = first.forward_origin ? {} : replyOf(connection, first);
  const all = reply.part ? [reply.part, ...parts] : parts;

  const ownTexts = parts.map(({ own }) => own);
  const othersTexts = parts.map(({ others }) => others.join('\n\n'));
  const forwarded = [...(reply.part?.others ?? []), joinTexts(messages, othersTexts)].join('\n\n').trim();
  const files = all.map(({ file }) => file).filter(isPresent);
  const unreadable = new Set(all.map((part) => part.unreadable).filter(isPresent));
  const incoming: IncomingMessage = {
    sender: first.from.id,
    chat: first.chat.id,
    ids: messages.map(({ message_id }) => message_id),
    topic: topicOf(first),
    isInGroup: isGroupChat(first.chat),
    text: joinTexts(messages, ownTexts),
    writtenAt: first.date * SECOND,
    forwarded: all.some(({ others }) => others.length) ? forwarded : undefined,
    repliesTo: reply.repliesTo,
    files: files.length ? files : undefined,
    unreadable: [...unreadable].join(' and ') || undefined,
  };
  const isMentioned = parts.some(({ mentionsBot }) => mentionsBot);
  return isForThisBot(first, incoming, isMentioned, connection.bot) ? incoming : undefined;
}
