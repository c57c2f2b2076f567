/** Stage three: ranks the ready loops, and claims the best step that there is room for. */

import type { Action, Artifact, Blocked, Failed, Lease, Loop } from '../schemas/index.ts';
import { newLease } from './base/leases.ts';
import { actionToRecord, closingAction, prepareAction, reloadAction, withoutCopiedSettings } from './briefs/actions.ts';
import { moveLoop, recordAction } from './loops/lifecycle.ts';
import { isUnchanged, requireLoop } from './loops/records.ts';
import { takes } from './policy/demands.ts';
import { actionLimit, attemptLimit, checkLimit, longestVerification } from './policy/limits.ts';
import { phaseOf } from './policy/phase.ts';
import type { Ranked, Scope } from './policy/ranking.ts';
import { chooseStep, hasRoom, rankLoops, runningAmong } from './policy/ranking.ts';
import { summarize } from './policy/summary.ts';
import type { Handover } from './remote/handover.ts';
import { handOver } from './remote/handover.ts';
import { changeLoop } from './requests/change-loop.ts';
import type { Runtime } from './runtime/runtime.ts';
import { createArtifacts } from './store/artifacts.ts';
import type { Transaction } from './store/transaction.ts';

/** A loop that this process holds the lease of. */
export interface Claim {
  loop: Loop;
  lease: Lease;
}

/** A step that ends in a result for its action. */
export type ActionStep = Claim & { action: Action } & (
    | /** Has the executor do the work. */ { kind: 'attempt' }
    /** Takes the outcome that a worker sent. */
    | { kind: 'collect'; reply: Artifact }
    /** Verifies a result that an earlier cycle recorded. */
    | { kind: 'verify' }
    /** Sums up a parent's children. */
    | { kind: 'close' }
  );

/** A step on a verified result's effect: performing it, or finding out whether it happened. */
type EffectStep = Claim & ({ kind: 'deliver' } | { kind: 'reconcile' });

/** An attempt that could not be prepared, and so was never claimed. */
export interface UnpreparedStep {
  kind: 'unprepared';
  loop: Loop;
  outcome: Failed | Blocked;
}

export type PlannedStep = ActionStep | EffectStep | UnpreparedStep | { kind: 'hand over'; loop: Loop };

function chooseNext({ store, settings, clock }: Runtime, scope: Scope): Ranked | undefined {
  const { loops, policies } = settings.config;
  const { paused } = store.refresh().control();
  const ranked = rankLoops(store.summaries(), loops.ranking, clock.now(), settings.rank);
  return chooseStep(ranked, runningAmong(store.summaries()), { concurrency: policies.concurrency, paused, scope });
}

/** Runs `take`, unless the loop has changed, the home has been paused or the room has gone since it was chosen. */
function ifStillFree<Taken>(runtime: Runtime, loop: Loop, take: (tx: Transaction) => Taken): Promise<Taken | null> {
  const { store, settings } = runtime;
  const summary = summarize(loop);
  return changeLoop(runtime, loop.id, (tx) => {
    if (!isUnchanged(tx, loop)) return null;
    if (tx.control().paused && summary.step !== 'reconcile') return null;
    if (!hasRoom(summary, runningAmong(store.summaries()), settings.config.policies.concurrency)) return null;
    return take(tx);
  });
}

/** Marks the loop as running, under a lease for `workMs`. */
function claim({ clock }: Runtime, tx: Transaction, loop: Loop, workMs: number, why: string): Claim {
  const lease = newLease(clock, workMs);
  return { lease, loop: moveLoop(tx, loop, { type: 'claim', lease, why }) };
}

function planEffect(runtime: Runtime, loop: Loop, kind: EffectStep['kind']): Promise<PlannedStep | null> {
  const workMs = actionLimit(runtime.settings.config.policies, loop.executor).ms;
  const why = kind === 'deliver' ? 'Delivering.' : 'Finding out whether its effect happened.';
  return ifStillFree(runtime, loop, (tx): PlannedStep => ({ kind, ...claim(runtime, tx, loop, workMs, why) }));
}

