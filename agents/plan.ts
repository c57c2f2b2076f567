/** Stage three: ranks the ready loops, and claims the best step that there is room for. */

import type { Action, Blocked, Failed, Lease, Loop, StepKind } from '../schemas/index.ts';
import { move } from './loops/lifecycle.ts';
import { prepare } from './loops/task.ts';
import { timeouts } from './policy/limits.ts';
import { hasRoom, type Ranked, rank, runningAmong } from './policy/ranking.ts';
import { newLease } from './processes.ts';
import { goesToWorker, handOver } from './remote/handover.ts';
import type { Runtime } from './runtime.ts';
import { changeLoop } from './sources/files.ts';
import { createArtifacts } from './store/artifacts.ts';
import { places } from './store/layout.ts';
import { type Summary, summarize } from './store/summary.ts';
import type { Transaction } from './store/transaction.ts';
import { instant } from './time.ts';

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

async function actionFor(runtime: Runtime, loop: Loop, step: 'attempt' | 'close'): Promise<Action | Failed | Blocked> {
  const { id, actions, executor, text, input, agent, untrusted } = loop;
  const base = {
    loop: id,
    attempt: actions + 1,
    executor,
    text,
    input,
    agent,
    untrusted,
    started_at: instant(Date.now()),
  };
  if (step === 'close')
    return { ...base, workspace: null, brief: 'Close a parent.', checks: ['Every step is done.'], plan: {} };
  const prepared = await prepare(runtime, loop);
  if (prepared.kind !== 'prepared') return prepared;
  const { task, brief, checks, plan } = prepared;
  return {
    ...base,
    executor: task.executor,
    text: task.text,
    input: task.input,
    workspace: task.workspace,
    untrusted: task.untrusted,
    local: task.local,
    brief,
    checks,
    plan,
  };
}

/** Null if the loop has changed, or the room has gone, since it was chosen. */
async function claim(runtime: Runtime, loop: Loop, step: StepKind): Promise<PlannedStep | null> {
  const { policies } = runtime.config;
  const { action: actionMs, check: checkMs } = timeouts(policies, loop.executor);
  const ifStillFree = (take: (tx: Transaction, lease: Lease) => PlannedStep): Promise<PlannedStep | null> =>
    changeLoop(runtime, loop.id, (tx) => {
      const unchanged =
        tx.read(places.open(loop.id))?.rev === loop.rev && (step === 'reconcile' || !tx.control().paused);
      const room = hasRoom(summarize(loop), runningAmong(runtime.store.summaries()), policies.concurrency);
      return unchanged && room ? take(tx, newLease(actionMs + checkMs)) : null;
    });
  if (step === 'deliver' || step === 'reconcile') {
    return ifStillFree((tx, lease) => ({
      kind: step,
      lease,
      loop: move(tx, loop, { type: 'claim', lease, why: DOING[step] }),
    }));
  }
  const finished = loop.remote?.reply && runtime.store.read(places.record(loop.id, loop.actions, 'action'));
  if (finished) {
    const why = 'Verifying what its worker sent.';
    return ifStillFree((tx, lease) => ({
      kind: 'attempt',
      lease,
      action: finished,
      loop: move(tx, loop, { type: 'claim', lease, why }),
    }));
  }
  const action = await actionFor(runtime, loop, step);
  if ('kind' in action) return { kind: 'unprepared', loop, outcome: action };
  if (step === 'attempt' && goesToWorker(runtime, action.executor)) {
    const prompt = await createArtifacts(runtime.store.folder, runtime.secrets.redact).save('brief.md', action.brief);
    return ifStillFree((tx) => ({ kind: 'handed over', loop: handOver(runtime, tx, loop, action, prompt) }));
  }
  return ifStillFree((tx, lease) => {
    const attempts = loop.attempts + Number(step === 'attempt');
    const why = step === 'attempt' ? `Attempt ${attempts}, by ${action.executor}.` : 'Its steps have ended.';
    tx.put(places.record(loop.id, action.attempt, 'action'), action);
    const claimed = {
      ...loop,
      attempts,
      actions: action.attempt,
      untrusted: action.untrusted,
      local: action.local ?? loop.local,
      worker: undefined,
    };
    return { kind: step, lease, action, loop: move(tx, claimed, { type: 'claim', lease, why }) };
  });
}

export async function plan(runtime: Runtime, scope: Scope): Promise<PlannedStep | null> {
  for (let chosen = choose(runtime, scope); chosen; chosen = choose(runtime, scope)) {
    const step = await claim(runtime, runtime.store.loop(chosen.loop.id) as Loop, chosen.step);
    if (step) return step;
  }
  return null;
}
