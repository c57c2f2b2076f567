import type { Performed } from '../performed.ts';

export type Chat = number | string;

export interface Recipient {
  name: string;
  chats: Chat[];
  approval: 'required' | 'auto';
}

export interface Messenger {
  /** `owner`, and the configured recipients. */
  names: string[];
  /** In bytes. */
  largestFile: number;
  /** Null if there is no such recipient. Throws a `Setback` if there is no channel. */
  recipient(name: string): Recipient | null;
  /** Sends one message, and does not retry. Only an effect's `perform` may call it. */
  send(chat: Chat, text: string): Promise<Performed>;
  /** As `send`. A picture is shown in the chat, if the channel can do that. */
  sendFile(chat: Chat, file: { name: string; bytes: Uint8Array }): Promise<Performed>;
}
