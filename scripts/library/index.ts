/** The package's entry point, for programs that embed the loop. */

import { act, cancel } from '../../agents/api/acting.ts';
import type { Extensions } from '../../agents/api/home.ts';
import { beginAfresh, locateHome, openRuntime, requireOwner, saveIndexes } from '../../agents/api/home.ts';
import { cycleOnce, cycleUntilIdle } from '../../agents/api/running.ts';
import { submit } from '../../agents/api/submitting.ts';
import type { ListOptions } from '../../agents/api/views.ts';
import { listLoops, report, showInFull, transcript } from '../../agents/api/views.ts';
import type { CycleView, ListView, ReportView, Request, ShowView, TranscriptView } from '../../schemas/index.ts';

export { LoopError } from '../../agents/api/basics.ts';
export type { Executor } from '../../agents/api/home.ts';
export type { CycleView, Extensions, ListOptions, ListView, ReportView, Request, ShowView, TranscriptView };

export interface Home {
  /** Adds a request. A later cycle works on it. */
  enqueue(request: Request): Promise<ShowView>;
  /** Advances one loop, or with `untilIdle` goes on while work is ready. */
  cycle(options?: { untilIdle?: boolean }): Promise<CycleView>;
  /** The open loops, or with `all` the closed ones too. A filter searches them all. The latest comes last. */
  list(options?: ListOptions): ListView;
  show(id: string): ShowView;
  /** What the loop's agents said and did so far: in every run, or in the one with that number. */
  transcript(id: string, options?: { run?: number }): TranscriptView;
  /** What needs the owner, and what was done and spent `since` a time such as `12h`. By default, in the last 24 hours. */
  report(options?: { since?: string }): ReportView;
  cancel(id: string): Promise<ShowView>;
}

/** With no folder, the home is found as the command finds it. It is made if it is new. */
export async function openHome(folder?: string, extensions: Extensions = {}): Promise<Home> {
  const home = locateHome(folder);
  requireOwner(home);
  const runtime = await openRuntime(home, { extensions });
  return {
    enqueue: (request) => submit(runtime, request, 'library'),
    async cycle({ untilIdle = false } = {}) {
      beginAfresh(runtime);
      try {
        if (untilIdle) return await cycleUntilIdle(runtime);
        return await cycleOnce(runtime);
      } finally {
        saveIndexes(runtime);
      }
    },
    list: (options = {}) => listLoops(runtime, options, process.cwd()).loops,
    show: (id) => showInFull(runtime, id),
    transcript: (id, { run } = {}) => transcript(runtime, id, run),
    report: ({ since } = {}) => report(runtime, since),
    cancel: (id) => act(runtime, id, cancel, 'library'),
  };
}
