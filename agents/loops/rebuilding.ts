/** Works out again, from the files that git has, the bookkeeping that a clone of state/ comes without. */

import { join } from 'node:path';
import type { KeptSchedules, Loop, SchedulePlace } from '../../schemas/index.ts';
import { fits } from '../../schemas/index.ts';
import { readCache, readRegular } from '../base/disk.ts';
import { isClosed } from '../policy/transitions.ts';
import { SCHEDULES_FILE, statePaths, statePrefixes } from '../store/layout.ts';
import { displace } from '../store/rejected.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { adjustCount, countGrade } from './ledger.ts';
import { saveLoop } from './lifecycle.ts';
import { gradeOf, openLoops } from './records.ts';
import { addEarlierSpend } from './spending.ts';

const NO_SCHEDULES: KeptSchedules = { added: [], paused: [], put_off_until: {} };

function rebuildLedger(tx: Transaction, loops: Loop[]): void {
  for (const loop of loops) {
    const { status, created_at, moved_at, parent, spent_usd } = loop;
    adjustCount(tx, 'created', 1, created_at);
    if (isClosed(status)) adjustCount(tx, status, 1, moved_at);
    const grade = status === 'done' && gradeOf(tx, loop);
    if (grade) countGrade(tx, grade, moved_at);
    // A parent's spend includes its children's.
    if (!parent && spent_usd) addEarlierSpend(tx, spent_usd, moved_at);
  }
}

/** A file that does not fit is displaced, so that the next cycle keeps it in rejected/ and tells the owner. */
function readKeptSchedules(store: Store): KeptSchedules {
  const file = join(store.folder, SCHEDULES_FILE);
  if (readRegular(file) === undefined) return NO_SCHEDULES;
  const kept = readCache(file);
  if (fits('kept-schedules', kept)) return kept;
  displace(store, SCHEDULES_FILE);
  return NO_SCHEDULES;
}

/**
 * Returns each schedule's latest run. If the success that it is to be compared with found nothing new, and so did not come
 * with the clone, the latest success that did takes its place.
 */
function relinkLastRuns(tx: Transaction, runs: Loop[]): Map<string, Loop> {
  const latestAmong = (some: Loop[]): Map<string, Loop> => new Map(some.map((run) => [run.origin.name ?? '', run]));
  const lastRuns = latestAmong(runs);
  const lastSuccesses = latestAmong(runs.filter(({ status }) => status === 'done'));
  for (const [name, run] of lastRuns) {
    if (run.status === 'done' || !run.recurs?.last_success || tx.loop(run.recurs.last_success)) continue;
    saveLoop(tx, { ...run, recurs: { ...run.recurs, last_success: lastSuccesses.get(name)?.id ?? null } });
  }
  return lastRuns;
}

/** How many of the schedule's runs failed in a row before its latest. Undefined for none. */
function countFailures(runs: Loop[], name: string): number | undefined {
  const earlier = runs.filter(({ origin }) => origin.name === name).slice(0, -1);
  const lastUnfailed = earlier.findLastIndex(({ status }) => status !== 'failed');
  const failures = earlier.slice(lastUnfailed + 1);
  return failures.length || undefined;
}

/** A place with no timing is given its next instant by the next cycle, or is removed if its schedule has gone. */
function rebuildSchedules(tx: Transaction, { added, paused, put_off_until }: KeptSchedules, loops: Loop[]): void {
  const runs = loops.filter(({ recurs }) => recurs).sort((a, b) => a.created_at.localeCompare(b.created_at));
  const lastRuns = relinkLastRuns(tx, runs);
  const putOff = new Map(Object.entries(put_off_until));
  const names = new Set([...added.map(({ name }) => name), ...paused, ...putOff.keys(), ...lastRuns.keys()]);
  for (const name of names) {
    const lastRun = lastRuns.get(name);
    const place: SchedulePlace = {
      name,
      timing: '',
      paused: paused.includes(name),
      next: null,
      last: lastRun?.created_at ?? null,
      skipped: null,
      loop: lastRun?.id ?? null,
      failures: countFailures(runs, name),
      put_off_until: putOff.get(name),
      added: added.find((schedule) => schedule.name === name),
    };
    tx.put(statePaths.schedule(name), place);
  }
}

/** What did come is left as it is, since a home that has only lost its journal has all its files. */
export function rebuildBookkeeping(tx: Transaction, store: Store): void {
  const hasLedger = tx.paths(statePrefixes.ledgers).length > 0;
  const hasSchedules = tx.paths(statePrefixes.schedules).length > 0;
  if (hasLedger && hasSchedules) return;
  const loops = [...store.closedLoops(), ...openLoops(store)];
  if (!hasLedger) rebuildLedger(tx, loops);
  if (!hasSchedules) rebuildSchedules(tx, readKeptSchedules(store), loops);
}
