/** Lays a notice out as the messages that a channel can carry. */

import { isUtf8 } from 'node:buffer';
import type { Artifacts } from '../../executors/capabilities/artifacts.ts';
import type { Chat } from '../../executors/capabilities/messenger.ts';
import { splitMessage } from '../../executors/shared/split-message.ts';
import type { Notice } from '../../schemas/index.ts';
import { revealInvisible } from '../../schemas/invisible.ts';
import { messageOf } from '../base/errors.ts';
import { clip } from '../base/text.ts';
import type { Answer, Channel, TextOptions } from '../channels/channel.ts';
import { forPhone, paragraphs } from './wording.ts';

export const REPEAT_MARK = '(repeat) ';

export interface Address {
  chat: Chat;
  topic?: number;
}

/** One message. It is sent with `mark` in front of its text or caption. */
export type Piece = (to: Address, mark: string) => Promise<Answer<number>>;

function filePiece(channel: Channel, name: string, bytes: Uint8Array, caption = name): Piece {
  return ({ chat, topic }, mark) => channel.sendFile(chat, { name, bytes }, mark + caption, { topic });
}

function textPiece(channel: Channel, text: string, options: TextOptions): Piece {
  return ({ chat, topic }, mark) => channel.sendText(chat, mark + text, { ...options, topic });
}

/**
 * The notice as the owner reads it. A reply to it, or a plain "that", names its loop, so the loop's id is left out.
 * `canReply` says whether the channel lets a message be tied to an earlier one.
 */
export function textOfNotice({ kind, approval, loop, text: stored }: Notice, { canReply = true } = {}): string {
  const shown = kind === 'approval' || kind === 'proposal' ? revealInvisible(stored) : stored;
  const text = loop && kind !== 'reply' ? shown.replace(` (${loop})`, '') : shown;
  if (approval) {
    const commands = `/approve ${approval}\n/reject ${approval} [reason]`;
    return `${text}\n\n${canReply ? 'Reply “yes” to this message, or send:' : 'To decide, send:'}\n${commands}`;
  }
  if (kind === 'question') return canReply ? `${text}\n\nReply to this message with your answer.` : text;
  return kind === 'alert' || kind === 'proposal' ? forPhone(text, loop) : text;
}

/** A text file that is to be approved goes as a copy that shows its invisible characters, if it has any. */
function revealedFilePiece(channel: Channel, name: string, bytes: Uint8Array): Piece {
  const isText = /\.(?:patch|diff)$/.test(name) || (isUtf8(bytes) && !bytes.includes(0));
  // The decoder drops a byte-order mark, which hides nothing.
  const text = isText ? new TextDecoder().decode(bytes) : '';
  const revealed = text.split('\r\n').map(revealInvisible).join('\r\n');
  if (revealed === text) return filePiece(channel, name, bytes);
  const caption = `${name} has invisible characters. This copy shows each as its code, such as <U+200B>.`;
  return filePiece(channel, `${name}.revealed.txt`, Buffer.from(revealed), caption);
}

/** The piece for the notice's file, or else the words that say why it cannot go along. */
async function attachmentOf(
  channel: Channel,
  artifacts: Artifacts,
  { file, loop, approval }: Notice,
): Promise<{ piece?: Piece; excuse?: string }> {
  if (!file?.bytes) return {};
  const leftOut = (reason: string): { excuse: string } => ({
    excuse: `${file.name} is not attached. ${reason} At a terminal, \`loop show ${loop}\` lists the evidence.`,
  });
  const { fileBytes } = channel.limits;
  if (file.bytes >= fileBytes) return leftOut(`It is over ${channel.title}’s limit of ${fileBytes / 1e6} MB.`);
  try {
    const toPiece = approval ? revealedFilePiece : filePiece;
    return { piece: toPiece(channel, file.name, await artifacts.read(file)) };
  } catch (error) {
    return leftOut(messageOf(error));
  }
}

/** What is to be approved is shown whole, in as many messages as it takes. The last one has the buttons. */
function approvalPieces(channel: Channel, text: string, room: number, approval: string): Piece[] {
  const buttons = [
    { label: 'Approve', command: `/approve ${approval}` },
    { label: 'Reject', command: `/reject ${approval}` },
  ];
  const parts = splitMessage(text, room);
  return parts.map((part, index) => textPiece(channel, part, index === parts.length - 1 ? { buttons } : {}));
}

/** A text that is too long is cut, and follows whole as a file. */
function otherPieces(channel: Channel, text: string, room: number, { kind, loop }: Notice): Piece[] {
  const options = { quietly: kind === 'progress' };
  if (text.length <= room) return splitMessage(text, room).map((part) => textPiece(channel, part, options));
  return [
    textPiece(channel, clip(text, room), options),
    filePiece(channel, `${loop ?? 'notice'}.txt`, Buffer.from(text)),
  ];
}

/** If a part of what is to be approved has not reached the owner, the request has no buttons, and says where to look. */
function requestPieces(channel: Channel, notice: Notice, approval: string, room: number, excuse?: string): Piece[] {
  const { text, loop, undelivered } = notice;
  const gap = excuse ?? (undelivered && `A part of this request could not be sent: ${undelivered}`);
  if (!gap) return approvalPieces(channel, textOfNotice(notice), room, approval);
  const advice = `So it cannot all be seen here. Look at it with \`loop dashboard\` or \`loop show ${loop}\` (add \`--diff\` for a change), and decide there.`;
  const whole = textOfNotice({ ...notice, approval: null, text: paragraphs(text, gap, advice) });
  return splitMessage(whole, room).map((part) => textPiece(channel, part, {}));
}

export async function piecesOf(channel: Channel, artifacts: Artifacts, notice: Notice): Promise<Piece[]> {
  const { piece: attachment, excuse } = await attachmentOf(channel, artifacts, notice);
  const room = channel.limits.textLength - REPEAT_MARK.length;
  const text = textOfNotice({ ...notice, text: paragraphs(notice.text, excuse ?? null) });
  const pieces = notice.approval
    ? requestPieces(channel, notice, notice.approval, room, excuse)
    : otherPieces(channel, text, room, notice);
  return attachment ? [attachment, ...pieces] : pieces;
}
