/** When a schedule is next due, and whether an instant of it makes a loop. */

import type { Loop, ScheduleConfig, SchedulePlace } from '../../schemas/index.ts';
import { instant, MINUTE } from '../base/time.ts';
import { instantAfter, timingOf } from './timing.ts';

/** An instant that is older than this when it is first seen was missed. */
const ON_TIME_MS = 10 * MINUTE;

export function nextInstant(config: ScheduleConfig, after: number): string | null {
  const next = instantAfter(config, after);
  return next === null ? null : instant(next);
}

/** The schedule's place, given the stored one. It counts from when it is first seen, or its timing is changed. */
export function currentPlace(
  stored: SchedulePlace | undefined,
  name: string,
  config: ScheduleConfig,
  now: number,
): SchedulePlace {
  const timing = timingOf(config);
  if (stored?.timing === timing) return stored;
  const place = stored ?? { name, timing, paused: false, next: null, last: null, skipped: null, loop: null };
  const from = stored?.put_off_until ? Math.max(now, Date.parse(stored.put_off_until)) : now;
  return { ...place, timing, next: place.paused ? null : nextInstant(config, from) };
}

/** Whether it will never run again by itself, even if it is resumed. */
export const hasFinished = ({ paused, next }: SchedulePlace, config: ScheduleConfig, now: number): boolean =>
  paused ? nextInstant(config, now) === null : next === null;

/** Why the instant `due` makes no loop, whatever the gate says. `open` is the schedule's last loop, if it is open. */
export function reasonToSkip(
  { rewound_from = '' }: SchedulePlace,
  config: ScheduleConfig,
  { due, now, open }: { due: number; now: number; open: Loop | undefined },
): string | undefined {
  // The clock had gone back and is past that time again, so it was behind, and these instants have already run.
  if (instant(due) <= rewound_from && rewound_from <= instant(now)) return 'skipped, because the clock had been behind';
  if (config.missed === 'skip' && now - due > ON_TIME_MS) return 'missed, because no cycle ran then';
  return open && `skipped, because ${open.id} is still open`;
}

/** The waits that a run comes out of by itself, and soon. */
const SHORT_WAITS: Loop['waiting_for'][] = ['dependency', 'retry', 'worker'];

/** Whether a scheduled run that stands like this is worth a commit, whatever it goes on to find. */
export function isEventful({ status, waiting_for, delivery }: Loop): boolean {
  const isGoingWell = ['open', 'running', 'done'].includes(status) || SHORT_WAITS.includes(waiting_for);
  return !isGoingWell || delivery !== null;
}
