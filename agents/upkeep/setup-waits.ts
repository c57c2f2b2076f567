/** Finds out whether a loop that waits for set-up could now go on. While the answer is the same, nothing is written. */
import { join } from 'node:path';
import type { Blocked, Loop } from '../../schemas/index.ts';
import { readCache, writeCache } from '../base/disk.ts';
import { digestOf } from '../base/hashing.ts';
import { DAY, HOUR, MINUTE, uptime } from '../base/time.ts';
import { prepare } from '../briefs/task.ts';
import { describeAgain } from '../effects.ts';
import { requeue } from '../loops/lifecycle.ts';
import { incidentKey } from '../loops/notices.ts';
import { blockLoop } from '../loops/outcomes.ts';
import { timeouts } from '../policy/limits.ts';
import { supervised } from '../runtime/caller.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';
import { withProcessLock } from '../store/process-lock.ts';
import type { Store } from '../store/store.ts';

const RECHECK_MS = 10 * MINUTE;
/** An executor's own recheck may install packages, so it gets at most this share of the machine's time. */
const RECHECK_SHARE = 1 / 20;

/** Each of these does nothing if the loop has moved since it was looked at. */
function endWait(store: Store, loop: Loop): Promise<void> {
  return store.transact((tx) => {
    if (tx.read(statePaths.open(loop.id))?.rev === loop.rev) requeue(tx, loop);
  });
}

function changeWait(store: Store, loop: Loop, blocked: Blocked): Promise<void> {
  return store.transact((tx) => {
    if (tx.read(statePaths.open(loop.id))?.rev === loop.rev) blockLoop(tx, loop, blocked);
  });
}

/** Where only repeating the work would tell, the gaps double, from an hour to a day. */
function isTimeToRepeat(store: Store, loop: Loop): boolean {
  const lastTry = Date.parse(loop.moved_at);
  const incident = store.control().incidents.find((open) => incidentKey(open) === loop.incident);
  const blockedFor = lastTry - Date.parse(incident?.since ?? loop.moved_at);
  return Math.abs(Date.now() - lastTry) >= Math.min(Math.max(blockedFor, HOUR), DAY);
}

async function isStillBlocked(runtime: Runtime, loop: Loop): Promise<boolean> {
  const prepared = await prepare(runtime, loop);
  if (prepared.kind !== 'prepared') return prepared.kind === 'blocked';
  const { action } = prepared;
  const executor = runtime.executors.get(action.executor);
  if (!executor?.recheck) return false;
  const timeoutMs = timeouts(runtime.config.policies, executor.name).action;
  const answer = await supervised(
    runtime,
    { executor, subject: action, timeoutMs, stop: runtime.stopping.signal },
    async (tools) => (await executor.recheck?.(action, tools)) ?? { kind: 'cured' as const },
  );
  runtime.doing.delete(loop.id);
  // Any other answer than the same obstacle is for a real attempt to record.
  return runtime.stopping.signal.aborted || (answer.kind === 'blocked' && isSameObstacle(answer, loop));
}

const isSameObstacle = ({ waiting_for, message, subject = message }: Blocked, loop: Loop): boolean =>
  incidentKey({ code: waiting_for, subject }) === loop.incident;

/** Runs beside the cycles. Loops that share an incident share one recheck. */
async function askExecutors(runtime: Runtime, loops: Loop[]): Promise<void> {
  const { store } = runtime;
  const file = join(store.work, 'recheck.json');
  const last = readCache<{ at: number; tookMs: number }>(file);
  if (Math.abs(Date.now() - (last.at ?? 0)) < (last.tookMs ?? 0) / RECHECK_SHARE) return;
  const start = uptime();
  for (const incident of new Set(loops.map((loop) => loop.incident))) {
    const sharing = loops.filter((loop) => loop.incident === incident);
    if (await isStillBlocked(runtime, sharing[0] as Loop)) continue;
    for (const loop of sharing) await endWait(store, loop);
  }
  writeCache(file, { at: Date.now(), tookMs: uptime() - start });
}

async function askAgain(runtime: Runtime, loop: Loop): Promise<void> {
  const answer = await (loop.delivery ? describeAgain : prepare)(runtime, loop);
  if (answer.kind !== 'blocked') await endWait(runtime.store, loop);
  else if (answer.message !== loop.why) await changeWait(runtime.store, loop, answer);
}

/** Looks whenever the configuration changes, and every ten minutes. */
export async function recheckSetup(runtime: Runtime): Promise<void> {
  const { store, config, env } = runtime;
  const waiting = [...store.summaries()].filter((loop) => loop.waiting === 'setup' || loop.waiting === 'budget');
  const file = join(store.work, 'setup.json');
  const digest = digestOf([
    config.digest,
    runtime.envFile,
    Object.entries(env).filter(([name]) => /^(TELEGRAM|LOOP)_|_(KEY|TOKEN)$/.test(name)),
    [...runtime.brokenExecutors.keys()],
  ]);
  const last = readCache<{ digest: string; at: number }>(file);
  const hasChanged = last.digest !== digest;
  const isRecent = (time: number): boolean => Math.abs(Date.now() - time) < RECHECK_MS;
  if (!hasChanged && (!waiting.length || isRecent(last.at ?? 0))) return;

  const forExecutors: Loop[] = [];
  for (const { id, moved } of waiting) {
    const loop = store.read(statePaths.open(id));
    if (!loop) continue;
    if (hasChanged) await askAgain(runtime, loop);
    else if (isRecent(moved) || loop.waiting_for === 'budget') continue;
    else if (loop.recheck === 'executor') forExecutors.push(loop);
    else if (loop.recheck !== 'repeat' || isTimeToRepeat(store, loop)) await askAgain(runtime, loop);
  }
  if (forExecutors.length && !store.control().paused) {
    runtime.chores.start('rechecking set-up', 0, () =>
      withProcessLock(store.work, 'recheck', 0, () => askExecutors(runtime, forExecutors)),
    );
  }
  const recentMoves = waiting.map(({ moved }) => moved).filter(isRecent);
  writeCache(file, { digest, at: recentMoves.reduce((earliest, moved) => Math.min(earliest, moved), Date.now()) });
}
