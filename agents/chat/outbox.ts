/** Sends the outbox to the owner, in order. A message whose outcome is unknown goes once more, marked as a repeat. */
import { join } from 'node:path';
import type { Api, Message } from 'node-telegram-bot-api';
import { MESSAGE_LIMIT, splitMessage } from '../../executors/shared/split-message.ts';
import type { Notice } from '../../schemas/index.ts';
import { readCache, writeCache, writeDurably } from '../base/disk.ts';
import { messageOf } from '../base/errors.ts';
import { clip } from '../base/text.ts';
import { DAY, instant, SECOND, uptime } from '../base/time.ts';
import { callTelegram, ownerIds, PLAIN_TEXT } from '../channels/telegram/api.ts';
import { isQuietTime } from '../policy/quiet.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { createArtifacts } from '../store/artifacts.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import { withProcessLock } from '../store/process-lock.ts';
import { rememberThread } from './threads.ts';
import { forChat } from './wording.ts';

const REPEAT_MARK = '(repeat) ';
const ROOM = MESSAGE_LIMIT - REPEAT_MARK.length;
const LARGEST_FILE = 50e6;
const RETRY_MS = 10 * SECOND;

type Piece = (api: Api, chat_id: number, mark: string) => Promise<Message>;

interface Attempts {
  /** The notice and the place in it. */
  sending: string;
  /** Sends of it that may have arrived. */
  tries: number;
  notBefore: string;
}

const filePiece =
  (filename: string, bytes: Uint8Array): Piece =>
  async (api, chat_id, mark) => {
    const { InputFile } = await import('node-telegram-bot-api');
    return api.sendDocument({ chat_id, document: new InputFile(bytes, { filename }), caption: mark + filename });
  };

function textOf({ kind, text, approval, loop }: Notice): string {
  if (approval) return `${text}\n\n/approve ${approval}\n/reject ${approval} [reason]`;
  if (kind === 'question') return `${text}\n\nReply to this message, or send /answer ${loop} and your answer.`;
  return kind === 'alert' || kind === 'proposal' ? forChat(text) : text;
}

/** The notice's file, or else the words that say why it cannot go along. */
async function attachmentOf({ store, secrets }: Runtime, { file, loop }: Notice): Promise<Piece | string> {
  if (!file?.bytes) return '';
  const leftOut = (reason: string): string =>
    `\n\n${file.name} is not attached. ${reason} At a terminal, \`loop show ${loop}\` lists the evidence.`;
  if (file.bytes >= LARGEST_FILE) return leftOut('It is over Telegram’s limit of 50 MB.');
  try {
    return filePiece(file.name, await createArtifacts(store.folder, secrets.redact).read(file));
  } catch (error) {
    return leftOut(messageOf(error));
  }
}

/** What is to be approved is shown whole. Any other long text is cut, and comes whole as a file. */
async function piecesOf(runtime: Runtime, notice: Notice): Promise<Piece[]> {
  const { approval, kind } = notice;
  const attachment = await attachmentOf(runtime, notice);
  const text = textOf(typeof attachment === 'string' ? { ...notice, text: notice.text + attachment } : notice);
  const isCut = !approval && text.length > ROOM;
  const parts = isCut ? [clip(text, ROOM)] : splitMessage(text, ROOM);
  const buttons = [
    { text: 'Approve', callback_data: `/approve ${approval}` },
    { text: 'Reject', callback_data: `/reject ${approval}` },
  ];
  const pieces = parts.map((part, index): Piece => {
    const markup = approval && index === parts.length - 1 ? { reply_markup: { inline_keyboard: [buttons] } } : {};
    const quietly = kind === 'progress' ? { disable_notification: true } : {};
    return (api, chat_id, mark) =>
      api.sendMessage({ chat_id, text: mark + part, ...PLAIN_TEXT, ...markup, ...quietly });
  });
  if (isCut) pieces.push(filePiece(`${notice.loop ?? 'notice'}.txt`, Buffer.from(text)));
  return typeof attachment === 'string' ? pieces : [attachment, ...pieces];
}

/** False if Telegram is to be left alone for now. */
async function sendNext(runtime: Runtime, notice: Notice): Promise<boolean> {
  const { store, env } = runtime;
  const hint = join(store.work, 'outbox.json');
  const pieces = await piecesOf(runtime, notice);
  const messages = (notice.chat ? [notice.chat] : ownerIds(env)).flatMap((chat) =>
    pieces.map((piece) => ({ chat, piece })),
  );
  const { sent = 0 } = notice;
  const [next, sending] = [messages[sent], `${notice.id}/${sent}`];
  const last = readCache<Attempts>(hint);
  const tries = (last.sending === sending && last.tries) || 0;

  let outcome: { message?: number; problem?: string } = {};
  if (tries >= 2) outcome.problem = 'Telegram did not say whether it arrived, twice.';
  else if (next) {
    // Otherwise a power cut would have it sent again with no mark.
    writeDurably(hint, JSON.stringify({ sending, tries: tries + 1 }));
    const mark = tries || notice.repeat ? REPEAT_MARK : '';
    const answer = await callTelegram(env, (api) => next.piece(api, next.chat, mark));
    if (answer.kind === 'ok') outcome = { message: answer.value.message_id };
    else if (answer.kind === 'refused' || answer.kind === 'migrated') outcome = { problem: answer.message };
    else {
      writeCache(hint, {
        sending,
        tries: tries + Number(answer.kind === 'unknown'),
        ...(answer.kind === 'limited' && { notBefore: answer.until }),
      });
      return false;
    }
  }
  await store.transact((tx) => {
    if (next && outcome.message && notice.loop) rememberThread(runtime, tx, next.chat, outcome.message, notice.loop);
    if (!tx.read(statePaths.notice(notice.id))) return;
    const undelivered = outcome.problem ?? notice.undelivered;
    const isOver = sent + 1 >= messages.length;
    if (isOver && !undelivered) tx.remove(statePaths.notice(notice.id));
    else tx.put(statePaths.notice(notice.id), { ...notice, sent: isOver ? undefined : sent + 1, undelivered });
    if (isOver)
      tx.log(
        'notified',
        null,
        undelivered ? `Could not deliver a notice: ${undelivered}` : `Sent the owner a notice (${notice.kind})`,
      );
  });
  return true;
}

function nextDue(runtime: Runtime): Notice | undefined {
  const { store } = runtime;
  const quiet = !runtime.configError && isQuietTime(runtime.config.policies.notify, Date.now());
  for (const path of store.refresh().paths(statePrefixes.notices)) {
    const notice = store.read<'notice'>(path);
    const givenUp = notice?.undelivered && notice.sent === undefined;
    if (notice && !givenUp && (!quiet || notice.kind === 'reply' || notice.sent)) return notice;
  }
  return undefined;
}

export async function flushOutbox(runtime: Runtime): Promise<void> {
  const { store } = runtime;
  const { notBefore = '' } = readCache<Attempts>(join(store.work, 'outbox.json'));
  // Telegram never asks for so long a wait, so one that is further off was worked out by a clock that was ahead.
  const mustWait = notBefore > instant(Date.now()) && notBefore < instant(Date.now() + DAY);
  if (mustWait || !nextDue(runtime)) return;
  await withProcessLock(store.work, 'outbox', 100, async () => {
    for (let notice = nextDue(runtime); notice; notice = nextDue(runtime)) {
      if (await sendNext(runtime, notice)) continue;
      runtime.outboxRestsUntil = uptime() + RETRY_MS;
      return;
    }
  });
}
