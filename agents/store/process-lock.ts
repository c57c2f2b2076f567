/**
 * A lock that one process holds at a time, for as long as it needs. Each process writes a claim file and then looks for
 * other claims, so two can both give way, but never both go ahead.
 */
import { lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tolerating } from '../../executors/shared/system-errors.ts';
import type { Holder } from '../../schemas/index.ts';
import { fileAge } from '../base/clock.ts';
import { CANNOT_WRITE, namesIn, readCache, touchFile, writeCache, writeThrough } from '../base/disk.ts';
import { randomHex } from '../base/hashing.ts';
import { holderOf, liveness } from '../base/processes.ts';
import { MINUTE, SECOND, uptime } from '../base/time.ts';

export interface HeldLock {
  /** The previous holder died without releasing the lock. */
  inherited: boolean;
  /** The lock stays held while this child lives, even if its parent is killed. */
  onSpawn(pid: number): void;
}

/** A holder that cannot be seen from here, as in another container, shows that it lives by touching its claim. */
const TOUCH_EVERY_MS = 10 * SECOND;
const SILENT_AFTER_MS = 2 * MINUTE;

/** A claim that cannot be read was emptied by a power cut, and so counts as abandoned. */
function stateOfClaim(file: string): 'held' | 'abandoned' | 'ended' {
  const { holders = [] } = readCache<{ holders: Holder[] }>(file);
  const states = holders.map(liveness);
  if (states.includes('alive')) return 'held';
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return 'ended';
  const isFresh = fileAge(stats.mtimeMs) < SILENT_AFTER_MS;
  return states.includes('unknown') && isFresh ? 'held' : 'abandoned';
}

async function whileTouching<Value>(file: string, body: () => Promise<Value>): Promise<Value> {
  const timer = setInterval(() => tolerating(CANNOT_WRITE, () => touchFile(file)), TOUCH_EVERY_MS);
  timer.unref();
  try {
    return await body();
  } finally {
    clearInterval(timer);
  }
}

function listOtherClaims(folder: string, ownClaim: string): string[] {
  return namesIn(folder)
    .map((name) => join(folder, name))
    .filter((file) => file !== ownClaim && !file.endsWith('.tmp'));
}

/** Undefined if the lock was not free within `patienceMs`. It throws if the claim cannot be written. */
export async function withProcessLock<Value>(
  work: string,
  name: string,
  patienceMs: number,
  body: (lock: HeldLock) => Promise<Value>,
): Promise<Value | undefined> {
  const folder = join(work, 'turns', name);
  const thisProcess = holderOf(process.pid);
  const deadline = uptime() + patienceMs;
  for (;;) {
    // A new name for each try, because a holder that saw the last one may still be about to remove it.
    const ownClaim = join(folder, randomHex());
    writeThrough(ownClaim, JSON.stringify({ holders: [thisProcess] }));
    try {
      const others = listOtherClaims(folder, ownClaim);
      const states = others.map(stateOfClaim);
      if (!states.includes('held')) {
        const lock: HeldLock = {
          inherited: states.includes('abandoned'),
          onSpawn: (pid) => writeCache(ownClaim, { holders: [thisProcess, holderOf(pid)] }),
        };
        const value = await whileTouching(ownClaim, () => body(lock));
        for (const file of others) rmSync(file, { force: true });
        return value;
      }
    } finally {
      rmSync(ownClaim, { force: true });
    }
    if (uptime() >= deadline) return undefined;
    await sleep(10 + Math.random() * 60);
  }
}
