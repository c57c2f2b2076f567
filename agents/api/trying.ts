import type { Request, ShowView } from '../../schemas/index.ts';
import { removeTree } from '../base/disk.ts';
import { newScratchFolder } from '../base/scratch.ts';
import { cycle } from '../cycle.ts';
import { requireLoop } from '../loops/records.ts';
import { phaseOf } from '../policy/phase.ts';
import type { Scope } from '../policy/ranking.ts';
import type { Arrival } from '../requests/checking.ts';
import { checkRequest } from '../requests/checking.ts';
import { openRuntime } from '../runtime/runtime.ts';
import { show } from '../views/show.ts';

/** One attempt and its verification, with the home's configuration and a state that is thrown away. */
export async function tryOnce(home: string, request: Request, arrival: Arrival): Promise<ShowView> {
  const scratchState = newScratchFolder();
  try {
    const runtime = await openRuntime(home, { scratchState });
    const event = checkRequest(runtime, request, arrival);
    runtime.inbox.post(event);
    const scope: Scope = ({ id }, step) => id === event.id && step === 'attempt';
    const isToBeVerifiedAgain = (): boolean => phaseOf(requireLoop(runtime.store, event.id)).name === 'verifying';
    let report = await cycle(runtime, { scope });
    while (report && isToBeVerifiedAgain()) report = await cycle(runtime, { scope });
    // The paths and the approval would lead nowhere once the state is gone.
    return { ...show(runtime, event.id), evidence: [], record: '', approval: null };
  } finally {
    removeTree(scratchState);
  }
}
