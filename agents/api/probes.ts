import type { ProbeView } from '../../schemas/index.ts';
import { takeInEvents } from '../condense.ts';
import { requireConfigured } from '../config/references.ts';
import { commitHistory } from '../persist.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { runProbe } from '../sources/probes/run.ts';

/** Runs one probe or all of them, whether or not they are due. */
export async function probeNow(runtime: Runtime, only?: string): Promise<ProbeView> {
  const { probes } = runtime.settings.config.loops;
  const view: ProbeView = [];
  for (const name of only ? [only] : Object.keys(probes)) {
    const { event, problem } = await runProbe(runtime, name, requireConfigured('probe', name, probes));
    const proposed = await takeInEvents(runtime, [event]);
    view.push({ name, proposed: proposed.map(({ id }) => id), problem });
  }
  await commitHistory(runtime);
  return view;
}
