import type { RememberView } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { oneLine } from '../base/text.ts';
import { commitHistory } from '../persist.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { readMemories, removeMemory, writeMemory } from '../store/memory.ts';

const LONGEST = 20_000;

async function record(runtime: Runtime, says: string): Promise<void> {
  await runtime.store.transact((tx) => tx.log('memory', null, says));
  await commitHistory(runtime);
}

export async function remember(runtime: Runtime, words: string, pinned: boolean): Promise<RememberView> {
  const text = words.trim();
  if (!text || text.length > LONGEST)
    throw usageError('bad_request', `A memory has 1 to ${LONGEST} characters.`, 'Give its text, or use --list.');
  const [secret] = runtime.secrets.find(text);
  if (secret)
    throw usageError(
      'bad_request',
      `It holds ${secret}, and memories are kept in git and shown to models.`,
      'Leave the secret out.',
    );
  const memory = writeMemory(runtime.store.folder, text, pinned);
  await record(runtime, `${pinned ? 'Pinned' : 'Remembered'}: ${oneLine(text, 200)}`);
  return [memory];
}

export async function forget(runtime: Runtime, id: string): Promise<RememberView> {
  const all = readMemories(runtime.store.folder);
  const [memory, other] = all.some((each) => each.id === id)
    ? all.filter((each) => each.id === id)
    : all.filter((each) => id && each.id.startsWith(id));
  if (!memory || other)
    throw new LoopError('not_found', `No one memory has the id "${id}".`, '`loop remember --list` shows them.');
  removeMemory(memory);
  await record(runtime, `Forgot: ${oneLine(runtime.secrets.redact(memory.text), 200)}`);
  return [memory];
}
