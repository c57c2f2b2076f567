/** What the page is given. It is the same views as the commands print, gathered for one screen. */

import type { Runtime } from '../../agents/runtime/runtime.ts';
import { cost } from '../../agents/views/cost.ts';
import { log } from '../../agents/views/history.ts';
import { patchOf, show } from '../../agents/views/loops.ts';
import { status } from '../../agents/views/status.ts';
import type { Detail, Overview } from './shapes.ts';

const SHOWN = 25;

export function overview(runtime: Runtime): Overview {
  const view = status(runtime, SHOWN, SHOWN / 2);
  const needy = view.open.filter(({ status, waiting_for }) =>
    ['uncertain', 'proposed', 'approval', 'answer', 'setup', 'budget'].includes(waiting_for ?? status),
  );
  return {
    status: view,
    needs: needy.map(({ id }) => show(runtime, id)),
    cost: cost(runtime, 'day'),
    workspaces: Object.keys(runtime.config.loops.workspaces),
  };
}

export async function detail(runtime: Runtime, id: string): Promise<Detail> {
  const loop = show(runtime, id);
  return {
    loop: { ...loop, diff: await patchOf(runtime, loop.id) },
    timeline: log(runtime, { loop: loop.id, limit: 200 }),
  };
}
