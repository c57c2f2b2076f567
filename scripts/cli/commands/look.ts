/** The commands that show the loops as they are now. */

import { diffOf, rankedQueue, showInFull, status } from '../../../agents/api/views.ts';
import type { PlanView, ShowView, StatusView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { headerRow, table } from '../layout.ts';
import { renderLoop } from '../render.ts';
import { renderPatch } from '../render-patch.ts';
import { renderStatus } from '../render-status.ts';

export const statusCommand = command<StatusView>({
  usage: 'status',
  summary: 'one screen: what is open, what waits and why',
  group: 'Look',
  view: 'status',
  examples: ['loop status', 'loop status --json'],
  run: async ({ open }) => status(await open()),
  render: renderStatus,
});

export const showCommand = command<ShowView, { diff?: boolean }>({
  usage: 'show <id>',
  summary: 'one loop, with its answer, its checks and what its agents used',
  group: 'Look',
  view: 'show',
  options: { '--diff': 'print the patch of its latest work' },
  examples: ['loop show kd7', 'loop show kd7 --diff'],
  async run({ open, args: [id = ''], options }) {
    const runtime = await open();
    const view = showInFull(runtime, id);
    if (!options.diff) return view;
    return { ...view, ...diffOf(runtime, view.id) };
  },
  render(view) {
    if (view.diff === undefined) return renderLoop(view);
    return view.diff ? renderPatch(view.diff) : (view.diff_problem ?? 'It has no patch.');
  },
});

function planRow({ id, step, score, parts, title }: PlanView[number]): string[] {
  const points = [score, ...Object.values(parts)].map((each) => each.toFixed(1));
  return [id, step, ...points, title];
}

export const planCommand = command<PlanView>({
  usage: 'plan',
  summary: 'the ready loops in order, with each score’s parts',
  group: 'Look',
  view: 'plan',
  examples: ['loop plan'],
  run: async ({ open }) => rankedQueue(await open()),
  render(queue) {
    if (!queue.length) return 'Nothing is ready. `loop status` says what waits.';
    const header = headerRow('id', 'step', 'score', 'priority', 'due', 'age', 'dependants', 'title');
    return table([header, ...queue.map(planRow)]);
  },
});
