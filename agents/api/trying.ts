import type { Request, ShowView } from '../../schemas/index.ts';
import { removeTree } from '../base/disk.ts';
import { newScratchFolder } from '../base/scratch.ts';
import { cycle } from '../cycle.ts';
import type { Arrival } from '../requests/checking.ts';
import { Runtime } from '../runtime/runtime.ts';
import { show } from '../views/loops.ts';
import { enqueue } from './enqueue.ts';

/** One attempt and its verification, with the home's configuration and a state that is thrown away. */
export async function tryOnce(home: string, request: Request, arrival: Arrival): Promise<ShowView> {
  const state = newScratchFolder();
  try {
    const runtime = await Runtime.open(home, { rehearsal: state });
    const id = (await enqueue(runtime, request, arrival)).id as string;
    await cycle(runtime, { scope: (loop, step) => loop.id === id && step === 'attempt', onPlanned() {} });
    return { ...show(runtime, id), evidence: [], record: '', approval: null };
  } finally {
    removeTree(state);
  }
}
