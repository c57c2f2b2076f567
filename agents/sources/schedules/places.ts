/** Each schedule's place in state/sources/: when it is next due, and what came of it last. */

import type { Loop, SchedulePlace } from '../../../schemas/index.ts';
import type { Schedule } from '../../loops/schedules.ts';
import { placeOfSchedule, removePlace } from '../../loops/schedules.ts';
import { isClosed } from '../../policy/transitions.ts';
import { statePaths, statePrefixes } from '../../store/layout.ts';
import type { Snapshot } from '../../store/reader.ts';
import type { Transaction } from '../../store/transaction.ts';

/** The schedule's last loop, if it has not closed. */
export function openLoopOf(state: Snapshot, { loop }: SchedulePlace): Loop | undefined {
  const last = loop ? state.loop(loop) : undefined;
  return last && !isClosed(last.status) ? last : undefined;
}

/** Brings the places into line with the configuration. Returns the schedules that are due. */
export function updatePlaces(tx: Transaction, schedules: Schedule[]): Schedule[] {
  const names = new Set(schedules.map(({ name }) => name));
  for (const { name } of tx.all(statePrefixes.schedules)) {
    if (!names.has(name)) removePlace(tx, name);
  }
  const due: Schedule[] = [];
  for (const schedule of schedules) {
    const { name, config } = schedule;
    const place = placeOfSchedule(tx, name, config, tx.now);
    if (place.timing !== tx.read(statePaths.schedule(name))?.timing) {
      tx.put(statePaths.schedule(name), place);
      tx.log('scheduled', null, `Schedule ${name} runs ${config.every ? '' : 'at '}${place.timing}`);
    }
    if (place.next !== null && place.next <= tx.at) due.push(schedule);
  }
  return due;
}
