/** Turns an update into an event. What it does, its reply and the channel's new place are one transaction. */

import type { Channel, IncomingMessage, Update } from '../channels/channel.ts';
import { parseCommand } from '../channels/command.ts';
import { notify } from '../loops/notices.ts';
import type { SourceEvent } from '../sources/events.ts';
import { NO_REQUESTS } from '../sources/events.ts';
import type { Transaction } from '../store/transaction.ts';
import { runCommand } from './commands.ts';
import type { ChatHome, DeferredReply, Exchange, Reply } from './exchange.ts';
import { loopRepliedTo, movePastUpdate } from './place.ts';
import { respondToText } from './plain-text.ts';
import { forChat } from './wording.ts';

/** What an update turned out to be. */
export type UpdateKind = 'ignored' | 'task' | 'approval' | 'command';

interface Handling {
  kind: UpdateKind;
  response?: Reply | DeferredReply;
}

const isDeferred = (response: Reply | DeferredReply): response is DeferredReply => 'requests' in response;

function interpret(exchange: Exchange, channel: Channel, key: string, message: IncomingMessage): Handling {
  const { home, tx } = exchange;
  // Forwarded words are someone else's, so they are never a command.
  const command = message.isForwarded ? undefined : parseCommand(message.text);
  if (command) {
    const response = runCommand(exchange, command);
    const hasDecided = tx.facts.some(({ type }) => type === 'approved' || type === 'rejected');
    return { kind: hasDecided ? 'approval' : 'command', response };
  }
  const origin = { source: channel.name, name: String(message.sender) };
  const arrival = { origin, seed: `${channel.name}:${channel.account}:${key}` };
  const response = respondToText(exchange, message, arrival, loopRepliedTo(home.store, tx, channel, message));
  return { kind: isDeferred(response) ? 'task' : 'command', response };
}

/** Whatever goes wrong is undone, and becomes the reply, so that one bad message never holds up those after it. */
function handleMessage(home: ChatHome, tx: Transaction, channel: Channel, { key, message }: Update): Handling {
  if (!message || !channel.owners.includes(message.sender)) {
    tx.log('ignored', null, `Ignored a ${channel.title} update`);
    return { kind: 'ignored' };
  }
  const undo = tx.savepoint();
  try {
    return interpret({ home, tx, by: `${channel.name}:${message.sender}` }, channel, key, message);
  } catch (error) {
    const fault = home.faults.describe(error);
    undo();
    return { kind: 'command', response: { text: `${fault.message}\n${forChat(fault.hint)}` } };
  }
}

/** `onTaken` is called once the event has been stored. */
export function eventOfUpdate(
  home: ChatHome,
  channel: Channel,
  update: Update,
  onTaken: (kind: UpdateKind) => void,
): SourceEvent {
  // A transaction may be run again, so these hold what its last run found.
  let kind: UpdateKind;
  let replyText: string | undefined;

  const queueReply = (tx: Transaction, { text, loop }: Reply): void => {
    if (!tx.facts.length) tx.log('replied', null, `Replied on ${channel.title}`);
    replyText = home.settings.secrets.redact(text);
    notify(tx, { kind: 'reply', channel: channel.name, chat: update.message?.chat, loop, text: replyText });
  };

  return {
    accept(tx) {
      replyText = undefined;
      const isNew = movePastUpdate(tx, channel, update);
      const handling: Handling = isNew ? handleMessage(home, tx, channel, update) : { kind: 'ignored' };
      const { response } = handling;
      kind = handling.kind;
      if (!response) return NO_REQUESTS;
      if (!isDeferred(response)) {
        queueReply(tx, response);
        return NO_REQUESTS;
      }
      return {
        requests: response.requests,
        acknowledge(loops) {
          for (const loop of loops) queueReply(tx, response.about(loop));
        },
      };
    },
    async confirm() {
      onTaken(kind);
      if (replyText) await update.confirm?.(replyText);
    },
  };
}
