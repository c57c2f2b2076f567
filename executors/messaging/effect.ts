/** Sending: one part for each piece of the text and for each file, to each of the recipient's chats. */
import type { Artifact, MessagingOutput } from '../../schemas/index.ts';
import type { Chat } from '../capabilities/messenger.ts';
import type { Performed } from '../performed.ts';
import { splitMessage } from '../shared/split-message.ts';
import { describeFile } from './files.ts';
import type { Messaging, MessagingTools } from './types.ts';

type Part = { chat: Chat; text: string } | { chat: Chat; file: Artifact };

/** The message as the owner is shown it. */
export function describeMessage({ text, files = [] }: MessagingOutput): string {
  const list = files.map((file) => `File: ${describeFile(file)}`).join('\n');
  return [text, list].filter(Boolean).join('\n\n');
}

async function sendFile(chat: Chat, file: Artifact, { artifacts, messenger }: MessagingTools): Promise<Performed> {
  const bytes = await artifacts.read(file).catch(() => null);
  if (!bytes) return { kind: 'stale', message: `The saved copy of ${file.name} is missing or has changed.` };
  return messenger.sendFile(chat, { name: file.name, bytes });
}

export const effect: Messaging['effect'] = {
  reports: ['recipient'],

  async describe({ plan }, { output }, { messenger }) {
    const { to, text, files } = output;
    const recipient = messenger.recipient(to);
    if (!recipient) return null;
    const { chats } = recipient;
    const contents = [
      ...splitMessage(text).map((piece) => ({ text: piece })),
      ...(files ?? []).map((file) => ({ file })),
    ];
    // A follow-up inherits the files of the request before it, so the owner may not have meant them to go.
    const passesOnOwnersFiles = plan.attached?.hasReceived && to !== 'owner';
    return {
      says: `Send to ${to} (chat ${chats.join(', ')}):\n\n${describeMessage(output)}`,
      binds: files ? { to, chats, text, files } : { to, chats, text },
      parts: chats.flatMap((chat) => contents.map((content): Part => ({ chat, ...content }))),
      approval: passesOnOwnersFiles ? 'required' : recipient.approval,
      recipient: to,
    };
  },

  async perform({ proposal, part: index }, tools) {
    const part = proposal.parts[index] as Part | undefined;
    if (!part) throw new Error(`The proposal has no part ${index}.`);
    return 'file' in part ? sendFile(part.chat, part.file, tools) : tools.messenger.send(part.chat, part.text);
  },

  // A bot cannot look at what it has sent.
  happened: async () => ({ kind: 'unknown' }),
};
