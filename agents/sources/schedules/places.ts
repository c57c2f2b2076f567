/** Each schedule's place in state/sources/: when it is next due, and what came of it last. */

import type { Loop, LoopsConfig, ScheduleConfig, SchedulePlace } from '../../../schemas/index.ts';
import { closeIncident } from '../../loops/notices.ts';
import { currentPlace, nextInstant } from '../../policy/schedules.ts';
import { isClosed } from '../../policy/transitions.ts';
import { statePaths, statePrefixes } from '../../store/layout.ts';
import type { Snapshot } from '../../store/reader.ts';
import type { Transaction } from '../../store/transaction.ts';

export const placeOfSchedule = (state: Snapshot, name: string, config: ScheduleConfig, now: number): SchedulePlace =>
  currentPlace(state.read(statePaths.schedule(name)), name, config, now);

/** The schedule's last loop, if it has not closed. */
export function openLoopOf(state: Snapshot, { loop }: SchedulePlace): Loop | undefined {
  const last = loop ? state.loop(loop) : undefined;
  return last && !isClosed(last.status) ? last : undefined;
}

/** Brings the places into line with the configuration. Returns the schedules that are due. */
export function updatePlaces(tx: Transaction, schedules: LoopsConfig['schedules']): [string, ScheduleConfig][] {
  for (const { name } of tx.all(statePrefixes.schedules)) {
    if (Object.hasOwn(schedules, name)) continue;
    tx.remove(statePaths.schedule(name));
    tx.log('unscheduled', null, `Schedule ${name} was removed`);
    closeIncident(tx, 'schedule', name);
  }
  const due: [string, ScheduleConfig][] = [];
  for (const [name, config] of Object.entries(schedules)) {
    const place = placeOfSchedule(tx, name, config, tx.now);
    if (place.timing !== tx.read(statePaths.schedule(name))?.timing) {
      tx.put(statePaths.schedule(name), place);
      tx.log('scheduled', null, `Schedule ${name} runs ${config.every ? '' : 'at '}${place.timing}`);
    }
    if (place.next !== null && place.next <= tx.at) due.push([name, config]);
  }
  return due;
}

/** Instants that pass while a schedule is paused are not made up for. */
export function setSchedulePaused(tx: Transaction, name: string, config: ScheduleConfig, paused: boolean): void {
  const place = placeOfSchedule(tx, name, config, tx.now);
  if (place.paused === paused) return;
  tx.put(statePaths.schedule(name), { ...place, paused, next: paused ? null : nextInstant(config, tx.now) });
  tx.log('scheduled', null, `Schedule ${name} was ${paused ? 'paused' : 'resumed'}`);
}
