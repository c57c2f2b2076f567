/** A message's text or caption as plain text, with what its entities carry. Offsets are in UTF-16, as strings are. */

import type { Message, MessageEntity } from 'node-telegram-bot-api';
import { instant, SECOND } from '../../base/time.ts';
import { isGroupChat } from './grouping.ts';
import type { Bot } from './types.ts';

export interface Words {
  /** What is outside block quotes. */
  own: string;
  quotes: string[];
  /** All of it, in order, with any mention left in. */
  whole: string;
  mentionsBot: boolean;
}

const isQuote = ({ type }: MessageEntity): boolean => type === 'blockquote' || type === 'expandable_blockquote';
const isCode = ({ type }: MessageEntity): boolean => type === 'code' || type === 'pre';
const endOf = ({ offset, length }: MessageEntity): number => offset + length;
const covers = (entity: MessageEntity, index: number): boolean => entity.offset <= index && index < endOf(entity);

export const isThisBot = (name: string, { username }: Bot): boolean => name.toLowerCase() === username?.toLowerCase();

/** What to put before and after an entity's text, if it would otherwise lose some of its meaning. */
function marksOf(entity: MessageEntity, shown: string): [string, string] | undefined {
  const { type, url, unix_time } = entity;
  if (type === 'text_link' && url && url !== shown) return ['', ` (${url})`];
  if (type === 'date_time' && unix_time) return ['', ` (${instant(unix_time * SECOND)})`];
  if (type === 'strikethrough') return ['~~', '~~'];
  // Code is usually a name or an id, and is left bare. With its backticks, this is not taken for a command.
  if (isCode(entity) && /^\s*\/\w+(@\w+)?(\s|$)/.test(shown)) return ['`', '`'];
  return undefined;
}

/** One string for each UTF-16 unit of the text, so that offsets still hold after marks have been added. */
function markedUnits(text: string, entities: MessageEntity[]): string[] {
  const units = text.split('');
  for (const entity of entities) {
    const marks = marksOf(entity, text.slice(entity.offset, endOf(entity)));
    if (!marks) continue;
    units[entity.offset] = marks[0] + units[entity.offset];
    units[endOf(entity) - 1] += marks[1];
  }
  return units;
}

function isMentionOf(bot: Bot, text: string, entity: MessageEntity): boolean {
  if (entity.type === 'text_mention') return entity.user?.id === bot.id;
  return entity.type === 'mention' && isThisBot(text.slice(entity.offset + 1, endOf(entity)), bot);
}

/** The mention, with the comma and the spaces after it. */
function withPunctuation(text: string, mention: MessageEntity): MessageEntity {
  const following = /^[,:]? */.exec(text.slice(endOf(mention)))?.[0] ?? '';
  return { ...mention, length: mention.length + following.length };
}

export function wordsOf(message: Message, bot: Bot): Words {
  const text = message.text ?? message.caption ?? '';
  const given = message.entities ?? message.caption_entities ?? [];
  const entities = given.filter((entity) => entity.length > 0 && endOf(entity) <= text.length);
  const units = markedUnits(text, entities);
  const quotes = entities.filter(isQuote);
  const mention = entities.find(
    (entity) => isMentionOf(bot, text, entity) && !quotes.some((quote) => covers(quote, entity.offset)),
  );
  // A private chat needs no mention, so one inside a sentence is part of what is said.
  const isAddress = mention && (mention.offset === 0 || isGroupChat(message.chat));
  const leftOut = isAddress ? [...quotes, withPunctuation(text, mention)] : quotes;
  const ownUnits = units.filter((_, index) => !leftOut.some((entity) => covers(entity, index)));
  return {
    own: ownUnits.join(''),
    quotes: quotes.map((quote) => units.slice(quote.offset, endOf(quote)).join('')),
    whole: units.join(''),
    mentionsBot: mention !== undefined,
  };
}
