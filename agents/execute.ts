/** Stage four: runs the step. Nothing that comes back counts yet. */

import { failed } from '../executors/contract.ts';
import { type Action, type Check, fits, type Lease, type Loop, type Outcome, type Produced } from '../schemas/index.ts';
import { faultIn } from './base/validation.ts';
import { executorOf } from './briefs/task.ts';
import { deliver, reconcile } from './effects.ts';
import { gather } from './loops/family.ts';
import { saveLoop } from './loops/lifecycle.ts';
import type { PlannedStep } from './plan.ts';
import { timeouts } from './policy/limits.ts';
import { collected } from './remote/handover.ts';
import { changeLoop } from './requests/reconcile-files.ts';
import { supervised } from './runtime/caller.ts';
import type { Runtime } from './runtime/runtime.ts';
import { statePaths } from './store/layout.ts';

export interface Work {
  step: PlannedStep;
  /** Null for an effect, which records itself as it goes. */
  outcome: Outcome | null;
  /** Set if there is no executor to ask for them. */
  checks?: Check[];
}

/** So that a kill, or an obstacle, during verification does not cost the attempt again. */
function recordResult(runtime: Runtime, { id }: Loop, lease: Lease, outcome: Produced): Promise<void> {
  return changeLoop(runtime, id, (tx) => {
    const loop = tx.read(statePaths.open(id));
    if (loop?.lease?.token !== lease.token) return;
    const result = { loop: id, attempt: loop.actions, outcome, finished_at: tx.at, effect: null };
    tx.put(statePaths.record(id, loop.actions, 'result'), result);
    const untrusted = loop.untrusted || outcome.untrusted === true;
    saveLoop(tx, { ...loop, untrusted, unverified: { interruptions: 0 }, remote: undefined });
  });
}

async function attempt(runtime: Runtime, { remote }: Loop, action: Action, lease: Lease): Promise<Outcome> {
  const executor = executorOf(runtime, action.executor);
  const call = { executor, subject: action, lease, timeoutMs: timeouts(runtime.config.policies, executor.name).action };
  const outcome = await (remote?.reply
    ? collected(runtime, remote.reply)
    : supervised(runtime, call, (tools) => executor.execute(action, tools)));
  const result = { loop: action.loop, attempt: action.attempt, outcome, finished_at: action.started_at, effect: null };
  const fault =
    (fits('result', result) ? null : { message: 'the result does not fit its schema.' }) ??
    (outcome.kind === 'produced' && faultIn(executor.output, outcome.output));
  return fault
    ? failed({ code: 'bad_output', message: `In what ${executor.name} handed back, ${fault.message}`, retryable: true })
    : outcome;
}

async function resultOf(runtime: Runtime, loop: Loop, action: Action, lease: Lease): Promise<Outcome> {
  const recorded = loop.unverified && runtime.store.read(statePaths.record(loop.id, loop.actions, 'result'));
  if (recorded) return recorded.outcome;
  const outcome = await attempt(runtime, loop, action, lease);
  if (outcome.kind === 'produced') await recordResult(runtime, loop, lease, outcome);
  return outcome;
}

export async function execute(runtime: Runtime, step: PlannedStep): Promise<Work> {
  runtime.progress(step.loop.id, step.loop.title);
  switch (step.kind) {
    case 'attempt':
      return { step, outcome: await resultOf(runtime, step.loop, step.action, step.lease) };
    case 'handed over':
      return { step, outcome: null };
    case 'unprepared':
      return { step, outcome: step.outcome };
    case 'close':
      return { step, ...gather(runtime.store, step.loop, runtime.executors.get(step.loop.executor)?.replans ?? false) };
    case 'deliver':
    case 'reconcile':
      await (step.kind === 'deliver' ? deliver : reconcile)(runtime, step.loop, step.lease);
      return { step, outcome: null };
  }
}
