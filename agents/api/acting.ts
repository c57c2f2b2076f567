/** Finds the loop that was named, and runs an operation on it. */
import { userInfo } from 'node:os';
import type { Loop, PauseView, ShowView } from '../../schemas/index.ts';
import { LoopError } from '../errors.ts';
import { create } from '../loops/lifecycle.ts';
import { findLoop } from '../loops/lookup.ts';
import { publish } from '../persist.ts';
import type { Runtime } from '../runtime.ts';
import { changeLoop } from '../sources/files.ts';
import type { Transaction } from '../store/transaction.ts';
import { clip } from '../words.ts';
import { show } from './loops.ts';
import { type Operation, setPaused } from './operations.ts';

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
  const loop = tx.loop(target.loop.id) ?? create(tx, target.loop);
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
  await publish(runtime);
  return show(runtime, target.loop.id);
}

export async function pause(runtime: Runtime, paused: boolean, by = localUser()): Promise<PauseView> {
  await runtime.store.transact((tx) => setPaused(tx, paused, by));
  await publish(runtime);
  return { paused };
}
