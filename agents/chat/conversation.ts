/** Turns an update into an event. What it does, its reply and the channel's new place are one transaction. */

import type { Loop } from '../../schemas/index.ts';
import type { Channel, IncomingMessage, Update } from '../channels/channel.ts';
import { parseCommand } from '../channels/command.ts';
import { notify } from '../loops/notices.ts';
import type { Intake, SourceEvent } from '../sources/events.ts';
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
  const command = message.forwarded !== undefined ? undefined : parseCommand(message.text);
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

function handleUpdate(home: ChatHome, tx: Transaction, channel: Channel, { key, message }: Update): Handling {
  if (message && channel.owners.includes(message.sender))
    return interpret({ home, tx, by: `${channel.name}:${message.sender}` }, channel, key, message);
  tx.log('ignored', null, `Ignored a ${channel.title} update`);
  return { kind: 'ignored' };
}

/** An update as an event. Its transaction may be run again, so the fields hold what the last run found. */
export class UpdateEvent implements SourceEvent {
  private kind: UpdateKind = 'ignored';
  private replyText?: string;

  /** `onTaken` is called once the event has been stored. */
  constructor(
    private readonly home: ChatHome,
    private readonly channel: Channel,
    private readonly update: Update,
    private readonly onTaken: (kind: UpdateKind) => void,
  ) {}

  /** Whatever goes wrong is undone, and becomes the reply, so that one bad message never holds up those after it. */
  accept(tx: Transaction): Intake {
    const { home, channel, update } = this;
    this.kind = 'ignored';
    this.replyText = undefined;
    const isNew = movePastUpdate(tx, channel, update);
    if (!isNew) return NO_REQUESTS;

    const undo = tx.savepoint();
    const decline = (error: unknown): void => {
      const { message, hint } = home.faults.describe(error);
      undo();
      this.kind = 'command';
      this.queueReply(tx, { text: `${message}\n${forChat(hint)}` });
    };
    try {
      return { ...this.respond(tx), decline };
    } catch (error) {
      decline(error);
      return NO_REQUESTS;
    }
  }

  async confirm(): Promise<void> {
    this.onTaken(this.kind);
    if (this.replyText) await this.update.confirm?.(this.replyText);
  }

  private respond(tx: Transaction): Intake {
    const { kind, response } = handleUpdate(this.home, tx, this.channel, this.update);
    this.kind = kind;
    if (response && isDeferred(response)) {
      const acknowledge = (loops: Loop[]): void => {
        for (const loop of loops) this.queueReply(tx, response.about(loop));
      };
      return { requests: response.requests, acknowledge };
    }
    if (response) this.queueReply(tx, response);
    return NO_REQUESTS;
  }

  private queueReply(tx: Transaction, { text, loop }: Reply): void {
    const { home, channel, update } = this;
    if (!tx.facts.length) tx.log('replied', null, `Replied on ${channel.title}`);
    this.replyText = home.settings.secrets.redact(text);
    notify(tx, { kind: 'reply', channel: channel.name, chat: update.message?.chat, loop, text: this.replyText });
  }
}
