/** The files that go with a message: which they are, saving them, and checking them. */

import { basename } from 'node:path';
import type { Artifact, Check, MessagingInput } from '../../schemas/index.ts';
import { decodeText } from '../../schemas/text.ts';
import { describeSize } from '../../schemas/wording.ts';
import type { Task } from '../contract.ts';
import { failFinally, pass } from '../shared/check.ts';
import { badInput, refuse } from '../shared/refusal.ts';
import type { FileChoice, MessagingTools } from './types.ts';

const MOST_FILES = 20;

export const describeFile = ({ name, bytes }: Artifact): string => `${name} (${describeSize(bytes)})`;

/** Undefined if the message has no file. */
export function chooseFiles(task: Task<MessagingInput>): FileChoice | undefined {
  const { files: named = [], forward_attachment: forwards = false } = task.input;
  const { earlier_files: earlier = [], attachments = [] } = task;
  const produced = earlier.filter(({ path, isAttachment }) => named.includes(path) || (forwards && isAttachment));
  const paths = [...new Set(named)].filter((path) => !produced.some((file) => file.path === path));
  // Every step of a plan inherits the request's files, which are mostly there for another step to read.
  const wantsReceived = task.depth === 0 || (forwards && !produced.length);
  const received = wantsReceived ? attachments : [];
  const saved = [...received, ...produced.map(({ artifact }) => artifact)];

  if (forwards && !saved.length) {
    throw badInput(
      'There is no file to pass on: the work before this message produced none.',
      'Name the file to send.',
    );
  }
  const count = paths.length + saved.length;
  if (count > MOST_FILES)
    throw badInput(`A message can carry ${MOST_FILES} files, and not ${count}.`, 'Send fewer at a time.');
  if (!count) return undefined;
  return { paths, saved, hasReceived: received.length > 0, untrusted: produced.some(({ untrusted }) => untrusted) };
}

const tooLarge = (name: string, { messenger }: MessagingTools): string =>
  `${name} is over the ${messenger.largestFile / 1e6} MB that a message can carry.`;

/** Why the file may not be sent, if it may not. */
function faultInFile(name: string, bytes: Buffer, tools: MessagingTools): string | undefined {
  if (!bytes.length) return `${name} is empty, and an empty file cannot be sent.`;
  if (bytes.length > tools.messenger.largestFile) return tooLarge(name, tools);
  const found = tools.secrets.find(decodeText(bytes));
  return found.length ? `${name} holds ${found.join(' and ')}.` : undefined;
}

/** The bytes are checked before they are saved, so that no secret is copied into the home's state. */
async function saveFile(path: string, tools: MessagingTools): Promise<Artifact> {
  const { files, artifacts, messenger } = tools;
  const name = basename(path);
  const bytes = await files.read(path, { limit: messenger.largestFile }).catch((error) => {
    throw error?.code === 'EISDIR' ? badInput(`${name} is a folder.`, 'Name the files in it that are to go.') : error;
  });
  if (!bytes) throw refuse('bad_file', tooLarge(name, tools), 'Send a smaller file.');
  const fault = faultInFile(name, bytes, tools);
  if (fault) throw refuse('bad_file', fault, 'Change the file, or send another.');
  return artifacts.save(name, bytes);
}

/** What is sent is the saved copy, whatever becomes of the file afterwards. */
export async function saveFiles({ paths, saved }: FileChoice, tools: MessagingTools): Promise<Artifact[]> {
  const artifacts = [...saved];
  for (const path of paths) artifacts.push(await saveFile(path, tools));
  return artifacts;
}

export async function checkFiles(files: Artifact[], tools: MessagingTools): Promise<Check> {
  for (const file of files) {
    const fault = faultInFile(file.name, await tools.artifacts.read(file), tools);
    if (fault) return failFinally('files', fault);
  }
  return pass('files', `${files.map(describeFile).join(', ')}: within the size limit, with no known secret.`);
}
