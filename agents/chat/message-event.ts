/** A message as an event. What it does, its reply and the channel's new place are one transaction. */

import type { Intake, SourceEvent } from '../sources/events.ts';
import { NO_REQUESTS } from '../sources/events.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Heard } from './conversation/hearing.ts';
import type { Speaker } from './conversation/taking.ts';
import { replyToError, takeMessage } from './conversation/taking.ts';
import type { ChatHome, Response } from './conversation/turn.ts';

/** What a message turned out to be. */
export type MessageKind = 'ignored' | 'task' | 'approval' | 'command';

/** The part that differs from one channel to the next. */
export interface Delivery {
  /** Records that the message has been taken. It returns false if it had been before. */
  claim(tx: Transaction): boolean;
  queueReply(tx: Transaction, response: Response): void;
  /** Called once the event has been stored. */
  onTaken(kind: MessageKind, response: Response | undefined): void | Promise<void>;
}

function kindOf(tx: Transaction, { requests = [] }: Response): MessageKind {
  if (tx.facts.some(({ type }) => type === 'approved' || type === 'rejected')) return 'approval';
  return requests.length ? 'task' : 'command';
}

/** Its transaction may be run again, so the fields hold what the last run found. */
export class MessageEvent implements SourceEvent {
  private kind: MessageKind = 'ignored';
  private response?: Response;

  constructor(
    private readonly home: ChatHome,
    private readonly speaker: Speaker,
    private readonly heard: Heard,
    private readonly delivery: Delivery,
  ) {}

  accept(tx: Transaction): Intake {
    this.kind = 'ignored';
    this.response = undefined;
    if (!this.delivery.claim(tx)) return NO_REQUESTS;

    const undo = tx.savepoint();
    const decline = (error: unknown): void => {
      undo();
      this.reply(tx, replyToError(this.home, error));
    };
    try {
      const response = takeMessage(this.home, tx, this.speaker, this.heard);
      if (response) this.reply(tx, response);
      return { requests: response?.requests ?? [], decline };
    } catch (error) {
      decline(error);
      return NO_REQUESTS;
    }
  }

  confirm(): void | Promise<void> {
    return this.delivery.onTaken(this.kind, this.response);
  }

  private reply(tx: Transaction, response: Response): void {
    this.kind = kindOf(tx, response);
    this.response = { ...response, text: this.home.settings.secrets.redact(response.text) };
    if (!tx.facts.length && !response.requests?.length) tx.log('replied', null, 'Replied to the owner');
    this.delivery.queueReply(tx, this.response);
  }
}
