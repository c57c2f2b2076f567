/** The conversation, for a way in that shows the replies itself. */

import type { ChatView, Notice, Origin } from '../../schemas/index.ts';
import { loopId } from '../base/hashing.ts';
import { hear } from '../chat/conversation/hearing.ts';
import { type Room, recordNotice } from '../chat/conversation/history.ts';
import type { Speaker } from '../chat/conversation/taking.ts';
import { withReading } from '../chat/conversation/taking.ts';
import type { Response } from '../chat/conversation/turn.ts';
import { MessageEvent } from '../chat/message-event.ts';
import { textOfNotice } from '../chat/pieces.ts';
import { startSendingNotices } from '../chat/sending.ts';
import { describeLoop } from '../chat/wording.ts';
import { takeInEvents } from '../condense.ts';
import { withdrawNotices } from '../loops/notices.ts';
import { commitHistory } from '../persist.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePrefixes } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { show } from '../views/show.ts';
import { localUser } from './acting.ts';
import { runToRest } from './running.ts';

export { KEPT_MESSAGES, KEPT_WITH_WORDS, QUESTION_LIFETIME_MS } from '../chat/conversation/history.ts';

/** Where the owner types. Each place has a conversation of its own. */
export interface ChatPlace {
  room: Room;
  origin: Origin;
  /** What the log calls it. */
  name: string;
}

const TERMINAL: ChatPlace = {
  room: { channel: 'terminal', chat: 'owner' },
  origin: { source: 'cli', name: 'chat' },
  name: 'chat',
};

export const DASHBOARD: ChatPlace = {
  room: { channel: 'dashboard', chat: 'owner' },
  origin: { source: 'dashboard', name: 'chat' },
  name: 'dashboard',
};

async function takeText(runtime: Runtime, text: string, folder: string, place: ChatPlace): Promise<Response> {
  const { room, origin, name } = place;
  const arrival = {
    origin,
    seed: loopId(),
    folder: runtime.settings.config.loops.default_workspace ? undefined : folder,
  };
  const speaker: Speaker = { room, by: localUser(name), arrival };
  const heard = await withReading(runtime, speaker, await hear(runtime, { sender: 0, chat: 0, text }));
  let taken: Response = { text: '' };
  const onTaken = (_kind: unknown, response = taken): void => {
    taken = response;
  };
  await takeInEvents(runtime, [
    new MessageEvent(runtime, speaker, heard, { claim: () => true, queueReply() {}, onTaken }),
  ]);
  return taken;
}

/** An outcome that is shown here is not sent as well. A request to the owner is, since they may walk away from it. */
function takeNotices(tx: Transaction, room: Room, id: string): string[] {
  const isAboutLoop = ({ loop, kind }: Notice): boolean => loop === id && kind !== 'progress' && kind !== 'reply';
  const notices = tx.all(statePrefixes.notices).filter(isAboutLoop);
  withdrawNotices(tx, (notice) => isAboutLoop(notice) && (notice.kind === 'outcome' || notice.kind === 'alert'));
  if (notices.length) recordNotice(tx, room, id);
  return notices.map((notice) => textOfNotice(notice, { canReply: false }));
}

/** Works on the loop until it settles or must wait, and gives what the owner is to be told of it. */
async function followLoop(runtime: Runtime, room: Room, id: string): Promise<string[]> {
  await runToRest(runtime, id, { keepsNotices: true });
  const told = await runtime.store.transact((tx) => takeNotices(tx, room, id));
  if (told.length) return told;
  // Another process may have sent its notice by now.
  const loop = show(runtime, id);
  return [loop.status === 'done' && loop.summary ? loop.summary : describeLoop(loop)];
}

export interface TakenMessage {
  /** Those that it started, or was about. */
  loops: string[];
  /** Works on what it started. `onReply` is called as each reply is ready. */
  follow(onReply: (reply: string) => void): Promise<void>;
}

export async function takeChatMessage(
  runtime: Runtime,
  text: string,
  folder: string,
  place: ChatPlace,
): Promise<TakenMessage> {
  const { store, settings, chores } = runtime;
  settings.reload();
  settings.requireValid();
  const response = await takeText(runtime, text, folder, place);
  const started = (response.requests ?? []).map(({ event }) => event.id);
  const loops = [...new Set([...started, ...(response.about?.loop ? [response.about.loop] : [])])];
  const isReady = (id: string): boolean => store.loop(id)?.status === 'open' && !store.control().paused;
  const toFollow = loops.filter((id) => isReady(id) && (started.includes(id) || response.isProvisional));
  return {
    loops,
    async follow(onReply) {
      if (!response.isProvisional || !toFollow.length) onReply(response.text);
      for (const id of toFollow) {
        for (const words of await followLoop(runtime, place.room, id)) onReply(words);
      }
      startSendingNotices(runtime);
      await Promise.all(chores.pending());
      await commitHistory(runtime);
    },
  };
}

/** Takes one message in the terminal, and works on what it starts. */
export async function chat(
  runtime: Runtime,
  text: string,
  folder: string,
  onReply: (reply: string) => void,
): Promise<ChatView> {
  const { loops, follow } = await takeChatMessage(runtime, text, folder, TERMINAL);
  const replies: string[] = [];
  await follow((reply) => {
    replies.push(reply);
    onReply(reply);
  });
  return { replies, loops };
}
