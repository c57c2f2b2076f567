import type { ProbeView } from '../../schemas/index.ts';
import { requireConfigured } from '../config/references.ts';
import { commitHistory } from '../persist.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { runProbe } from '../sources/probes/run.ts';

/** One probe or all of them, whether or not they are due. */
export async function probeNow(runtime: Runtime, only?: string): Promise<ProbeView> {
  const { probes } = runtime.config.loops;
  const view: ProbeView = [];
  for (const name of only ? [only] : Object.keys(probes))
    view.push(await runProbe(runtime, name, requireConfigured('probe', name, probes)));
  await commitHistory(runtime);
  return view;
}
