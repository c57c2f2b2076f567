/** How the outside world, and the owner, can tell that cycles are still coming. */
import { join } from 'node:path';
import { readCache, writeCache } from '../base/disk.ts';
import { messageOf } from '../base/errors.ts';
import { plainRequest } from '../base/http.ts';
import { instant, localTime, MINUTE, SECOND } from '../base/time.ts';
import { telegramTrouble } from '../runtime/channel-health.ts';
import type { Runtime } from '../runtime/runtime.ts';

export interface Tick {
  at: string;
  /** The timer's interval. */
  every: number;
  /** What the timer's process found programs by. */
  path: string;
}

const tickFile = ({ store }: Runtime): string => join(store.work, 'timer.json');

export const lastTick = (runtime: Runtime): Partial<Tick> => readCache<Tick>(tickFile(runtime));

export const recordTick = (runtime: Runtime, every: number): void =>
  writeCache(tickFile(runtime), { at: instant(Date.now()), every, path: process.env.PATH });

export const forgetTicks = (runtime: Runtime): void => writeCache(tickFile(runtime), {});

export function timerTrouble(runtime: Runtime): string | undefined {
  const { at, every = MINUTE } = lastTick(runtime);
  const hasStopped = at && Date.now() - Date.parse(at) > 2 * every + 3 * MINUTE;
  return hasStopped
    ? `Cycles have stopped coming: the timer last ran at ${localTime(at)}. See \`loop timer status\`.`
    : undefined;
}

/** A home that cannot reach its owner is not healthy, since the missing heartbeat is then the only way to say so. */
export async function sendHeartbeat(runtime: Runtime): Promise<void> {
  const url = runtime.configError ? undefined : runtime.config.policies.heartbeat;
  if (!url || telegramTrouble(runtime) || !runtime.isDue('heartbeat', MINUTE)) return;
  const problem = await plainRequest(url, { signal: AbortSignal.timeout(5 * SECOND) }).then(
    ({ status }) => status >= 400 && `status ${status}`,
    messageOf,
  );
  if (problem) runtime.warnings.push(`The heartbeat was not taken: ${problem}.`);
}
