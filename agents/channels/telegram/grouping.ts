/** Finds the updates that a person sent in one go: an album, a long text that the app split, or a batch of forwards. */

import type { Message } from 'node-telegram-bot-api';
import { MESSAGE_LIMIT } from '../../../executors/shared/split-message.ts';
import { parseCommand } from '../command.ts';
import type { TelegramUpdate } from './types.ts';

/** The desktop app cuts at a good place anywhere past half of the limit. Telegram trims the space at a cut. */
const TRIMMED_AT_A_CUT = 16;
const SHORTEST_FIRST_PART = MESSAGE_LIMIT / 2 - TRIMMED_AT_A_CUT;
/** The most that the dates of two parts differ. Dates are in whole seconds. */
const SPLIT_SECONDS = 3;
const FORWARD_SECONDS = 1;

/** Updates that make one message, in order of arrival. */
export type Group = [TelegramUpdate, ...TelegramUpdate[]];

/** Groups whose parts arrived in among each other's. The cursor can move past all of them, or none. */
export interface Run {
  groups: Group[];
  /** The ids of its first and last updates. */
  first: number;
  last: number;
}

export const isGroupChat = ({ type }: Message['chat']): boolean => type === 'group' || type === 'supergroup';

/** Outside a forum, `message_thread_id` marks a chain of replies, which cannot be written to. */
export const topicOf = (message: Message): number | undefined =>
  message.is_topic_message ? message.message_thread_id : undefined;

/** In a forum, a message that answers nothing is given as a reply to the one that began its topic. */
export function repliedTo(message: Message): Message | undefined {
  const earlier = message.reply_to_message;
  const beganTopic = isGroupChat(message.chat) && earlier?.message_id === topicOf(message);
  return beganTopic || earlier?.forum_topic_created ? undefined : earlier;
}

const threadOf = (message: Message): string => `${message.chat.id}:${topicOf(message)}:${message.from?.id}`;

const isLoneCommand = (text: string): boolean => !text.includes('\n') && parseCommand(text) !== undefined;

const mayBeCut = ({ text = '' }: Message): boolean => text.length >= SHORTEST_FIRST_PART;

/** An app sends the comment on a forward as a message of its own, just before it. */
const mayBeComment = (message: Message): boolean =>
  message.text !== undefined && !parseCommand(message.text) && !repliedTo(message) && !message.via_bot;

/** Nothing marks the parts of a split text, so they are known by their lengths and their dates. */
export function continuesText(previous: Message, next: Message): boolean {
  if (!previous.text || !next.text || Boolean(previous.forward_origin) !== Boolean(next.forward_origin)) return false;
  const wasTooLong = previous.text.length + next.text.length + TRIMMED_AT_A_CUT > MESSAGE_LIMIT;
  const isAtOnce = next.date - previous.date <= SPLIT_SECONDS;
  return mayBeCut(previous) && wasTooLong && isAtOnce && !isLoneCommand(next.text);
}

function continues(previous: Message, next: Message): boolean {
  if (next.media_group_id && next.media_group_id === previous.media_group_id) return true;
  if (!next.forward_origin) return continuesText(previous, next);
  const isAtOnce = next.date - previous.date <= FORWARD_SECONDS;
  return isAtOnce && (previous.forward_origin !== undefined || mayBeComment(previous));
}

/** A group that an update yet to come could join. Nearly any text could be a comment, so that is only `possible`. */
export interface OpenGroup {
  group: Group;
  last: Message;
  more: 'likely' | 'possible';
}

function openingOf(group: Group, last: Message): OpenGroup[] {
  if (last.media_group_id || last.forward_origin || mayBeCut(last)) return [{ group, last, more: 'likely' }];
  return mayBeComment(last) ? [{ group, last, more: 'possible' }] : [];
}

function runsOf(updates: TelegramUpdate[], groupOf: Map<TelegramUpdate, Group>): Run[] {
  const runs: Run[] = [];
  const unfinished = new Set<Group>();
  let run: Run | undefined;
  for (const update of updates) {
    const group = groupOf.get(update) ?? [update];
    if (!run || !unfinished.size) {
      run = { groups: [], first: update.update_id, last: update.update_id };
      runs.push(run);
    }
    run.last = update.update_id;
    if (update === group[0]) run.groups.push(group);
    if (update === group.at(-1)) unfinished.delete(group);
    else unfinished.add(group);
  }
  return runs;
}

/** Only the owners' messages are put together, so that nobody else can make the home wait. */
export function groupUpdates(updates: TelegramUpdate[], owners: number[]): { runs: Run[]; open: OpenGroup[] } {
  const groupOf = new Map<TelegramUpdate, Group>();
  const latestInThread = new Map<string, { group: Group; last: Message }>();
  for (const update of updates) {
    const { message } = update;
    if (!message?.chat || !message.from || !owners.includes(message.from.id)) continue;
    const latest = latestInThread.get(threadOf(message));
    const group: Group = latest && continues(latest.last, message) ? latest.group : [update];
    if (group[0] !== update) group.push(update);
    groupOf.set(update, group);
    latestInThread.set(threadOf(message), { group, last: message });
  }
  const open = [...latestInThread.values()].flatMap(({ group, last }) => openingOf(group, last));
  return { runs: runsOf(updates, groupOf), open };
}
