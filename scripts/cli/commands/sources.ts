import { pollOnce } from '../../../agents/api/polling.ts';
import { listSchedules, pauseSchedule, runScheduleNow } from '../../../agents/api/schedules.ts';
import { usageError } from '../../../agents/base/errors.ts';
import { plural } from '../../../agents/base/text.ts';
import { commitHistory } from '../../../agents/persist.ts';
import type { PollView, ProbeView, ScheduleView } from '../../../schemas/index.ts';
import { command, oneOf } from '../command.ts';
import { renderSchedules } from '../render.ts';
import { lines } from '../terminal.ts';

export const SOURCES = [
  command<PollView>({
    usage: 'poll',
    summary: 'take in Telegram’s updates, once',
    group: 'Work',
    view: 'poll',
    examples: ['loop poll'],
    run: async ({ open }) => pollOnce(await open()),
    render: ({ polled, enqueued, ignored, approvals }) =>
      `${plural(polled, 'update')}: ${enqueued} enqueued, ${plural(approvals, 'approval')}, ${ignored} ignored.`,
  }),
  command<ScheduleView>({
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
      await runtime.store.transact((tx) =>
        verb === 'run' ? runScheduleNow(runtime, tx, name) : pauseSchedule(runtime, tx, name, verb === 'pause'),
      );
      await commitHistory(runtime);
      return listSchedules(runtime).filter((schedule) => schedule.name === name);
    },
    render: (view, { args: [verb] }) =>
      lines(
        renderSchedules(view) || 'No schedules. Add them to config/loops.yaml.',
        verb === 'run' && `Started ${view[0]?.loop}; the next cycle runs it.`,
      ),
  }),
  command<ProbeView>({
    usage: 'probe [name]',
    summary: 'look for work to propose, now',
    group: 'Work',
    view: 'probe',
    examples: ['loop probe', 'loop probe todos'],
    run: async ({ open, args: [name] }) => (await import('../../../agents/api/probes.ts')).probeNow(await open(), name),
    render: (view) =>
      lines(
        ...view.map(
          ({ name, proposed, problem }) =>
            `${name}: ${problem ?? `${plural(proposed.length, 'new proposal')} ${proposed.join(' ')}`}`,
        ),
      ) || 'No probes. Add them to config/loops.yaml.',
    exitCode: (view) => Number(view.some(({ problem }) => problem)),
  }),
];
