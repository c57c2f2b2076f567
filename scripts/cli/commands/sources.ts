/** The commands for the sources of work other than the inbox: the chat, schedules and probes. */

import { plural, usageError } from '../../../agents/api/basics.ts';
import { pollOnce } from '../../../agents/api/polling.ts';
import { pauseSchedule, runScheduleNow } from '../../../agents/api/schedules.ts';
import { listSchedules } from '../../../agents/api/views.ts';
import type { PollView, ProbeView, ScheduleView } from '../../../schemas/index.ts';
import { oneOf } from '../arguments.ts';
import { command } from '../command.ts';
import { lines } from '../layout.ts';
import { renderSchedules } from '../render-status.ts';

export const pollCommand = command<PollView>({
  usage: 'poll',
  summary: 'take in Telegram’s updates, once',
  group: 'Work',
  view: 'poll',
  examples: ['loop poll'],
  run: async ({ open }) => pollOnce(await open()),
  render: ({ polled, enqueued, ignored, approvals }) =>
    `${plural(polled, 'update')}: ${enqueued} enqueued, ${plural(approvals, 'approval')}, ${ignored} ignored.`,
});

export const scheduleCommand = command<ScheduleView>({
  usage: 'schedule [list|run|pause|resume] [name]',
  summary: 'the schedules in loops.yaml',
  group: 'Work',
  view: 'schedule',
  examples: ['loop schedule list', 'loop schedule run digest', 'loop schedule pause digest'],
  async run({ open, args: [typed = 'list', name] }) {
    const verb = oneOf('schedule', typed, ['list', 'run', 'pause', 'resume']);
    const runtime = await open();
    if (verb === 'list') return listSchedules(runtime);
    if (!name) throw usageError('usage', `Say which schedule to ${verb}.`, '`loop schedule list` names them.');
    if (verb === 'run') await runScheduleNow(runtime, name);
    else await pauseSchedule(runtime, name, verb === 'pause');
    return listSchedules(runtime).filter((schedule) => schedule.name === name);
  },
  render: (view, { args: [verb] }) =>
    lines(
      renderSchedules(view) || 'No schedules. Add them to config/loops.yaml.',
      verb === 'run' && `Started ${view[0]?.loop}; the next cycle runs it.`,
    ),
});

function renderProbe({ name, proposed, problem }: ProbeView[number]): string {
  const proposals = `${plural(proposed.length, 'new proposal')} ${proposed.join(' ')}`;
  return `${name}: ${problem ?? proposals}`;
}

export const probeCommand = command<ProbeView>({
  usage: 'probe [name]',
  summary: 'look for work to propose, now',
  group: 'Work',
  view: 'probe',
  examples: ['loop probe', 'loop probe todos'],
  async run({ open, args: [name] }) {
    const { probeNow } = await import('../../../agents/api/probes.ts');
    return probeNow(await open(), name);
  },
  render: (view) => lines(...view.map(renderProbe)) || 'No probes. Add them to config/loops.yaml.',
  exitCode: (view) => (view.some(({ problem }) => problem) ? 1 : 0),
});