/** For an attempt that has ended: its result is recorded, or is in a worker's `reply`. */
function planVerification(runtime: Runtime, loop: Loop, reply?: Artifact): Promise<PlannedStep | null> {
  const { store, settings } = runtime;
  const action = reloadAction(store, settings, loop);
  const workMs = longestVerification(settings.config);
  const why = reply ? 'Verifying what its worker sent.' : 'Verifying its recorded result.';
  return ifStillFree(runtime, loop, (tx): PlannedStep => {
    const claimed = { action, ...claim(runtime, tx, loop, workMs, why) };
    return reply ? { kind: 'collect', reply, ...claimed } : { kind: 'verify', ...claimed };
  });
}

function planClosing(runtime: Runtime, loop: Loop): Promise<PlannedStep | null> {
  const action = closingAction(loop, runtime.clock.now());
  const workMs = checkLimit(runtime.settings.config.policies).ms;
  return ifStillFree(runtime, loop, (tx): PlannedStep => {
    const begun = recordAction(tx, loop, action);
    return { kind: 'close', action, ...claim(runtime, tx, begun, workMs, 'Its steps have ended.') };
  });
}

async function planHandover(runtime: Runtime, loop: Loop, action: Action): Promise<PlannedStep | null> {
  const { store, settings } = runtime;
  const { secrets, executors, config } = settings;
  const needs = executors.get(action.executor)?.needs ?? [];
  const handover: Handover = {
    action: actionToRecord(secrets, action),
    brief: await createArtifacts(store.folder, secrets.redact).save('brief.md', action.brief),
    mayPay: needs.includes('agents') || needs.includes('model'),
  };
  return ifStillFree(runtime, loop, (tx): PlannedStep => {
    return { kind: 'hand over', loop: handOver(tx, loop, handover, config.policies) };
  });
}

async function planAttempt(runtime: Runtime, loop: Loop): Promise<PlannedStep | null> {
  const { settings } = runtime;
  const prepared = await prepareAction(runtime, loop);
  if (prepared.kind !== 'prepared') return { kind: 'unprepared', loop, outcome: prepared };
  const { action } = prepared;
  if (settings.goesToWorker(action.executor)) return planHandover(runtime, loop, action);

  const attempts = loop.attempts + 1;
  const workMs = attemptLimit(settings.config.policies, action).ms;
  const takesChecks = takes(settings.executors.get(action.executor), 'checks');
  const record = actionToRecord(settings.secrets, withoutCopiedSettings(action, takesChecks));
  return ifStillFree(runtime, loop, (tx): PlannedStep => {
    const begun = recordAction(tx, { ...loop, attempts }, record);
    return {
      kind: 'attempt',
      action,
      ...claim(runtime, tx, begun, workMs, `Attempt ${attempts}, by ${action.executor}.`),
    };
  });
}

/** The loop's phase says which step comes next. Null if the loop is no longer free. */
async function planStep(runtime: Runtime, loop: Loop): Promise<PlannedStep | null> {
  const phase = phaseOf(loop);
  switch (phase.name) {
    case 'in_doubt':
      return planEffect(runtime, loop, 'reconcile');
    case 'delivering':
      return planEffect(runtime, loop, 'deliver');
    case 'awaiting_children':
      return loop.stack ? planAttempt(runtime, loop) : planClosing(runtime, loop);
    case 'verifying':
      return planVerification(runtime, loop);
    case 'collecting':
      return planVerification(runtime, loop, phase.reply);
    default:
      return planAttempt(runtime, loop);
  }
}

/** Null if no loop can take a step now. */
export async function plan(runtime: Runtime, scope: Scope): Promise<PlannedStep | null> {
  for (let chosen = chooseNext(runtime, scope); chosen; chosen = chooseNext(runtime, scope)) {
    const loop = requireLoop(runtime.store, chosen.loop.id);
    try {
      const step = await planStep(runtime, loop);
      if (step) return step;
    } catch (error) {
      // An effect that may have begun cannot be made to wait.
      if (phaseOf(loop).name === 'in_doubt') throw error;
      return { kind: 'unprepared', loop, outcome: runtime.faults.whilePreparing(error) };
    }
  }
  return null;
}
