import type { RememberView } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { oneLine } from '../base/text.ts';
import { commitHistory } from '../persist.ts';
import { requireRememberable } from '../requests/memories.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { readMemories, removeMemory, writeMemory } from '../store/memory.ts';

const LONGEST_IN_LOG = 200;

async function logAndCommit(runtime: Runtime, verb: string, text: string): Promise<void> {
  const says = `${verb}: ${oneLine(runtime.settings.secrets.redact(text), LONGEST_IN_LOG)}`;
  await runtime.store.transact((tx) => tx.log('memory', null, says));
  await commitHistory(runtime);
}

export const listMemories = ({ store }: Runtime): RememberView => readMemories(store.folder);

export async function remember(runtime: Runtime, words: string, pinned: boolean): Promise<RememberView> {
  const text = requireRememberable(runtime.settings.secrets, words);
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
