/** Turns each schedule's instants into events. An instant makes at most one loop. */

import type { ScheduleConfig, SchedulePlace } from '../../../schemas/index.ts';
import { LoopError } from '../../base/errors.ts';
import { absolutePath } from '../../base/paths.ts';
import { instant, localTime, SECOND } from '../../base/time.ts';
import { closeIncident, notify, openIncident } from '../../loops/notices.ts';
import { listAllSchedules, placeOfSchedule, requireSchedule } from '../../loops/schedules.ts';
import { nextInstant, reasonToSkip } from '../../policy/schedules.ts';
import { latestInstant } from '../../policy/timing.ts';
import { checkRequest } from '../../requests/checking.ts';
import type { LoopFinder } from '../../requests/lookup.ts';
import { mergeRequests, openRequestFile, requestIn } from '../../requests/request-files.ts';
import { statePaths } from '../../store/layout.ts';
import type { Store } from '../../store/store.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Intake, Observation, SlowSource, SourceEvent } from '../events.ts';
import { NO_REQUESTS } from '../events.ts';
import type { Gate } from './gate.ts';
import { askGate } from './gate.ts';
import { openLoopOf, updatePlaces } from './places.ts';

/** An instant that has come. If several have passed since the last cycle, `due` is the latest. */
interface Firing {
  config: ScheduleConfig;
  place: SchedulePlace;
  due: number;
}

/** Asks for the schedule's loop for the instant `at`. It throws a usage error if the schedule's request is not valid. */
function requestLoop(
  finder: LoopFinder,
  tx: Transaction,
  place: SchedulePlace,
  config: ScheduleConfig,
  at: string,
): Intake {
  const { name } = place;
  const fromFile = config.file ? requestIn(openRequestFile(absolutePath(config.file, finder.settings.home))) : {};
  const request = { ...mergeRequests(fromFile, config.loop), key: undefined };
  const origin = { source: 'schedule', name } as const;
  const event = checkRequest(finder, request, { origin, seed: `schedule:${name}:${at}`, isTimeRead: true });
  const last = place.loop ? tx.loop(place.loop) : undefined;
  const last_success = last?.status === 'done' ? last.id : (last?.recurs?.last_success ?? null);
  const failures = last?.status === 'failed' ? (place.failures ?? 0) + 1 : undefined;
  tx.put(statePaths.schedule(name), { ...place, last: at, skipped: null, loop: event.id, failures });
  const recurs = { last_success, watch: config.on_change };
  return { requests: [{ event, knownAt: at, recurs, untrusted: place.added?.untrusted }] };
}

function recordSkip(tx: Transaction, place: SchedulePlace, due: number, reason: string): Intake {
  const { name } = place;
  tx.put(statePaths.schedule(name), { ...place, skipped: reason });
  tx.log('skipped', null, `Schedule ${name} at ${localTime(due, tx.zone)}: ${reason}`);
  const open = openLoopOf(tx, place);
  // A watch's run that is between two tries will say how it ended.
  if (open && !(open.recurs?.watch && open.waiting_for === 'retry') && reason !== place.skipped)
    notify(tx, {
      kind: 'alert',
      loop: open.id,
      text: `Schedule ${place.added?.title ?? name} was ${reason}.\n${open.why} ${open.hint ?? ''}`,
    });
  return NO_REQUESTS;
}

function recordBreakage(tx: Transaction, place: SchedulePlace, due: number, cause: string): Intake {
  const message = `Schedule ${place.name} cannot run: ${cause}`;
  const hint = place.added ? 'Stop it, and make it again.' : 'Correct it in config/loops.yaml.';
  openIncident(tx, { code: 'schedule', subject: place.name, message, hint });
  return recordSkip(tx, place, due, `skipped: ${cause}`);
}

