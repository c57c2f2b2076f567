/** A probe looks through a workspace from time to time, and proposes a loop for each thing that it finds. */

import type { ProbeConfig } from '../../../schemas/index.ts';
import { duration, MINUTE } from '../../base/time.ts';
import type { Activity } from '../../runtime/activity.ts';
import type { CallExecutor } from '../../runtime/caller.ts';
import type { Settings } from '../../runtime/settings.ts';
import { statePaths } from '../../store/layout.ts';
import type { Store } from '../../store/store.ts';
import type { SlowSource } from '../events.ts';

export interface Prober {
  store: Store;
  settings: Settings;
  callExecutor: CallExecutor;
  activity: Activity;
}

function isProbeDue(store: Store, name: string, { every }: ProbeConfig): boolean {
  const last = store.refresh().read(statePaths.probe(name))?.last;
  return last === undefined || store.clock.now() - Date.parse(last) >= duration(every);
}

/** The probes that are due. None is while the home is paused. */
export function dueProbes(prober: Prober): SlowSource[] {
  const { store, settings } = prober;
  if (store.control().paused) return [];
  const due = Object.entries(settings.config.loops.probes).filter(([name, config]) => isProbeDue(store, name, config));
  return due.map(([name, config]) => ({
    name: `probe ${name}`,
    lock: `probe-${name}`,
    restMs: MINUTE,
    async *events() {
      // Another process may have run it while this one waited for the lock.
      if (!isProbeDue(store, name, config)) return;
      const { runProbe } = await import('./run.ts');
      const { event } = await runProbe(prober, name, config);
      yield event;
    },
  }));
}
