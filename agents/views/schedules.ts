import type { ScheduleView } from '../../schemas/index.ts';
import { listAllSchedules, placeOfSchedule } from '../loops/schedules.ts';
import type { LoopFinder } from '../requests/lookup.ts';

export function listSchedules({ store, settings }: LoopFinder): ScheduleView {
  return listAllSchedules(store.refresh(), settings.config).map(({ name, config }) => {
    const { added, timing, paused, next, last, loop, skipped } = placeOfSchedule(
      store,
      name,
      config,
      store.clock.now(),
    );
    const outcome = skipped ?? (loop && store.loop(loop)?.status) ?? null;
    return { name, title: added?.title, timing, paused, next, last, loop, outcome: outcome || null };
  });
}
