/** When the timer last started a cycle, so that `status` and `doctor` can tell if it has stopped. */

import { instant, localTime, MINUTE } from '../base/time.ts';
import type { Store } from '../store/store.ts';

export interface Tick {
  at: string;
  /** The timer's interval, in milliseconds. */
  every: number;
  /** The PATH that the timer's process had. */
  path: string;
}

export const lastTick = ({ cache }: Store): Partial<Tick> => cache.read<Tick>('timer');

export const recordTick = ({ cache, clock }: Store, every: number): void =>
  cache.write('timer', { at: instant(clock.now()), every, path: process.env.PATH });

export const forgetTicks = ({ cache }: Store): void => cache.remove('timer');

export function timerTrouble(store: Store): string | undefined {
  const { at, every = MINUTE } = lastTick(store);
  const longestGap = 2 * every + 3 * MINUTE;
  if (!at || store.clock.now() - Date.parse(at) <= longestGap) return undefined;
  return `Cycles have stopped coming: the timer last ran at ${localTime(at, store.zone)}. See \`loop timer status\`.`;
}
