/** Finds the loop that was named, and runs an operation on it. */
import { userInfo } from 'node:os';
import type { Loop, PauseView, ShowView } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { clip } from '../base/text.ts';
import { createLoop } from '../loops/lifecycle.ts';
import { type Operation, setPaused } from '../loops/operations.ts';
import { commitHistory } from '../persist.ts';
import { findLoop } from '../requests/lookup.ts';
import { changeLoop } from '../requests/reconcile-files.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Transaction } from '../store/transaction.ts';
import { show } from '../views/loops.ts';

export interface Target {
  loop: Loop;
  approval?: string;
}

/** How far back to look for an approval that has been used, so as to say so. */
const RECENT = 50;

export function findTarget(runtime: Runtime, typed: string): Target {
  if (!/^\d/.test(typed)) return { loop: findLoop(runtime, typed) };
  const { store } = runtime;
  const named = (id?: string): boolean => id?.startsWith(typed.toLowerCase()) ?? false;
  const open = [...store.refresh().summaries()].filter(({ approval }) => named(approval)).map(({ id }) => id);
  const candidates = open.length ? open : [...store.catalog.loose].slice(-RECENT);
  const [loop, other] = candidates.flatMap((id) => store.loop(id) ?? []).filter(({ approval }) => named(approval?.id));
  if (other) throw new LoopError('ambiguous_id', `Several approvals start with "${typed}".`, 'Type more of the id.', 2);
  if (loop) return { loop, approval: loop.approval?.id };
  const message = `No approval has the id "${clip(typed, 40)}". If one did, it has been used, or is void.`;
  throw new LoopError('not_found', message, '`loop status` shows what waits for you.');
}

export function applyTo(runtime: Runtime, tx: Transaction, target: Target, operation: Operation, by: string): Loop {
  const loop = tx.loop(target.loop.id) ?? createLoop(tx, target.loop);
  operation({ runtime, tx, loop, by, approval: target.approval });
  return tx.loop(loop.id) as Loop;
}

export function localUser(via = 'cli'): string {
  try {
    return `${via}:${userInfo().username}`;
  } catch {
    return `${via}:${process.getuid?.()}`;
  }
}

export async function act(runtime: Runtime, typed: string, operation: Operation, by = localUser()): Promise<ShowView> {
  const target = findTarget(runtime, typed);
  await changeLoop(runtime, target.loop.id, (tx) => applyTo(runtime, tx, target, operation, by));
  await commitHistory(runtime);
  return show(runtime, target.loop.id);
}

export async function pause(runtime: Runtime, paused: boolean, by = localUser()): Promise<PauseView> {
  await runtime.store.transact((tx) => setPaused(tx, paused, by));
  await commitHistory(runtime);
  return { paused };
}
