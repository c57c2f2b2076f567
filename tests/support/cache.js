import { systemClock } from '../../agents/base/clock.ts';
import { OpenSlot } from '../../agents/capabilities/cache/slot.ts';
import { scratch } from './home.js';

/** A real slot, in a folder of the test's own. */
export function openSlot(folder = scratch()) {
  const context = { signal: new AbortController().signal, clock: systemClock };
  return new OpenSlot({ folder, release() {} }, folder, 'this machine', context);
}

export function emptyCache() {
  const slot = openSlot();
  return { slotFor: () => slot };
}
