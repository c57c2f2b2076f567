/** What the page is given. It is the same views as the commands print, gathered for one screen. */

import type { Runtime } from '../../agents/api/home.ts';
import { cost, log, patchOf, show, status } from '../../agents/api/views.ts';
import type { Detail, Overview } from './shapes.ts';

const MAX_OPEN_LOOPS = 25;
const MAX_TIMELINE_LINES = 200;

/** The statuses, and the things waited for, that only the owner can resolve. */
const NEEDS_OWNER = ['uncertain', 'proposed', 'approval', 'answer', 'setup', 'budget'];

export function overview(runtime: Runtime): Overview {
  const view = status(runtime, MAX_OPEN_LOOPS, MAX_OPEN_LOOPS / 2);
  const waitingForOwner = view.open.filter((loop) => NEEDS_OWNER.includes(loop.waiting_for ?? loop.status));
  return {
    status: view,
    needs: waitingForOwner.map(({ id }) => show(runtime, id)),
    cost: cost(runtime, 'day'),
    workspaces: Object.keys(runtime.settings.config.loops.workspaces),
  };
}

export async function detail(runtime: Runtime, id: string): Promise<Detail> {
  const loop = show(runtime, id);
  return {
    loop: { ...loop, diff: await patchOf(runtime, loop.id) },
    timeline: log(runtime, { loop: loop.id, limit: MAX_TIMELINE_LINES }),
  };
}