function acceptFiring(finder: LoopFinder, tx: Transaction, { config, place: before, due }: Firing, gate: Gate): Intake {
  const { name } = before;
  const at = instant(due);
  const place = { ...before, next: nextInstant(config, due), last: at };
  if (before.next && before.next < at)
    tx.log(
      'missed',
      null,
      `Schedule ${name} missed its instants from ${localTime(before.next, tx.zone)} until ${localTime(due, tx.zone)}`,
    );
  if (gate.kind === 'broken') return recordBreakage(tx, place, due, gate.reason);

  const byGate = gate.kind === 'shut' ? 'skipped by its gate' : undefined;
  const skipped = reasonToSkip(place, config, { due, now: tx.now, open: openLoopOf(tx, place) }) ?? byGate;
  try {
    const intake = skipped ? recordSkip(tx, place, due, skipped) : requestLoop(finder, tx, place, config, at);
    closeIncident(tx, 'schedule', name);
    return intake;
  } catch (error) {
    const isBadRequest = error instanceof LoopError && error.exitCode === 2;
    if (!isBadRequest) throw error;
    return recordBreakage(tx, place, due, finder.settings.secrets.redact(error.message));
  }
}

function findFiring(store: Store, name: string, config: ScheduleConfig): Firing | undefined {
  const now = store.clock.now();
  const place = placeOfSchedule(store.refresh(), name, config, now);
  if (!place.next || Date.parse(place.next) > now) return undefined;
  return { config, place, due: latestInstant(config, Date.parse(place.next), now) };
}

function eventOfFiring(finder: LoopFinder, firing: Firing, gate: Gate): SourceEvent {
  return {
    accept(tx) {
      const place = placeOfSchedule(tx, firing.place.name, firing.config, tx.now);
      const wasTakenMeanwhile = place.next !== firing.place.next;
      return wasTakenMeanwhile ? NO_REQUESTS : acceptFiring(finder, tx, { ...firing, place }, gate);
    },
  };
}

function gatedSource(finder: LoopFinder, name: string, config: ScheduleConfig, command: string): SlowSource {
  const { store, settings } = finder;
  return {
    name: `schedule ${name}`,
    lock: `gate-${name}`,
    restMs: SECOND,
    async *events() {
      const firing = findFiring(store, name, config);
      if (!firing) return;
      const { place, due } = firing;
      const isSkippedAnyway = reasonToSkip(place, config, {
        due,
        now: store.clock.now(),
        open: openLoopOf(store, place),
      });
      const gate: Gate = isSkippedAnyway ? { kind: 'open' } : await askGate(settings, command, config.loop.workspace);
      yield eventOfFiring(finder, firing, gate);
    },
  };
}

/** The schedules that are due. One with a gate is a slow source, since its command must run first. */
export async function observeSchedules(finder: LoopFinder): Promise<{ ready: Observation[]; gated: SlowSource[] }> {
  const { store, settings } = finder;
  const due = await store.transact((tx) => updatePlaces(tx, listAllSchedules(tx, settings.config)));
  const ready: Observation[] = [];
  const gated: SlowSource[] = [];
  for (const { name, config } of due) {
    if (config.gate) {
      gated.push(gatedSource(finder, name, config, config.gate));
      continue;
    }
    const firing = findFiring(store, name, config);
    if (firing) ready.push({ source: `schedule ${name}`, events: [eventOfFiring(finder, firing, { kind: 'open' })] });
  }
  return { ready, gated };
}

/** Asks for the schedule's loop now, whatever its timing and its gate say. */
export function requestScheduleNow(finder: LoopFinder, tx: Transaction, typed: string): Intake {
  const { name, config } = requireSchedule(tx, finder.settings.config, typed);
  const place = placeOfSchedule(tx, name, config, tx.now);
  const open = openLoopOf(tx, place);
  if (!open) return requestLoop(finder, tx, place, config, tx.at);
  const message = `The last loop of ${name}, ${open.id}, is still open.`;
  throw new LoopError('still_open', message, `\`loop show ${open.id}\` says why.`);
}
