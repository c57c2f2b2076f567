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
import { gradeOf, openLoops } from './records.ts';
import { addEarlierSpend } from './spending.ts';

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
  if (readRegular(file) === undefined) return { added: [], paused: [] };
  const kept = readCache(file);
  if (fits('kept-schedules', kept)) return kept;
  displace(store, SCHEDULES_FILE);
  return { added: [], paused: [] };
}

/** A place with no timing is given its next instant by the next cycle, or is removed if its schedule has gone. */
function rebuildSchedules(tx: Transaction, { added, paused }: KeptSchedules, loops: Loop[]): void {
  const runs = loops.filter(({ recurs }) => recurs).sort((a, b) => a.created_at.localeCompare(b.created_at));
  const lastRuns = new Map(runs.map(({ id, origin }) => [origin.name ?? '', id]));
  for (const name of new Set([...added.map((schedule) => schedule.name), ...paused, ...lastRuns.keys()])) {
    const place: SchedulePlace = {
      name,
      timing: '',
      paused: paused.includes(name),
      next: null,
      last: null,
      skipped: null,
      loop: lastRuns.get(name) ?? null,
      added: added.find((schedule) => schedule.name === name),
    };
    tx.put(statePaths.schedule(name), place);
  }
}

/** What did come is left as it is, since a home that has only lost its journal has all its files. */
export function rebuildBookkeeping(tx: Transaction, store: Store): void {
  const loops = [...store.closedLoops(), ...openLoops(store)];
  if (!tx.paths(statePrefixes.ledgers).length) rebuildLedger(tx, loops);
  if (!tx.paths(statePrefixes.schedules).length) rebuildSchedules(tx, readKeptSchedules(store), loops);
}
