/** The package's entry point, for programs that embed the loop. */
import { act } from '../../agents/api/acting.ts';
import { cycleOnce, cycleUntilIdle } from '../../agents/api/running.ts';
import { submit } from '../../agents/api/submitting.ts';
import { requireOwner } from '../../agents/base/ownership.ts';
import { locateHome } from '../../agents/base/paths.ts';
import { cancel } from '../../agents/loops/operations.ts';
import { type Extensions, Runtime } from '../../agents/runtime/runtime.ts';
import { list, show } from '../../agents/views/loops.ts';
import type { CycleView, ListView, Request, ShowView } from '../../schemas/index.ts';

export { LoopError } from '../../agents/base/errors.ts';
export type { Executor } from '../../executors/contract.ts';
export type { CycleView, Extensions, ListView, Request, ShowView };

export interface Home {
  enqueue(request: Request): Promise<ShowView>;
  cycle(options?: { untilIdle?: boolean }): Promise<CycleView>;
  list(options?: { all?: boolean }): ListView;
  show(id: string): ShowView;
  cancel(id: string): Promise<ShowView>;
}

/** With no folder, the home is found as the command finds it. It is made if it is new. */
export async function openHome(folder?: string, extensions: Extensions = {}): Promise<Home> {
  const home = locateHome(folder);
  requireOwner(home);
  const runtime = await Runtime.open(home, extensions);
  return {
    enqueue: (request) => submit(runtime, request, 'library'),
    async cycle({ untilIdle = false } = {}) {
      runtime.beginAfresh();
      return (untilIdle ? cycleUntilIdle(runtime) : cycleOnce(runtime)).finally(() => runtime.store.catalog.save());
    },
    list: ({ all = false } = {}) => list(runtime, all),
    show: (id) => show(runtime, id),
    cancel: (id) => act(runtime, id, cancel, 'library'),
  };
}
