/** All that must be done for a message before its transaction, since it takes the network: files, voice and a model. */

import { extname } from 'node:path';
import type { Artifacts } from '../../../executors/capabilities/artifacts.ts';
import type { Tools } from '../../../executors/contract.ts';
import { SPOKEN_REQUEST } from '../../../executors/shared/attachments.ts';
import type { Artifact, Blocked, Failed, Material, RepliesChat } from '../../../schemas/index.ts';
import { MINUTE } from '../../base/time.ts';
import type { IncomingFile, IncomingMessage } from '../../channels/channel.ts';
import type { CallExecutor } from '../../runtime/caller.ts';
import { CommandSpending } from '../../runtime/command-spending.ts';
import { createArtifacts } from '../../store/artifacts.ts';
import type { Memory } from '../../store/memory.ts';
import { readMemories } from '../../store/memory.ts';
import { forPhone } from '../wording.ts';
import { FORWARDED_FILE } from './material.ts';
import type { ChatHome } from './turn.ts';

export interface Hearer extends ChatHome {
  callExecutor: CallExecutor;
  stopping: AbortController;
}

/** A message, ready to be answered within a transaction. */
export interface Heard {
  message: IncomingMessage;
  /** The owner's own words, typed or spoken, with any secrets struck out. */
  text: string;
  material: Material;
  /** As they were when the message came, so that its transaction gives the same answer if it is run again. */
  memories: Memory[];
  /** Why nothing can be done about it, if nothing can. */
  obstacle?: string;
  /** For the start of the reply. */
  notes: string[];
  reading?: RepliesChat;
}

const LONGEST_TEXT = 90_000;
const LIMIT = { ms: 2 * MINUTE, stage: 'Reading the message' };
const SUBJECT = { loop: 'chat', attempt: 0, input: {}, workspace: null, untrusted: false };
const GROUP_OF_FILE = { document: 'documents', picture: 'pictures', voice: 'recordings' } as const;

/** Calls a model for a message. It is paid for from the day's budget, since there is no loop. */
export function useModel<Value extends { kind: string }>(
  { store, settings, callExecutor, stopping }: Hearer,
  use: (tools: Tools<'model' | 'prompts'>) => Promise<Value>,
): Promise<Value | Failed | Blocked> {
  const spending = new CommandSpending(store, settings, 'chat');
  const executor = { needs: ['model', 'prompts'] } as const;
  return callExecutor({ executor, subject: SUBJECT, limit: LIMIT, stop: stopping.signal, spending }, use);
}

async function transcribe(
  hearer: Hearer,
  heard: Heard,
  { name, seconds }: IncomingFile,
  bytes: Uint8Array,
): Promise<void> {
  const outcome = await useModel(hearer, async ({ model }) => ({
    kind: 'heard' as const,
    words: await model.transcribe({ name, bytes, seconds }),
  }));
  if (outcome.kind !== 'heard') {
    heard.obstacle = `I could not make out that recording. ${forPhone(outcome.message)} Please type it.`;
    return;
  }
  heard.notes.push(`I heard: “${outcome.words}”`);
  const isSomeoneElses = heard.material.forwarded !== undefined;
  if (isSomeoneElses) heard.material.forwarded = `${heard.material.forwarded}\n${outcome.words}`.trim();
  else heard.text = `${heard.text}\n${outcome.words}`.trim();
}

function addFile({ material }: Heard, kind: IncomingFile['kind'], artifact: Artifact): void {
  const group = GROUP_OF_FILE[kind];
  material[group] = [...(material[group] ?? []), artifact];
}

/** A request is not started without one of its files, since it would then be only half of what was asked. */
async function takeFile(hearer: Hearer, artifacts: Artifacts, heard: Heard, file: IncomingFile): Promise<void> {
  if (file.kind === 'voice' && !hearer.settings.config.agents.transcription) {
    heard.obstacle = 'I cannot listen to recordings, since I have nothing to transcribe them with. Please type it.';
    return;
  }
  const answer = await file.download(hearer.stopping.signal);
  if (answer.kind !== 'ok') {
    const remedy = answer.kind === 'refused' ? '' : ' Please send it again.';
    heard.obstacle = `I could not get ${file.name}, so I have done nothing. ${answer.message}${remedy}`;
    return;
  }
  const name = file.kind === 'voice' ? SPOKEN_REQUEST + extname(file.name) : file.name;
  addFile(heard, file.kind, await artifacts.save(name, answer.value));
  if (file.kind === 'voice') await transcribe(hearer, heard, file, answer.value);
}

export async function hear(hearer: Hearer, message: IncomingMessage): Promise<Heard> {
  const { store, settings } = hearer;
  const { redact } = settings.secrets;
  const { text, forwarded, files = [], unreadable } = message;
  const material = { forwarded: forwarded && redact(forwarded) };
  const heard: Heard = { message, text: redact(text), material, memories: readMemories(store.folder), notes: [] };
  if (text.length + (forwarded?.length ?? 0) > LONGEST_TEXT)
    return {
      ...heard,
      obstacle: `That is over ${LONGEST_TEXT} characters. Send it as a file, with your request as its caption.`,
    };
  if (unreadable) heard.notes.push(`I cannot read ${unreadable}.`);

  const artifacts = createArtifacts(store.folder, redact);
  for (const file of files) {
    await takeFile(hearer, artifacts, heard, file);
    if (heard.obstacle) return heard;
  }
  if (material.forwarded) addFile(heard, 'document', await artifacts.save(FORWARDED_FILE, material.forwarded));
  const isEmpty = !heard.text && !material.forwarded && !files.length;
  return isEmpty ? { ...heard, obstacle: 'Please tell me in words what you would like.' } : heard;
}
