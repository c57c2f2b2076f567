import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Holder } from '../../schemas/index.ts';
import { randomHex } from '../hashing.ts';
import { holderOf, liveness } from '../processes.ts';
import { uptime } from '../time.ts';
import { namesIn, readHint, writeHint } from './disk.ts';

export interface Turn {
  /** The holder before died without ending its turn. */
  inherited: boolean;
  /** The turn is not over while this child lives, even if its parent is killed. */
  onSpawn(pid: number): void;
}

/**
 * Gives one process at a time the use of something, however long it takes. Each says that it wants a turn and then
 * looks for others, so two can both give way but never both go. Undefined if the turn did not come in `patienceMs`.
 */
export async function inTurn<Value>(
  work: string,
  name: string,
  patienceMs: number,
  body: (turn: Turn) => Promise<Value>,
): Promise<Value | undefined> {
  const folder = join(work, 'turns', name);
  const me = holderOf(process.pid);
  for (const deadline = uptime() + patienceMs; ; await sleep(10 + Math.random() * 60)) {
    // A new name for each try, because a holder that saw the last one may still be about to remove it.
    const mine = join(folder, randomHex());
    try {
      writeHint(mine, { holders: [me] });
      const others = namesIn(folder)
        .map((file) => join(folder, file))
        .filter((file) => file !== mine && !file.endsWith('.tmp'));
      const holders = others.flatMap((file) => readHint<{ holders: Holder[] }>(file).holders ?? []);
      if (holders.every((holder) => liveness(holder) !== 'alive')) {
        const value = await body({
          inherited: holders.length > 0,
          onSpawn: (pid) => writeHint(mine, { holders: [me, holderOf(pid)] }),
        });
        for (const file of others) rmSync(file, { force: true });
        return value;
      }
    } finally {
      rmSync(mine, { force: true });
    }
    if (uptime() >= deadline) return undefined;
  }
}
