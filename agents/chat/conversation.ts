/** What one update means. Its effect, its reply and the new offset are one transaction, so it counts exactly once. */
import type { Message, Update } from 'node-telegram-bot-api';
import { applyTo } from '../api/acting.ts';
import { LoopError } from '../base/errors.ts';
import { digestOf } from '../base/hashing.ts';
import { localTime, SECOND } from '../base/time.ts';
import { ownerIds } from '../channels/telegram/api.ts';
import { createLoop } from '../loops/lifecycle.ts';
import { notify } from '../loops/notices.ts';
import { answer } from '../loops/operations.ts';
import { toEvent } from '../requests/checking.ts';
import { draftLoop } from '../requests/drafting.ts';
import { describeFault } from '../runtime/faults.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { type Reply, runCommand } from './commands.ts';
import { loopBehind, placeOf, REMEMBERED } from './threads.ts';
import { describeLoop, forChat } from './wording.ts';

export interface Taken {
  as: 'repeat' | 'ignored' | 'enqueued' | 'approval' | 'command';
  reply?: string;
}

interface Heard {
  user: number;
  chat: number;
  text: string;
  message?: Message;
}

const COMMAND = /^\/(\w+)(?:@(\w+))?(?:\s+(\S+))?(?:\s+([\s\S]*))?$/;

export const namesABot = ({ message }: Update & { message?: Message }): boolean =>
  Boolean(COMMAND.exec(message?.text?.trim() ?? '')?.[2]);

function heardIn(update: Update): Heard | undefined {
  const { message, callback_query: press } = update as {
    message?: Message;
    callback_query?: { from: { id: number }; data?: string; message?: Message };
  };
  if (message?.from && message.text?.trim())
    return { user: message.from.id, chat: message.chat.id, text: message.text.trim(), message };
  // A button carries the command that is shown beside it.
  if (press?.data && /^\/(approve|reject) \w+$/.test(press.data))
    return { user: press.from.id, chat: press.message?.chat.id ?? press.from.id, text: press.data };
  return undefined;
}

/** `@name` at the start or the end chooses a workspace. */
function placed(text: string, names: string[]): { text: string; workspace?: string } {
  const [, leading, afterIt = ''] = /^@([\w.-]+)[:,]?\s+([\s\S]+)$/.exec(text) ?? [];
  const [, beforeIt = '', trailing = ''] = /^([\s\S]*?\S)(?: in)?\s@([\w.-]+)$/.exec(text) ?? [];
  if (!leading) return names.includes(trailing) ? { text: beforeIt, workspace: trailing } : { text };
  if (names.includes(leading)) return { text: afterIt, workspace: leading };
  throw new LoopError(
    'bad_request',
    `There is no workspace named ${leading}, so nothing was queued.`,
    `Configured: ${names.join(', ') || 'none'}.`,
  );
}

function takeText(
  runtime: Runtime,
  tx: Transaction,
  { user, chat, text, message }: Heard,
  seed: string,
): Reply & { enqueued?: true } {
  const earlier = message?.reply_to_message && loopBehind(runtime, tx, chat, message.reply_to_message);
  const asking = earlier ? tx.loop(earlier) : undefined;
  if (asking?.waiting_for === 'answer') {
    return {
      text: describeLoop(applyTo(runtime, tx, { loop: asking }, answer(text), `telegram:${user}`)),
      loop: asking.id,
    };
  }
  if (asking?.waiting_for === 'approval')
    return { text: `A reply does not decide this.\n${describeLoop(asking)}`, loop: asking.id };

  const { workspaces, default_workspace } = runtime.config.loops;
  const request = { ...placed(text, Object.keys(workspaces)), follow: earlier };
  const event = toEvent(runtime, request, { origin: { source: 'telegram', name: String(user) }, seed });
  // "In an hour" counts from when it was written, which may be well before this cycle.
  const written = (message?.date ?? 0) * SECOND;
  if (written < tx.now && written > tx.now - 86_400 * SECOND) event.received_at = new Date(written).toISOString();
  const draft = draftLoop(runtime, tx, event);
  const isForwarded = Boolean(message?.forward_origin);
  const loop = tx.loop(event.id) ?? createLoop(tx, { ...draft, untrusted: draft.untrusted || isForwarded });
  const workspace = loop.workspace ?? default_workspace;
  const when = loop.at ? `, at ${localTime(loop.at)}` : '';
  return {
    text: `Queued (${loop.id}) for ${loop.executor}, ${workspace ? `in ${workspace}` : 'with no workspace'}${when}.`,
    loop: loop.id,
    enqueued: true,
  };
}

function respond(
  runtime: Runtime,
  tx: Transaction,
  heard: Heard,
  seed: string,
  botName?: string,
): (Reply & Pick<Taken, 'as'>) | undefined {
  const [, name, addressee, first = '', rest = ''] = COMMAND.exec(heard.text) ?? [];
  if (addressee && addressee.toLowerCase() !== botName?.toLowerCase()) return undefined;
  const { message, chat, user } = heard;
  // In a group, the owner's talk with other people is not a request.
  if (!name && chat !== user && message?.chat.type !== 'private' && !message?.reply_to_message?.from?.is_bot)
    return undefined;
  const undo = tx.savepoint();
  try {
    if (name && !message?.forward_origin) {
      const reply = runCommand(name.toLowerCase(), { runtime, tx, by: `telegram:${user}`, first, rest: rest.trim() });
      return {
        ...reply,
        as: tx.facts.some(({ type }) => type === 'approved' || type === 'rejected') ? 'approval' : 'command',
      };
    }
    const reply = takeText(runtime, tx, heard, seed);
    return { ...reply, as: reply.enqueued ? 'enqueued' : 'command' };
  } catch (error) {
    const { message, hint } = describeFault(runtime, error);
    undo();
    return { text: `${message}\n${forChat(hint)}`, as: 'command' };
  }
}

export function takeUpdate(runtime: Runtime, tx: Transaction, update: Update, botName?: string): Taken {
  const place = placeOf(runtime, tx);
  // Ids can start again from lower down, so an update is known by all of it, and the offset is never a maximum.
  const key = digestOf(update).slice(0, 12);
  const offset = update.update_id + 1;
  if (place.seen.includes(key)) return { as: 'repeat' };
  tx.put(statePaths.channel('telegram'), { ...place, offset, seen: [...place.seen, key].slice(-REMEMBERED) });

  const heard = heardIn(update);
  const reply =
    heard && ownerIds(runtime.env).includes(heard.user)
      ? respond(runtime, tx, heard, `telegram:${place.bot}:${key}`, botName)
      : undefined;
  if (!heard || !reply) {
    tx.log('ignored', null, 'Ignored a Telegram update');
    return { as: 'ignored' };
  }
  if (!tx.facts.length) tx.log('replied', null, 'Replied on Telegram');
  const text = runtime.secrets.redact(reply.text);
  notify(tx, { kind: 'reply', chat: heard.chat, loop: reply.loop ?? null, text });
  return { as: reply.as, reply: text };
}
