import type { ScheduleView } from '../../schemas/index.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import { placeOfSchedule } from '../sources/schedules/places.ts';

export function listSchedules({ store, settings }: LoopFinder): ScheduleView {
  return Object.entries(settings.config.loops.schedules).map(([name, config]) => {
    const { skipped, failures: _failures, ...place } = placeOfSchedule(store, name, config, store.clock.now());
    const lastLoop = place.loop ? store.loop(place.loop) : undefined;
    return { ...place, outcome: skipped ?? lastLoop?.status ?? null };
  });
}
