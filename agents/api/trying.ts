import type { Request, ShowView } from '../../schemas/index.ts';
import { newScratchFolder } from '../capabilities/scratch.ts';
import { cycle } from '../cycle.ts';
import { Runtime } from '../runtime.ts';
import type { Arrival } from '../sources/requests.ts';
import { removeTree } from '../store/disk.ts';
import { enqueue } from './enqueue.ts';
import { show } from './loops.ts';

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
