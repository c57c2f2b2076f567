/** When learning is done. Every cycle loads this file, so the learning itself loads on first use. */

import { loopsToLearnFrom } from '../loops/lessons.ts';
import type { FaultBoundary } from '../runtime/faults.ts';
import type { Settings } from '../runtime/settings.ts';
import type { Store } from '../store/store.ts';

export interface Learner {
  store: Store;
  settings: Settings;
  faults: FaultBoundary;
}

/** Learns from the loops that have closed. A failure is an incident and fails no loop, and the next call tries again. */
export async function learnWhatIsDue({ store, settings, faults }: Learner): Promise<void> {
  if (!loopsToLearnFrom(store).length || settings.error) return;
  const { learnFromClosedLoops } = await import('./index.ts');
  await faults.guard('learning from closed loops', () => learnFromClosedLoops(store, settings));
}
