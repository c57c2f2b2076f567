import { enqueue } from '../../../agents/api/enqueue.ts';
import type { EnqueueView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { commaList, indent, lines, table } from '../layout.ts';
import { describeSettings } from '../render.ts';
import { REPEATABLE_FLAGS, REQUEST_OPTIONS, type RequestOptions, readRequest } from '../request.ts';
import { paint } from '../terminal.ts';
import { shownTime } from '../times.ts';

type Step = NonNullable<EnqueueView['steps']>[number];

function describeOutcome({ repeated, id }: EnqueueView): string {
  if (repeated) return 'Already there, by its key:';
  return id ? 'Queued' : 'Would queue';
}

const describeAfter = (ids: string[]): string => (ids.length ? `after ${ids.join(', ')}` : '');

function stepRow({ id, title, executor, after, approval }: Step): string[] {
  return [id, title ?? executor, describeAfter(after), approval ? 'needs approval' : ''];
}

function renderEnqueued(view: EnqueueView): string {
  const { steps = [] } = view;
  const id = view.id ? `${paint('bold', view.id)} ` : '';
  const details = commaList(
    view.workspace && `in ${view.workspace}`,
    view.priority !== 'normal' && `${view.priority} priority`,
    describeAfter(view.after),
    view.at && `at ${shownTime(view.at)}`,
    view.due && `due ${shownTime(view.due)}`,
    describeSettings(view.settings),
  );
  return lines(
    `${describeOutcome(view)} ${id}for ${view.executor}: ${view.title}`,
    indent(lines(details, ...view.notes, table(steps.map(stepRow)))),
  );
}

export const enqueueCommand = command<EnqueueView, RequestOptions & { dryRun?: boolean }>({
  usage: 'enqueue [text...]',
  summary: 'add a request, for a later cycle',
  group: 'Work',
  view: 'enqueue',
  options: { ...REQUEST_OPTIONS, '--dry-run': 'show what would be queued' },
  repeatable: REPEATABLE_FLAGS,
  examples: [
    'loop enqueue "What changed in the API?" --at 07:00',
    'loop enqueue "fix the failing date test" --check "npm test"',
    'loop enqueue --backlog TODO.md --branch night --until 07:00',
    'echo "summarise the notes" | loop enqueue -',
  ],
  async run({ open, args, options }) {
    const { request, arrival } = await readRequest(args, options);
    return enqueue(await open(), request, arrival, options.dryRun);
  },
  render: renderEnqueued,
});
