import type { ScheduleConfig, ScheduleView } from '../../schemas/index.ts';
import type { Present } from '../base/time.ts';
import { describeRecurrence } from '../base/when/describe.ts';
import { listAllSchedules, placeOfSchedule } from '../loops/schedules.ts';
import { hasFinished } from '../policy/schedules.ts';
import type { LoopFinder } from '../requests/lookup.ts';

/** A cron expression without a zone runs in the machine's, which has to be named if the owner has another. */
function describeTiming(config: ScheduleConfig, present: Present): string {
  const isInMachineZone = config.cron && !config.timezone && present.zone;
  const timezone = isInMachineZone ? new Intl.DateTimeFormat().resolvedOptions().timeZone : config.timezone;
  return describeRecurrence({ ...config, timezone }, present);
}

export function listSchedules({ store, settings }: LoopFinder): ScheduleView {
  const { present } = store.refresh();
  return listAllSchedules(store, settings.config).map(({ name, config }) => {
    const place = placeOfSchedule(store, name, config, present.now);
    const { added, timing, paused, next, last, loop, skipped } = place;
    const outcome = skipped ?? (loop && store.loop(loop)?.status) ?? null;
    return {
      name,
      title: added?.title,
      timing,
      timing_in_words: describeTiming(config, present),
      paused,
      finished: hasFinished(place, config, present.now),
      next,
      last,
      loop,
      outcome: outcome || null,
    };
  });
}
