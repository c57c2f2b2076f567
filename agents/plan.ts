/** Stage three: ranks the ready loops, and claims the best step that there is room for. */

import type { Action, Blocked, Failed, Lease, Loop, StepKind } from '../schemas/index.ts';
import { newLease } from './base/leases.ts';
import { instant } from './base/time.ts';
import { actionToRecord, prepare, workspaceOf } from './briefs/task.ts';
import { moveLoop } from './loops/lifecycle.ts';
import { timeouts } from './policy/limits.ts';
import { hasRoom, type Ranked, rank, runningAmong } from './policy/ranking.ts';
import { type Summary, summarize } from './policy/summary.ts';
import { goesToWorker, handOver } from './remote/handover.ts';
import { changeLoop } from './requests/reconcile-files.ts';
import { unpreparedOutcome } from './runtime/faults.ts';
import type { Runtime } from './runtime/runtime.ts';
import { createArtifacts } from './store/artifacts.ts';
import { statePaths } from './store/layout.ts';
import type { Transaction } from './store/transaction.ts';

/** Which steps a cycle may take. */
export type Scope = (loop: Summary, step: StepKind) => boolean;

export type PlannedStep =
  | { kind: 'attempt' | 'close'; loop: Loop; lease: Lease; action: Action }
  | { kind: 'deliver' | 'reconcile'; loop: Loop; lease: Lease }
  | { kind: 'handed over'; loop: Loop }
  /** An attempt that could not even be prepared. */
  | { kind: 'unprepared'; loop: Loop; outcome: Failed | Blocked };

const DOING = { deliver: 'Delivering.', reconcile: 'Finding out whether its effect happened.' };

function choose({ store, config, options }: Runtime, scope: Scope): Ranked | undefined {
  const { paused } = store.refresh().control();
  const running = runningAmong(store.summaries());
  let holdAttempts = false;
  return rank(store.summaries(), config.loops.ranking, Date.now(), options.rank).find(({ loop, step }) => {
    if ((paused && step !== 'reconcile') || !scope(loop, step) || (holdAttempts && step === 'attempt')) return false;
    if (hasRoom(loop, running, config.policies.concurrency)) return true;
    // Otherwise a loop that must run alone would never find the others finished.
    holdAttempts ||= step === 'attempt';
    return false;
  });
}

function closingAction({ id, actions, executor, text, input, agent, untrusted }: Loop): Action {
  return {
    loop: id,
    attempt: actions + 1,
    executor,
    text,
    input,
    agent,
    untrusted,
    started_at: instant(Date.now()),
    workspace: null,
    brief: 'Close a parent.',
    checks: ['Every step is done.'],
    plan: {},
  };
}

/** The action whose result is there and has only to be verified, if there is one. */
function finishedAction(runtime: Runtime, loop: Loop): Action | undefined {
  if (!loop.unverified && !loop.remote?.reply) return undefined;
  const action = runtime.store.read(statePaths.record(loop.id, loop.actions, 'action'));
  // The record has the workspace's settings without their secrets.
  return action?.workspace
    ? { ...action, workspace: workspaceOf(runtime, { workspace: action.workspace.path }) }
    : action;
}

/** Null if the loop has changed, or the room has gone, since it was chosen. */
async function claim(runtime: Runtime, loop: Loop, step: StepKind): Promise<PlannedStep | null> {
  const { policies } = runtime.config;
  const { action: actionMs, check: checkMs } = timeouts(policies, loop.executor);
  const ifStillFree = (take: (tx: Transaction, lease: Lease) => PlannedStep): Promise<PlannedStep | null> =>
    changeLoop(runtime, loop.id, (tx) => {
      const unchanged =
        tx.read(statePaths.open(loop.id))?.rev === loop.rev && (step === 'reconcile' || !tx.control().paused);
      const room = hasRoom(summarize(loop), runningAmong(runtime.store.summaries()), policies.concurrency);
      return unchanged && room ? take(tx, newLease(actionMs + checkMs)) : null;
    });
  if (step === 'deliver' || step === 'reconcile') {
    return ifStillFree((tx, lease) => ({
      kind: step,
      lease,
      loop: moveLoop(tx, loop, { type: 'claim', lease, why: DOING[step] }),
    }));
  }
  const finished = finishedAction(runtime, loop);
  if (finished) {
    const why = loop.unverified ? 'Verifying its recorded result.' : 'Verifying what its worker sent.';
    return ifStillFree((tx, lease) => ({
      kind: 'attempt',
      lease,
      action: finished,
      loop: moveLoop(tx, loop, { type: 'claim', lease, why }),
    }));
  }
  const prepared =
    step === 'close' ? { kind: 'prepared' as const, action: closingAction(loop) } : await prepare(runtime, loop);
  if (prepared.kind !== 'prepared') return { kind: 'unprepared', loop, outcome: prepared };
  const { action } = prepared;
  const recorded = actionToRecord(runtime, action);
  if (step === 'attempt' && goesToWorker(runtime, action.executor)) {
    const prompt = await createArtifacts(runtime.store.folder, runtime.secrets.redact).save('brief.md', action.brief);
    return ifStillFree((tx) => ({ kind: 'handed over', loop: handOver(runtime, tx, loop, recorded, prompt) }));
  }
  return ifStillFree((tx, lease) => {
    const attempts = loop.attempts + Number(step === 'attempt');
    const why = step === 'attempt' ? `Attempt ${attempts}, by ${action.executor}.` : 'Its steps have ended.';
    tx.put(statePaths.record(loop.id, action.attempt, 'action'), recorded);
    const claimed = {
      ...loop,
      attempts,
      actions: action.attempt,
      untrusted: action.untrusted,
      local: action.local ?? loop.local,
      worker: undefined,
    };
    return { kind: step, lease, action, loop: moveLoop(tx, claimed, { type: 'claim', lease, why }) };
  });
}

export async function plan(runtime: Runtime, scope: Scope): Promise<PlannedStep | null> {
  for (let chosen = choose(runtime, scope); chosen; chosen = choose(runtime, scope)) {
    const loop = runtime.store.loop(chosen.loop.id) as Loop;
    const step = await claim(runtime, loop, chosen.step).catch((error): PlannedStep => {
      // An effect that may have begun cannot be made to wait.
      if (loop.delivery?.intent) throw error;
      return { kind: 'unprepared', loop, outcome: unpreparedOutcome(runtime, error) };
    });
    if (step) return step;
  }
  return null;
}
