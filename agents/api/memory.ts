import type { RememberView } from '../../schemas/index.ts';
import { LONGEST_IN_LOG, oneLine } from '../base/text.ts';
import { learnWhatIsDue } from '../learning/due.ts';
import { commitHistory } from '../persist.ts';
import { findMemory, requireRememberable } from '../requests/memories.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { keptPathOf, readMemoriesAndProposals, removeMemory, writeMemory } from '../store/memory.ts';

async function logAndCommit(runtime: Runtime, verb: string, text: string): Promise<void> {
  const says = `${verb}: ${oneLine(runtime.settings.secrets.redact(text), LONGEST_IN_LOG)}`;
  await runtime.store.transact((tx) => tx.log('memory', null, says));
  await commitHistory(runtime);
}

export const listMemories = ({ store }: Runtime): RememberView => readMemoriesAndProposals(store.folder);

export async function remember(runtime: Runtime, words: string, pinned: boolean): Promise<RememberView> {
  const text = requireRememberable(runtime.settings.secrets, words);
  const memory = writeMemory(runtime.store.folder, text, pinned);
  await logAndCommit(runtime, pinned ? 'Pinned' : 'Remembered', text);
  return [memory];
}

/** Keeps a proposed fact. One that is kept already stays as it is. */
export async function keep(runtime: Runtime, typed: string): Promise<RememberView> {
  const { folder } = runtime.store;
  const memory = findMemory(readMemoriesAndProposals(folder), typed);
  if (!memory.proposed) return [memory];
  const { adoptProposal } = await import('../learning/filing.ts');
  await runtime.store.exclusively(() => adoptProposal(folder, memory));
  await logAndCommit(runtime, 'Kept', memory.text);
  return [{ ...memory, path: keptPathOf(folder, memory), proposed: undefined }];
}

/** Forgets a memory, or declines a proposal. */
export async function forget(runtime: Runtime, typed: string): Promise<RememberView> {
  // Learning that a kill cut short would otherwise write the fact again.
  await learnWhatIsDue(runtime);
  const memory = findMemory(readMemoriesAndProposals(runtime.store.folder), typed);
  removeMemory(memory);
  await logAndCommit(runtime, memory.proposed ? 'Declined' : 'Forgot', memory.text);
  return [memory];
}
