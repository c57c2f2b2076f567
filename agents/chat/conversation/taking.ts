/** Takes one message into its conversation. It is the same for every channel. */

import type { Intent, OpenQuestion, PastMessage } from '../../../schemas/index.ts';
import { shortHash } from '../../base/hashing.ts';
import { DAY, instant } from '../../base/time.ts';
import { parseCommand } from '../../channels/command.ts';
import { adoptProposal } from '../../learning/filing.ts';
import { removeMemory, writeMemory } from '../../store/memory.ts';
import type { Snapshot } from '../../store/reader.ts';
import { Transaction } from '../../store/transaction.ts';
import { forPhone, lines, paragraphs } from '../wording.ts';
import { respondToEdit } from './edits.ts';
import type { Heard, Hearer } from './hearing.ts';
import { useModel } from './hearing.ts';
import type { Room } from './history.ts';
import { readConversation, recordMessage } from './history.ts';
import { objectToCalls, valuesForPrompt } from './model.ts';
import { openQuestionOf, respond } from './respond.ts';
import type { ChatHome, Replied, Response, Turn } from './turn.ts';

/** Who is speaking, and where. */
export interface Speaker extends Pick<Turn, 'by' | 'arrival'> {
  room: Room;
  findReplied?(state: Snapshot): Replied | undefined;
}

/** A longer message is a task, and goes to its executor as it was written. */
const LONGEST_FOR_MODEL = 2000;

function findOriginal({ conversation }: Pick<Turn, 'conversation'>, { message }: Heard): PastMessage | undefined {
  return message.isEdit
    ? conversation.messages.find(({ id }) => id !== undefined && message.ids?.includes(id))
    : undefined;
}

function timeOfWriting({ message: { writtenAt = 0 } }: Heard, original: PastMessage | undefined, now: number): number {
  if (original) return Date.parse(original.at);
  // No service keeps a message for over a day, so an older time comes from a clock that is wrong.
  return writtenAt < now && writtenAt > now - DAY ? writtenAt : now;
}

function beginTurn(home: ChatHome, tx: Transaction, { room, by, arrival, findReplied }: Speaker, heard: Heard): Turn {
  const { material, memories, reading } = heard;
  const conversation = readConversation(tx, room);
  const replied = findReplied?.(tx);
  const present = { now: timeOfWriting(heard, findOriginal({ conversation }, heard), tx.now), zone: tx.zone };
  return {
    home,
    tx,
    by,
    arrival,
    present,
    conversation,
    memories,
    material,
    replied: replied && { ...replied, text: home.settings.secrets.redact(replied.text) },
    locale: reading?.language,
  };
}

/** A task with no text of its own is the owner's message, word for word. */
function callsOf({ reading, text }: Heard): Intent[] | undefined {
  return reading?.calls.map((call) => (call.tool === 'task' && !call.text ? { ...call, text } : call));
}

function respondToHeard(turn: Turn, heard: Heard): Response {
  const { message, text, obstacle } = heard;
  if (obstacle) return { text: obstacle, about: {} };
  const respondToText = (each: Turn): Response => respond(each, text, callsOf(heard));
  return message.isEdit ? respondToEdit(turn, findOriginal(turn, heard), text, respondToText) : respondToText(turn);
}

/** The rules are tried on a transaction that is thrown away. */
function needsModel(turn: Turn, heard: Heard): boolean {
  const { text, obstacle } = heard;
  if (obstacle || !text || text.length > LONGEST_FOR_MODEL || parseCommand(text)) return false;
  try {
    return respondToHeard(turn, heard).isUnsure === true || openQuestionOf(turn)?.needs === 'model';
  } catch {
    // The same error will be the reply, unless the model finds a reading that works.
    return true;
  }
}

/** The message with a model's reading of it, if there is a chat role and the rules are not sure. */
export async function withReading(hearer: Hearer, speaker: Speaker, heard: Heard): Promise<Heard> {
  const { store, settings } = hearer;
  const tryOut = (): Turn => beginTurn(hearer, new Transaction(store.refresh(), store.clock.now()), speaker, heard);
  if (!settings.config.agents.roles.chat || !needsModel(tryOut(), heard)) return heard;
  const turn = tryOut();
  const outcome = await useModel(hearer, async ({ model, prompts }) => {
    const prompt = prompts.render('chat', valuesForPrompt(turn, heard.text));
    const objections = (reply: NonNullable<Heard['reading']>): string[] => objectToCalls(turn, reply, prompt);
    return {
      kind: 'read' as const,
      reading: await model.ask({ role: 'chat', prompt, schema: 'replies-chat', objections }),
    };
  });
  if (outcome.kind === 'read' && outcome.reading) return { ...heard, reading: outcome.reading };
  const cause = outcome.kind === 'read' ? 'My model gave no usable reply.' : forPhone(outcome.message);
  return { ...heard, notes: [...heard.notes, `(${cause} So I have read this by my rules alone.)`] };
}

/** A question stays open through thanks and inquiries, and ends with any message that is about something. */
function questionAfter(turn: Turn, { text, question, about, isListing }: Response): OpenQuestion | undefined {
  if (question)
    return { at: instant(turn.present.now), sent_at: turn.tx.at, text, material: turn.material, ...question };
  return !about || isListing ? openQuestionOf(turn) : undefined;
}

/** For a chat model, which is later shown them. */
function wordsToKeep({ home }: Turn, heard: Heard, response: Response): Pick<PastMessage, 'said' | 'replied'> {
  if (!home.settings.config.agents.roles.chat) return {};
  return { said: heard.text, replied: response.isUnmarked ? response.text : undefined };
}

/**
 * Memories are files that the journal does not hold. They are changed before the transaction commits, so that none is
 * lost after its reply has gone, and changing them a second time makes no difference.
 */
function changeMemories({ store }: ChatHome, { remember = [], forget = [], keep }: Response): void {
  if (keep) adoptProposal(store.folder, keep);
  for (const memory of forget) removeMemory(memory);
  for (const text of remember) writeMemory(store.folder, text, false);
}

/** Undefined for an edit that changed no word. It throws whatever an operation does, and the caller undoes the rest. */
export function takeMessage(home: ChatHome, tx: Transaction, speaker: Speaker, heard: Heard): Response | undefined {
  const { message, text, notes } = heard;
  const turn = beginTurn(home, tx, speaker, heard);
  const digest = shortHash(text);
  const original = findOriginal(turn, heard);
  if (original?.digest === digest) return undefined;

  const response = respondToHeard(turn, heard);
  const { about, made } = response;
  const past = {
    at: instant(turn.present.now),
    id: message.ids?.[0],
    digest,
    about,
    made: made || undefined,
    asked_at: response.question && tx.at,
    answered: response.answered,
  };
  const question = questionAfter(turn, response);
  recordMessage(tx, speaker.room, { ...past, ...wordsToKeep(turn, heard, response) }, question);
  changeMemories(home, response);
  if (!notes.length) return response;
  return { ...response, text: paragraphs(lines(...notes), response.text), isProvisional: false };
}

/** Whatever goes wrong becomes the reply, so that one bad message never holds up those after it. */
export function replyToError({ faults }: ChatHome, error: unknown): Response {
  const { message, hint } = faults.describe(error);
  return { text: forPhone(lines(message, hint)) };
}
