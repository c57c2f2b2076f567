/** What the owner does to a loop, or to the whole home, from any way in but a chat. */

import { userInfo } from 'node:os';
import type { PauseView, ShowView } from '../../schemas/index.ts';
import type { Operation } from '../loops/operations.ts';
import { applyOperation, setPaused } from '../loops/operations.ts';
import { commitHistory } from '../persist.ts';
import { changeLoop } from '../requests/change-loop.ts';
import { findTarget } from '../requests/lookup.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { show } from '../views/show.ts';

export {
  accept,
  answer,
  approve,
  approveAsSeen,
  cancel,
  type Operation,
  reject,
  resolve,
} from '../loops/operations.ts';
export { type NewLimits, retry } from '../loops/retrying.ts';

/** Who is acting, for the record. */
export function localUser(via = 'cli'): string {
  try {
    return `${via}:${userInfo().username}`;
  } catch {
    // A user in a container may have no name.
    return `${via}:${process.getuid?.()}`;
  }
}

/** `typed` is the start of the loop's id, or of its approval's. */
export async function act(runtime: Runtime, typed: string, operation: Operation, by = localUser()): Promise<ShowView> {
  const { signer, settings } = runtime;
  const target = findTarget(runtime, typed);
  await changeLoop(runtime, target.loop.id, (tx) => applyOperation(tx, operation, target, { by, signer, settings }));
  await commitHistory(runtime);
  return show(runtime, target.loop.id);
}

export async function pause(runtime: Runtime, paused: boolean, by = localUser()): Promise<PauseView> {
  await runtime.store.transact((tx) => setPaused(tx, paused, by));
  await commitHistory(runtime);
  return { paused };
}
