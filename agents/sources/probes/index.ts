import { duration, MINUTE } from '../../base/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { statePaths } from '../../store/layout.ts';
import { withProcessLock } from '../../store/process-lock.ts';

/** Starts each probe that is due, beside the cycles. */
export function observeProbes(runtime: Runtime): void {
  const { store } = runtime;
  for (const [name, config] of Object.entries(runtime.config.loops.probes)) {
    const isDue = (): boolean =>
      Date.now() - Date.parse(store.refresh().read(statePaths.probe(name))?.last ?? '1970') >= duration(config.every);
    if (store.control().paused || !isDue()) continue;
    runtime.chores.start(`probe ${name}`, MINUTE, () =>
      withProcessLock(
        store.work,
        `probe-${name}`,
        100,
        async () => isDue() && (await import('./run.ts')).runProbe(runtime, name, config),
      ),
    );
  }
}
