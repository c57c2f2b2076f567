import { LoopError, usageError } from '../base/errors.ts';
import type { HomeSecrets } from '../base/secrets.ts';
import type { Memory } from '../store/memory.ts';

const LONGEST_MEMORY = 20_000;

/** The text as it will be remembered. It throws a usage error if it cannot be. */
export function requireRememberable(secrets: HomeSecrets, words: string): string {
  const text = words.trim();
  if (!text || text.length > LONGEST_MEMORY)
    throw usageError('bad_request', `A memory has 1 to ${LONGEST_MEMORY} characters.`, 'Give its text, or use --list.');
  const [secret] = secrets.find(text);
  if (secret) {
    const message = `It holds ${secret}, and memories are kept in git and shown to models.`;
    throw usageError('bad_request', message, 'Leave the secret out.');
  }
  return text;
}

/** `typed` is a memory's id, or the start of only one memory's. */
export function findMemory(memories: Memory[], typed: string): Memory {
  const exact = memories.filter(({ id }) => id === typed);
  const [memory, other] = exact.length ? exact : memories.filter(({ id }) => typed && id.startsWith(typed));
  if (!memory || (other && !exact.length))
    throw new LoopError('not_found', `No one memory has the id "${typed}".`, '`loop remember --list` shows them.');
  return memory;
}
