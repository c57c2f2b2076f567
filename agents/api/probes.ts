import type { ProbeView } from '../../schemas/index.ts';
import { configured } from '../config/references.ts';
import { publish } from '../persist.ts';
import type { Runtime } from '../runtime.ts';
import { runProbe } from '../sources/probes/run.ts';

/** One probe or all of them, whether or not they are due. */
export async function probeNow(runtime: Runtime, only?: string): Promise<ProbeView> {
  const { probes } = runtime.config.loops;
  const view: ProbeView = [];
  for (const name of only ? [only] : Object.keys(probes))
    view.push(await runProbe(runtime, name, configured('probe', name, probes)));
  await publish(runtime);
  return view;
}
