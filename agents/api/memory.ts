import type { RememberView } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { oneLine } from '../base/text.ts';
import { commitHistory } from '../persist.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { readMemories, removeMemory, writeMemory } from '../store/memory.ts';

const LONGEST_MEMORY = 20_000;
const LONGEST_IN_LOG = 200;

async function logAndCommit(runtime: Runtime, verb: string, text: string): Promise<void> {
  const says = `${verb}: ${oneLine(runtime.settings.secrets.redact(text), LONGEST_IN_LOG)}`;
  await runtime.store.transact((tx) => tx.log('memory', null, says));
  await commitHistory(runtime);
}

export const listMemories = ({ store }: Runtime): RememberView => readMemories(store.folder);

export async function remember(runtime: Runtime, words: string, pinned: boolean): Promise<RememberView> {
  const text = words.trim();
  if (!text || text.length > LONGEST_MEMORY)
    throw usageError('bad_request', `A memory has 1 to ${LONGEST_MEMORY} characters.`, 'Give its text, or use --list.');
  const [secret] = runtime.settings.secrets.find(text);
  if (secret) {
    const message = `It holds ${secret}, and memories are kept in git and shown to models.`;
    throw usageError('bad_request', message, 'Leave the secret out.');
  }
  const memory = writeMemory(runtime.store.folder, text, pinned);
  await logAndCommit(runtime, pinned ? 'Pinned' : 'Remembered', text);
  return [memory];
}

/** `typed` is a memory's id, or the start of only one memory's. */
export async function forget(runtime: Runtime, typed: string): Promise<RememberView> {
  const memories = readMemories(runtime.store.folder);
  const exact = memories.filter(({ id }) => id === typed);
  const [memory, other] = exact.length ? exact : memories.filter(({ id }) => typed && id.startsWith(typed));
  if (!memory || other)
    throw new LoopError('not_found', `No one memory has the id "${typed}".`, '`loop remember --list` shows them.');
  removeMemory(memory);
  await logAndCommit(runtime, 'Forgot', memory.text);
  return [memory];
}
