/**
 * Turns a page of Telegram's updates into a channel's. Parts that wait for the rest of their message are never held in
 * memory alone: the cursor stays before them, so Telegram still has them if the process is killed.
 */

import { setTimeout as sleep } from 'node:timers/promises';
import type { CallbackQuery } from 'node-telegram-bot-api';
import { digestOf } from '../../base/hashing.ts';
import { isPresent } from '../../base/lists.ts';
import { oneLine } from '../../base/text.ts';
import { SECOND } from '../../base/time.ts';
import type { Answer, IncomingMessage, Received, Update } from '../channel.ts';
import { type Group, groupUpdates, isGroupChat, type OpenGroup, type Run, topicOf } from './grouping.ts';
import { readMessages } from './messages.ts';
import type { Connection, TelegramUpdate } from './types.ts';

/** The most that one call brings. */
const PAGE_SIZE = 100;
const LONGEST_CONFIRMATION = 180;
/** How long further parts are waited for. If it is asked again within half a second, Telegram gives only one update. */
const PAUSE_MS = { likely: 1200, possible: 600 };
const MOST_PAUSES = 10;
/** A date is rounded down to the second. */
const JUST_WRITTEN_MS = SECOND + PAUSE_MS.possible;

/** The only commands that the home puts on buttons. */
const BUTTON_COMMAND = /^\/(approve|reject) \w+$/;

export interface Poll {
  /** Asks from the same cursor, which confirms nothing. */
  fetchAgain(): Promise<Answer<TelegramUpdate[]>>;
  /** The call was open when its updates arrived, so it may have ended between two of them. */
  wasListening: boolean;
  signal: AbortSignal;
}

/** Zero if nothing more is expected. */
function pauseFor({ clock }: Connection, open: OpenGroup[], wasListening: boolean): number {
  const pauses = open.map(({ last, more }) => {
    const isJustWritten = wasListening || Math.abs(clock.now() - last.date * SECOND) < JUST_WRITTEN_MS;
    return more === 'likely' || isJustWritten ? PAUSE_MS[more] : 0;
  });
  return Math.max(0, ...pauses);
}

/** The page, once a pause has brought no more of it. */
async function awaitLaterParts(
  connection: Connection,
  firstPage: TelegramUpdate[],
  { fetchAgain, wasListening, signal }: Poll,
): Promise<Answer<TelegramUpdate[]>> {
  let page = firstPage;
  for (let pauses = 0; pauses < MOST_PAUSES && page.length < PAGE_SIZE; pauses++) {
    const pauseMs = pauseFor(connection, groupUpdates(page, connection.owners).open, wasListening);
    if (!pauseMs) break;
    // If the pause is cut short, the call after it fails at once.
    await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
    const again = await fetchAgain();
    if (again.kind !== 'ok') return again;
    // A server that hands each update out only once does not repeat those that are already here.
    const known = new Set(page.map(({ update_id }) => update_id));
    const added = again.value.filter(({ update_id }) => !known.has(update_id));
    if (!added.length) break;
    page = [...page, ...added];
  }
  return { kind: 'ok', value: page };
}

/** A message at the end of a full page may go on in the next, so it is left for a call that starts with it. */
function completeRuns({ owners }: Connection, page: TelegramUpdate[]): Run[] {
  const { runs, open } = groupUpdates(page, owners);
  if (page.length < PAGE_SIZE) return runs;
  const firstOpen = runs.findIndex(({ groups }) => open.some(({ group }) => groups.includes(group)));
  return firstOpen === -1 ? runs : runs.slice(0, Math.max(firstOpen, 1));
}

function pressedButton({ data, from, message }: CallbackQuery): IncomingMessage | undefined {
  if (!data || !BUTTON_COMMAND.test(data)) return undefined;
  if (!message) return { sender: from.id, chat: from.id, text: data };
  const { chat } = message;
  return { sender: from.id, chat: chat.id, topic: topicOf(message), isInGroup: isGroupChat(chat), text: data };
}

function messageOfGroup(connection: Connection, group: Group): IncomingMessage | undefined {
  const { edited_message: edited, callback_query: press } = group[0];
  if (press) return pressedButton(press);
  if (!edited) return readMessages(connection, group.map(({ message }) => message).filter(isPresent));
  // A live location is edited each time that it moves, and a checklist each time that it is ticked.
  const message = edited.location || edited.checklist ? undefined : readMessages(connection, [edited]);
  return message && { ...message, isEdit: true };
}

function convertGroup(connection: Connection, group: Group, cursor: number): Update {
  // Ids can start again from lower down, so an update is known by all of its content.
  const key = digestOf(group.length === 1 ? group[0] : group).slice(0, 12);
  const update = { key, cursor, message: messageOfGroup(connection, group) };
  const press = group[0].callback_query;
  if (!press) return update;
  return {
    ...update,
    // This stops the button's spinner. Telegram refuses it after a few seconds, so the reply is also sent as a message.
    async confirm(reply) {
      const text = oneLine(reply, LONGEST_CONFIRMATION);
      await connection.callTelegram((api) => api.answerCallbackQuery({ callback_query_id: press.id, text }));
    },
  };
}

function convertRun(connection: Connection, { groups, first, last }: Run): Update[] {
  return groups.map((group) => convertGroup(connection, group, group === groups.at(-1) ? last + 1 : first));
}

function mayNameBot({ message, edited_message }: TelegramUpdate): boolean {
  const { text, caption } = message ?? edited_message ?? {};
  return (text ?? caption ?? '').includes('@');
}

export async function readPage(
  connection: Connection,
  firstPage: TelegramUpdate[],
  poll: Poll,
): Promise<Answer<Received>> {
  const answer = await awaitLaterParts(connection, firstPage, poll);
  if (answer.kind !== 'ok') return answer;
  const page = answer.value;
  if (!connection.bot.username && page.some(mayNameBot)) {
    const me = await connection.callTelegram((api) => api.getMe());
    if (me.kind !== 'ok') return me;
    connection.bot.username = me.value.username;
  }
  const updates = completeRuns(connection, page).flatMap((run) => convertRun(connection, run));
  return { kind: 'ok', value: { updates, hasMore: page.length >= PAGE_SIZE } };
}
