import { lstatSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tolerating } from '../../executors/shared/system-errors.ts';
import type { Holder } from '../../schemas/index.ts';
import { CANNOT_WRITE, namesIn, readCache, writeCache, writeThrough } from '../base/disk.ts';
import { randomHex } from '../base/hashing.ts';
import { holderOf, liveness } from '../base/leases.ts';
import { MINUTE, SECOND, uptime } from '../base/time.ts';

export interface HeldLock {
  /** The holder before died without ending its turn. */
  inherited: boolean;
  /** The turn is not over while this child lives, even if its parent is killed. */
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
  const isFresh = Math.abs(Date.now() - stats.mtimeMs) < SILENT_AFTER_MS;
  return states.includes('unknown') && isFresh ? 'held' : 'abandoned';
}

async function whileTouching<Value>(file: string, body: () => Promise<Value>): Promise<Value> {
  const touch = (): void => tolerating(['ENOENT', ...CANNOT_WRITE], () => utimesSync(file, new Date(), new Date()));
  const timer = setInterval(touch, TOUCH_EVERY_MS).unref();
  try {
    return await body();
  } finally {
    clearInterval(timer);
  }
}

/**
 * Gives one process at a time the use of something, however long it takes. Each says that it wants a turn and then
 * looks for others, so two can both give way but never both go. Undefined if the turn did not come in `patienceMs`.
 * It throws if the claim cannot be written.
 */
export async function withProcessLock<Value>(
  work: string,
  name: string,
  patienceMs: number,
  body: (turn: HeldLock) => Promise<Value>,
): Promise<Value | undefined> {
  const folder = join(work, 'turns', name);
  const me = holderOf(process.pid);
  for (const deadline = uptime() + patienceMs; ; await sleep(10 + Math.random() * 60)) {
    // A new name for each try, because a holder that saw the last one may still be about to remove it.
    const mine = join(folder, randomHex());
    writeThrough(mine, JSON.stringify({ holders: [me] }));
    try {
      const others = namesIn(folder)
        .map((file) => join(folder, file))
        .filter((file) => file !== mine && !file.endsWith('.tmp'));
      const claims = others.map(stateOfClaim);
      if (!claims.includes('held')) {
        const turn: HeldLock = {
          inherited: claims.includes('abandoned'),
          onSpawn: (pid) => writeCache(mine, { holders: [me, holderOf(pid)] }),
        };
        const value = await whileTouching(mine, () => body(turn));
        for (const file of others) rmSync(file, { force: true });
        return value;
      }
    } finally {
      rmSync(mine, { force: true });
    }
    if (uptime() >= deadline) return undefined;
  }
}
