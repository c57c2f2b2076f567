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

/** A file that came with a message. Its bytes stay with the service until they are asked for. */
export interface IncomingFile {
  kind: 'document' | 'picture' | 'voice';
  /** Safe to use as a file's name: it has no folder and no control character. */
  name: string;
  /** As the sender's app gave it. */
  mediaType?: string;
  /** How long a recording is. */
  seconds?: number;
  /** It is `refused`, with a sentence for the owner, if the file is too large or the service no longer has it. */
  download(signal: AbortSignal): Promise<Answer<Uint8Array>>;
}

/** What someone has addressed to this home in one go, though the service may have carried it as several messages. */
export interface IncomingMessage {
  sender: number;
  chat: number;
  /** The ids of the messages that it was put together from. A press of a button has none. */
  ids?: number[];
  /** The part of the chat that it was written in, where the answer belongs. */
  topic?: number;
  isInGroup?: boolean;
  /** The sender's own words, without a mention of this bot. It may be empty. */
  text: string;
  /** In milliseconds. It may be well before the message is received. For an edit, it is the original's time. */
  writtenAt?: number;
  /** It takes the place of the earlier message with the same id. */
  isEdit?: boolean;
  /**
   * Someone else's words: forwarded, quoted, or in the message that this one replies to. It is there, though perhaps
   * empty, whenever anything in the message is someone else's, even a file.
   */
  forwarded?: string;
  /** The earlier message that it answers, if that is this home's (`isOurs`) or the sender's own. */
  repliesTo?: {
    id: number;
    text: string;
    isOurs: boolean;
    /** The part of it that the sender picked out. */
    quote?: string;
  };
  /** Its own files, and those of a message that it replies to, unless this home sent that one. */
  files?: IncomingFile[];
  /** What it holds that cannot be read, such as "a sticker". */
  unreadable?: string;
}

/** One thing that arrived. It comes again until the channel is asked from its `cursor` on. */
export interface Update {
  /** The same each time that it comes. */
  key: string;
  /** It stays behind while a later update has a part that arrived before this one. */
  cursor: number;
  /** Left out if nobody wrote it, or it was meant for someone else. */
  message?: IncomingMessage;
  /** Lets the sender see at once that it was taken, if the channel can. A failure is ignored. */
  confirm?(reply: string): Promise<void>;
}

export interface Received {
  updates: Update[];
  /** There may be more than one call could bring. */
  hasMore: boolean;
}

export interface SendOptions {
  /** If the topic is gone or closed, the message goes to the chat without it. */
  topic?: number;
}

export interface OutgoingFile {
  name: string;
  bytes: Uint8Array;
}

export interface FileOptions extends SendOptions {
  /** A picture is shown in the chat if the service can do so. That may cost it some of its detail. */
  showPicture?: boolean;
}

export interface TextOptions extends SendOptions {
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
  sendFile(chat: Chat, file: OutgoingFile, caption: string, options?: FileOptions): Promise<Answer<number>>;
  /** For `loop doctor`. It sends no message. */
  checkHealth(): Promise<Health>;
}
