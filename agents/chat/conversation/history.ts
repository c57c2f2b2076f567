/** A conversation's file in state/sources/: what was lately talked about, and the question that is open. */

import type { Chat } from '../../../executors/capabilities/messenger.ts';
import type { Conversation, OpenQuestion, PastMessage } from '../../../schemas/index.ts';
import { clip } from '../../base/text.ts';
import { DAY } from '../../base/time.ts';
import { statePaths } from '../../store/layout.ts';
import type { Snapshot } from '../../store/reader.ts';
import type { Transaction } from '../../store/transaction.ts';

/** Each chat, and each topic in one, is a conversation of its own. */
export interface Room {
  channel: string;
  chat: Chat;
  topic?: number;
}

export const KEPT_MESSAGES = 40;
export const KEPT_WITH_WORDS = 12;
/** A question that is older than this is no longer open. */
export const QUESTION_LIFETIME_MS = DAY;
const LONGEST_WORDS = 1000;

const pathOf = ({ channel, chat, topic }: Room): ReturnType<typeof statePaths.conversation> =>
  statePaths.conversation(topic ? `${channel}-${chat}-${topic}` : `${channel}-${chat}`);

export const readConversation = (state: Snapshot, room: Room): Conversation =>
  state.read(pathOf(room)) ?? { messages: [] };

function trimWords({ said, replied, ...message }: PastMessage, isRecent: boolean): PastMessage {
  if (!isRecent) return message;
  return { ...message, said: said && clip(said, LONGEST_WORDS), replied: replied && clip(replied, LONGEST_WORDS) };
}

/** An edited message takes the place of its original. */
export function recordMessage(
  tx: Transaction,
  room: Room,
  message: PastMessage,
  question: OpenQuestion | undefined,
): void {
  const earlier = readConversation(tx, room).messages.filter(({ id }) => id === undefined || id !== message.id);
  const kept = [...earlier, message].slice(-KEPT_MESSAGES);
  const messages = kept.map((each, index) => trimWords(each, index >= kept.length - KEPT_WITH_WORDS));
  tx.put(pathOf(room), { messages, question });
}

/** Makes the loop what "that" means, now that the owner has been told of it. */
export function recordNotice(tx: Transaction, room: Room, loop: string): void {
  recordMessage(tx, room, { at: tx.at, about: { loop } }, readConversation(tx, room).question);
}
