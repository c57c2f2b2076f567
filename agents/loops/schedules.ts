/** The home's schedules: those in config/loops.yaml, and those that were added in words and are kept in the state. */

import type { AddedSchedule, ScheduleConfig, SchedulePlace } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { isPresent } from '../base/lists.ts';
import { instant, localTime } from '../base/time.ts';
import { describeRecurrence } from '../base/when/describe.ts';
import type { ConfigFiles } from '../config/references.ts';
import { requireConfigured } from '../config/references.ts';
import { currentPlace, nextInstant } from '../policy/schedules.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { closeIncident } from './notices.ts';

export interface Schedule extends AddedSchedule {
  /** It is in the owner's file, which the home does not rewrite. Its title is its name. */
  isConfigured?: boolean;
}

const MOST_ADDED = 200;

export function listAllSchedules(state: Snapshot, { loops }: ConfigFiles): Schedule[] {
  const configured = Object.entries(loops.schedules).map(([name, config]) => ({
    name,
    title: name,
    config,
    isConfigured: true,
  }));
  const added = state.all(statePrefixes.schedules).map((place) => place.added);
  return [...configured, ...added.filter(isPresent)];
}

/** `typed` is a schedule's name, or the start of only one added schedule's. */
export function requireSchedule(state: Snapshot, config: ConfigFiles, typed: string): Schedule {
  const all = listAllSchedules(state, config);
  const [begun, another] = all.filter(({ name, isConfigured }) => !isConfigured && name.startsWith(typed));
  const byName = Object.fromEntries(all.map((schedule) => [schedule.name, schedule]));
  const isShortened = begun && !another && !Object.hasOwn(byName, typed);
  return isShortened ? begun : requireConfigured('schedule', typed, byName);
}

export const placeOfSchedule = (state: Snapshot, name: string, config: ScheduleConfig, now: number): SchedulePlace =>
  currentPlace(state.read(statePaths.schedule(name)), name, config, now);

/** Adds the schedule, or replaces the one of its name. A new watch first runs at once, to have something to compare. */
export function saveSchedule(tx: Transaction, { name, title, config, untrusted }: AddedSchedule): SchedulePlace {
  const isNew = !tx.read(statePaths.schedule(name));
  if (isNew && tx.paths(statePrefixes.schedules).length >= MOST_ADDED)
    throw usageError('bad_request', `There are ${MOST_ADDED} schedules, which is the limit.`, 'Stop one first.');
  const current = placeOfSchedule(tx, name, config, tx.now);
  const next = isNew && config.on_change ? tx.at : current.next;
  const place = { ...current, next, added: { name, title, config, untrusted } };
  tx.put(statePaths.schedule(name), place);
  tx.log('scheduled', null, `Schedule ${name} runs ${describeRecurrence(config, tx)}: ${title}`);
  return place;
}

/** Removes its place, and so all of a schedule that was added in words. */
export function removePlace(tx: Transaction, name: string): void {
  tx.remove(statePaths.schedule(name));
  tx.log('unscheduled', null, `Schedule ${name} was removed`);
  closeIncident(tx, 'schedule', name);
}

export function removeSchedule(tx: Transaction, { name, isConfigured }: Schedule): void {
  if (isConfigured) {
    const hint = `Delete it from that file, or run \`loop schedule pause ${name}\`.`;
    throw new LoopError('configured_schedule', `${name} is set in config/loops.yaml.`, hint);
  }
  removePlace(tx, name);
}

/** Instants that pass while a schedule is paused are not made up for. */
export function setSchedulePaused(tx: Transaction, { name, config }: Schedule, paused: boolean): void {
  const place = placeOfSchedule(tx, name, config, tx.now);
  if (place.paused === paused) return;
  const next = paused ? null : nextInstant(config, tx.now);
  tx.put(statePaths.schedule(name), { ...place, paused, next, put_off_until: undefined });
  tx.log('scheduled', null, `Schedule ${name} was ${paused ? 'paused' : 'resumed'}`);
}

/** Its next run is the first after `until`. A schedule that was paused is resumed by this. */
export function skipScheduleUntil(tx: Transaction, { name, config }: Schedule, until: number): void {
  const place = placeOfSchedule(tx, name, config, tx.now);
  const next = nextInstant(config, until);
  const put_off_until = until > tx.now ? instant(until) : undefined;
  tx.put(statePaths.schedule(name), { ...place, paused: false, next, put_off_until });
  tx.log('scheduled', null, `Schedule ${name} next runs at ${next ? localTime(next, tx.zone) : 'no time'}`);
}
