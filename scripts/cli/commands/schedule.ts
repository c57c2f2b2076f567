import { usageError } from '../../../agents/api/basics.ts';
import { addSchedule, deleteSchedule, pauseSchedule, runScheduleNow } from '../../../agents/api/schedules.ts';
import { listSchedules } from '../../../agents/api/views.ts';
import type { ScheduleView } from '../../../schemas/index.ts';
import { oneOf } from '../arguments.ts';
import { command, type Invocation } from '../command.ts';
import { lines } from '../layout.ts';
import { renderLoop } from '../render.ts';
import { renderSchedules } from '../render-status.ts';
import { printableCopy } from '../terminal.ts';
import { exitCodeOfLoop } from './work.ts';

const NONE = 'No schedules. Add one with `loop schedule add`, or in config/loops.yaml.';

const readVerb = ([typed = 'list']: string[]): 'list' | 'add' | 'remove' | 'run' | 'pause' | 'resume' =>
  oneOf('schedule', typed, ['list', 'add', 'remove', 'run', 'pause', 'resume']);

async function add({ open, say }: Invocation<object>, text: string): Promise<ScheduleView> {
  const { loop, added } = await addSchedule(await open(), text, { origin: { source: 'cli' }, folder: process.cwd() });
  const shown = printableCopy(loop);
  say(added.length ? (shown.summary ?? '') : renderLoop(shown));
  // The view is the same whether its loop waits for the owner or has failed.
  process.exitCode = exitCodeOfLoop(loop);
  return added;
}

export const scheduleCommand = command<ScheduleView>({
  usage: 'schedule [list|add|remove|run|pause|resume] [name|words...]',
  summary: 'the work that repeats',
  group: 'Work',
  view: 'schedule',
  examples: [
    'loop schedule list',
    'loop schedule add "every weekday at 8 send me the news from https://example.com/feed.xml"',
    'loop schedule run digest',
    'loop schedule pause digest',
  ],
  async run(call) {
    const verb = readVerb(call.args);
    const named = call.args.slice(1).join(' ').trim();
    if (verb === 'list') return listSchedules(await call.open());
    if (verb === 'add' && !named)
      throw usageError('usage', 'Say what to do, and how often.', '`loop schedule --help` has an example.');
    if (!named) throw usageError('usage', `Say which schedule to ${verb}.`, '`loop schedule list` names them.');
    if (verb === 'add') return add(call, named);
    const runtime = await call.open();
    if (verb === 'remove') return deleteSchedule(runtime, named);
    return verb === 'run' ? runScheduleNow(runtime, named) : pauseSchedule(runtime, named, verb === 'pause');
  },
  render(view, { args }) {
    const verb = readVerb(args);
    const [first] = view;
    if (verb === 'add') return first ? `Its name is ${first.name}.` : '';
    if (verb === 'remove') return `Removed ${first?.name}.`;
    return lines(renderSchedules(view) || NONE, verb === 'run' && `Started ${first?.loop}; the next cycle runs it.`);
  },
});
