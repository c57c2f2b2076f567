/** The routes of the schedules' page. */

import { LoopError, usageError } from '../../../agents/api/basics.ts';
import type { Runtime } from '../../../agents/api/home.ts';
import { addSchedule, deleteSchedule, pauseSchedule, runScheduleNow } from '../../../agents/api/schedules.ts';
import { listSchedules, runsBySchedule } from '../../../agents/api/views.ts';
import type { ScheduleView } from '../../../schemas/index.ts';
import { type ApiRequest, notFoundError, textIn } from '../route.ts';
import { listedLoopOf } from './loops.ts';
import type { ListedSchedule, ScheduleAdded } from './shapes.ts';

const RUNS_SHOWN = 3;

const CHANGES = new Map<string, (runtime: Runtime, name: string) => Promise<ScheduleView>>([
  ['run', runScheduleNow],
  ['pause', (runtime, name) => pauseSchedule(runtime, name, true)],
  ['resume', (runtime, name) => pauseSchedule(runtime, name, false)],
  ['remove', deleteSchedule],
]);

export function schedulesWithRuns({ runtime }: ApiRequest): ListedSchedule[] {
  const schedules = listSchedules(runtime);
  if (!schedules.length) return [];
  const runsByName = runsBySchedule(runtime, RUNS_SHOWN);
  return schedules.map(({ name, title, timing_in_words, paused, finished, next, last, outcome }) => {
    const configured = title === undefined ? runtime.settings.config.loops.schedules[name] : undefined;
    const runs = runsByName.get(name);
    return {
      name,
      title: title ?? configured?.loop?.text ?? configured?.file ?? name,
      is_configured: configured !== undefined,
      timing_in_words,
      paused,
      finished,
      next_at: next,
      last_at: last,
      outcome,
      runs: runs?.latest.map(listedLoopOf) ?? [],
      total_runs: runs?.total ?? 0,
    };
  });
}

export async function createSchedule({ runtime, body }: ApiRequest): Promise<ScheduleAdded> {
  const text = textIn(body);
  if (!text) throw usageError('usage', 'Say what to do, and how often.', 'Start with words such as "every day at 8".');
  runtime.settings.requireValid();
  const folder = runtime.settings.config.loops.default_workspace ? undefined : process.cwd();
  const { loop, added } = await addSchedule(runtime, text, { origin: { source: 'dashboard' }, folder });
  return { loop: listedLoopOf(loop), added: added[0] };
}

export function changeSchedule({ runtime, params: { name = '', change = '' } }: ApiRequest): Promise<ScheduleView> {
  const carryOut = CHANGES.get(change);
  if (!carryOut) throw notFoundError();
  // The command also takes the start of a name, which from a page that is out of date could be another schedule's.
  if (!listSchedules(runtime).some((schedule) => schedule.name === name)) {
    throw new LoopError('not_found', `There is no schedule named ${name}.`, 'It may have just been removed.');
  }
  return carryOut(runtime, name);
}
