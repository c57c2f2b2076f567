/** A way to talk with the owner. What is said, in either direction, is the business of chat/. */

import type { Chat } from '../../executors/capabilities/messenger.ts';
import type { Origin } from '../../schemas/index.ts';

/** Why a call did not work, sorted by whether a message can have gone and by who can put it right. */
export type Trouble = { message: string } & (
  | /** Nothing was sent. It may pass by itself. */ { kind: 'unreachable' }
  /** It may or may not have been sent. */
  | { kind: 'unknown' }
  /** Nothing was sent, and trying again would not help. */
  | { kind: 'refused' }
  /** Nothing was sent, and nothing should be until `until`. */
  | { kind: 'limited'; until: string }
  /** Nothing was sent, because the chat has a new id. */
  | { kind: 'migrated'; to: number }
  /** Nothing was sent, and the owner must act: the credentials are wrong, or another program is using them. */
  | { kind: 'bad_token' | 'conflict'; incident: { message: string; hint: string } }
);

export type Answer<Value> = { kind: 'ok'; value: Value } | Trouble;

/** Text that someone has addressed to this home. */
export interface IncomingMessage {
  sender: number;
  chat: number;
  text: string;
  /** In milliseconds. It may be well before the message is received. */
  writtenAt?: number;
  /** The words are someone else's, passed on. */
  isForwarded?: boolean;
  /** The earlier message that it answers. */
  repliesTo?: { id: number; text: string };
}

/** One thing that arrived. It comes again until the channel is asked from its `cursor` on. */
export interface Update {
  /** The same each time that it comes. */
  key: string;
  cursor: number;
  /** Left out if it has no text, or was meant for someone else. */
  message?: IncomingMessage;
  /** Lets the sender see at once that it was taken, if the channel can. A failure is ignored. */
  confirm?(reply: string): Promise<void>;
}

export interface Received {
  updates: Update[];
  /** There may be more than one call could bring. */
  hasMore: boolean;
}

export interface TextOptions {
  /** Pressing one sends its command as a message. */
  buttons?: { label: string; command: string }[];
  /** It makes no sound when it arrives. */
  quietly?: boolean;
}

export interface Health {
  level: 'ok' | 'advice' | 'problem';
  message: string;
  hint: string | null;
}

/** No method rejects: a failure is an `Answer`. None retries, since only the caller knows whether that is safe. */
export interface Channel {
  /** Stored as the origin of its loops, and names its file in state/sources/. One word in lower case. */
  name: Origin['source'];
  /** Its name in a sentence. */
  title: string;
  isSetUp: boolean;
  /** The variables that it needs, and the words for when they, or the owner's id among them, are missing. */
  setup: { variables: string[]; missing: string; noOwner: string; hint: string };
  /** Whom the home is known as there. If this changes, the channel starts afresh. */
  account: string;
  /** Only these senders are heard. Each is also a chat that notices go to. */
  owners: number[];
  limits: { textLength: number; fileBytes: number };

  /** Waits up to `waitSeconds` for something to arrive. A `cursor` of null asks for all that is waiting. */
  receive(cursor: number | null, waitSeconds: number, signal: AbortSignal): Promise<Answer<Received>>;
  /** The text is shown as it is, with no markup. The answer is the message's id. */
  sendText(chat: Chat, text: string, options?: TextOptions): Promise<Answer<number>>;
  sendFile(chat: Chat, file: { name: string; bytes: Uint8Array }, caption: string): Promise<Answer<number>>;
  /** For `loop doctor`. It sends no message. */
  checkHealth(): Promise<Health>;
}
