/** Finds out whether a loop that waits for set-up could now go on. While the answer is the same, nothing is written. */

import type { Loop } from '../../schemas/index.ts';
import type { Chores } from '../base/chores.ts';
import { digestOf } from '../base/hashing.ts';
import { isCredentialName } from '../base/secrets.ts';
import { DAY, HOUR, MINUTE } from '../base/time.ts';
import type { Preparer } from '../briefs/actions.ts';
import { prepareAction } from '../briefs/actions.ts';
import { requeue } from '../loops/lifecycle.ts';
import { blockLoop } from '../loops/outcomes.ts';
import { isUnchanged } from '../loops/records.ts';
import { incidentKey, incidentOf } from '../policy/incidents.ts';
import { actionLimit } from '../policy/limits.ts';
import type { Activity } from '../runtime/activity.ts';
import { describeEffect } from '../runtime/effect-calls.ts';
import type { Settings } from '../runtime/settings.ts';
import { statePaths } from '../store/layout.ts';
import { withProcessLock } from '../store/process-lock.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

export interface Rechecker extends Preparer {
  chores: Chores;
  activity: Activity;
  stopping: AbortController;
}

const RECHECK_MS = 10 * MINUTE;
/** An executor's own recheck may install packages, so it gets at most this share of the machine's time. */
const RECHECK_SHARE = 1 / 20;

/** It does nothing if the loop has moved since it was looked at. */
async function changeIfUnmoved(store: Store, loop: Loop, change: (tx: Transaction) => void): Promise<void> {
  await store.transact((tx) => {
    if (isUnchanged(tx, loop)) change(tx);
  });
}

const endWait = (store: Store, loop: Loop): Promise<void> => changeIfUnmoved(store, loop, (tx) => requeue(tx, loop));

/** Asks the quick and free question: `prepare`, or for a delivery `describe`. */
async function askAgain(rechecker: Rechecker, loop: Loop): Promise<void> {
  const { store } = rechecker;
  const answer = loop.delivery ? await describeEffect(rechecker, loop) : await prepareAction(rechecker, loop);
  if (answer.kind !== 'blocked') await endWait(store, loop);
  else if (answer.message !== loop.why) await changeIfUnmoved(store, loop, (tx) => blockLoop(tx, loop, answer));
}

/** Has the executor's `recheck` try again what had failed. */
async function isStillBlocked(rechecker: Rechecker, loop: Loop): Promise<boolean> {
  const { settings, callExecutor, activity, stopping } = rechecker;
  const prepared = await prepareAction(rechecker, loop);
  if (prepared.kind !== 'prepared') return prepared.kind === 'blocked';
  const { action } = prepared;
  const executor = settings.executors.get(action.executor);
  if (!executor?.recheck) return false;
  const limit = actionLimit(settings.config.policies, executor.name, 'Checking the set-up');
  const answer = await callExecutor({ executor, subject: action, limit, stop: stopping.signal }, async (tools) => {
    const obstacle = await executor.recheck?.(action, tools);
    return obstacle ?? { kind: 'cleared' as const };
  });
  activity.end(loop.id);
  if (stopping.signal.aborted) return true;
  // Any other answer than the same obstacle is for a real attempt to record.
  return answer.kind === 'blocked' && incidentKey(incidentOf(answer)) === loop.incident;
}

/** Loops that share an incident share one recheck. */
async function askExecutors(rechecker: Rechecker, loops: Loop[]): Promise<void> {
  const { store } = rechecker;
  const { cache, clock } = store;
  const { at = 0, tookMs = 0 } = cache.read<{ at: number; tookMs: number }>('recheck');
  if (Math.abs(clock.now() - at) < tookMs / RECHECK_SHARE) return;
  const start = clock.monotonic();
  const asked = new Set<string | null>();
  for (const loop of loops) {
    if (asked.has(loop.incident)) continue;
    asked.add(loop.incident);
    if (await isStillBlocked(rechecker, loop)) continue;
    for (const other of loops.filter(({ incident }) => incident === loop.incident)) await endWait(store, other);
  }
  cache.write('recheck', { at: clock.now(), tookMs: clock.monotonic() - start });
}

/** Changes when anything that the owner could have set up does. */
function digestOfSettings({ config, envFile, env, executors, channels }: Settings): string {
  const prefixes = ['LOOP_', ...channels.map(({ name }) => `${name.toUpperCase()}_`)];
  const matters = (name: string): boolean =>
    isCredentialName(name) || prefixes.some((prefix) => name.startsWith(prefix));
  const variables = Object.entries(env).filter(([name]) => matters(name));
  return digestOf([config.digest, envFile, variables, [...executors.broken.keys()]]);
}

/** How to find out about a loop while the settings are as they were. Undefined if it is too soon. */
function routineRecheck(state: Snapshot, loop: Loop, now: number): 'ask again' | 'ask its executor' | undefined {
  const lastTry = Date.parse(loop.moved_at);
  const sinceLastTry = Math.abs(now - lastTry);
  if (sinceLastTry < RECHECK_MS || loop.waiting_for === 'budget') return undefined;
  if (loop.recheck === 'executor') return 'ask its executor';
  if (loop.recheck !== 'repeat') return 'ask again';
  // Only repeating the work would tell, so the gaps double, from an hour to a day.
  const incident = state.control().incidents.find((open) => incidentKey(open) === loop.incident);
  const blockedFor = lastTry - Date.parse(incident?.since ?? loop.moved_at);
  return sinceLastTry >= Math.min(Math.max(blockedFor, HOUR), DAY) ? 'ask again' : undefined;
}

/** Looks whenever the settings change, and every ten minutes. */
export async function recheckSetup(rechecker: Rechecker): Promise<void> {
  const { store, settings, chores } = rechecker;
  const now = store.clock.now();
  const isRecent = (time: number): boolean => Math.abs(now - time) < RECHECK_MS;
  const waiting = [...store.summaries()].filter((loop) => loop.waiting === 'setup' || loop.waiting === 'budget');
  const digest = digestOfSettings(settings);
  const last = store.cache.read<{ digest: string; at: number }>('setup');
  const haveSettingsChanged = last.digest !== digest;
  if (!haveSettingsChanged && (!waiting.length || isRecent(last.at ?? 0))) return;

  const forExecutors: Loop[] = [];
  for (const { id } of waiting) {
    const loop = store.read(statePaths.open(id));
    if (!loop) continue;
    const recheck = haveSettingsChanged ? 'ask again' : routineRecheck(store, loop, now);
    if (recheck === 'ask again') await askAgain(rechecker, loop);
    if (recheck === 'ask its executor') forExecutors.push(loop);
  }
  if (forExecutors.length && !store.control().paused) {
    const recheck = (): Promise<void> => askExecutors(rechecker, forExecutors);
    chores.start('rechecking set-up', 0, () => withProcessLock(store.work, 'recheck', 0, recheck));
  }
  // A loop that moved recently was passed over, so the next look comes ten minutes after the earliest such move.
  const recentMoves = waiting.map(({ moved }) => moved).filter(isRecent);
  const at = recentMoves.reduce((earliest, moved) => Math.min(earliest, moved), now);
  store.cache.write('setup', { digest, at });
}
