/** The only code that has an effect performed: record intent, perform, record receipt, one part at a time. */
import { type Delivery, type Effect, type Performed, Setback, type Tools } from '../executors/contract.ts';
import type { Action, Blocked, Check, Failed, Lease, Loop, Proposal } from '../schemas/index.ts';
import { digestOf } from './base/hashing.ts';
import { newLease } from './base/leases.ts';
import { actionToRecord, executorOf, workspaceOf } from './briefs/task.ts';
import { findWorkspace } from './config/workspaces.ts';
import { expireApproval, requestApproval, standingApproval } from './loops/approving.ts';
import { markUncertain, postponeDelivery, recordReceipt, startOver } from './loops/delivering.ts';
import { requeue, saveLoop } from './loops/lifecycle.ts';
import { blockLoop, failLoop, foundByWorking } from './loops/outcomes.ts';
import { type VerifiedAttempt, verifiedAttemptOf } from './loops/records.ts';
import { approvalDigest, reasonsToAsk } from './policy/approvals.ts';
import { COPIED } from './policy/copies.ts';
import { takes } from './policy/demands.ts';
import { timeouts } from './policy/limits.ts';
import { applyRules } from './policy/rules.ts';
import { changeLoop } from './requests/reconcile-files.ts';
import { supervised } from './runtime/caller.ts';
import type { Runtime } from './runtime/runtime.ts';
import { journalReplaced } from './store/journal.ts';
import { statePaths } from './store/layout.ts';
import type { Transaction } from './store/transaction.ts';
import { isOriginal, replaceWitness } from './store/witness.ts';

type Described = { kind: 'described'; proposal: Proposal | null } | Failed | Blocked;
type Pending = NonNullable<Loop['delivery']>;

/** Calls the loop's effect. No lease is watched: once a part is on its way, nothing but its timeout stops it. */
async function ask<Value extends { kind: string }>(
  runtime: Runtime,
  loop: Loop,
  question: (effect: Effect, delivery: Delivery, tools: Tools) => Promise<Value>,
  { mayAct = false } = {},
): Promise<Value | Failed | Blocked> {
  try {
    const executor = executorOf(runtime, loop.executor);
    const { action, result, proposal } = verifiedAttemptOf(runtime.store, loop) as VerifiedAttempt;
    // The workspace's settings are policy, so they are taken as they are now.
    const current = { ...action, workspace: workspaceOf(runtime, { workspace: action.workspace?.path ?? null }) };
    const delivery = { action: current, result, proposal: proposal as Proposal, part: loop.delivery?.done ?? 0 };
    const timeoutMs = timeouts(runtime.config.policies, executor.name).action;
    const call = { executor, subject: current, timeoutMs, mayAct };
    return await supervised(runtime, call, (tools) => question(executor.effect as Effect, delivery, tools));
  } catch (error) {
    if (error instanceof Setback) return error.outcome;
    throw error;
  }
}

export const describeAgain = (runtime: Runtime, loop: Loop): Promise<Described> =>
  ask(runtime, loop, async (effect, { action, result }, tools) => ({
    kind: 'described',
    proposal: await effect.describe(action, result, tools),
  }));

/** Runs `change` if this process still holds the loop. */
function whileHeld(
  runtime: Runtime,
  id: string,
  lease: Lease,
  change: (tx: Transaction, loop: Loop) => Loop,
): Promise<Loop | undefined> {
  return changeLoop(runtime, id, (tx) => {
    const loop = tx.read(statePaths.open(id));
    return loop?.lease?.token === lease.token ? change(tx, loop) : undefined;
  });
}

/** Whether the workspace now holds work to other checks, or protects other paths, than when the action was recorded. */
function hasNewStandards(runtime: Runtime, recorded: Action): boolean {
  if (!recorded.workspace || !takes(runtime.executors.get(recorded.executor), 'checks')) return false;
  const { name, path } = recorded.workspace;
  const workspace = findWorkspace(runtime.home, runtime.config.loops, name ?? path);
  if (!workspace) return false;
  const current = actionToRecord(runtime, { ...recorded, workspace });
  const standardsOf = ({ workspace }: Action): string =>
    digestOf([workspace?.settings.checks, workspace?.settings.protect]);
  return standardsOf(current) !== standardsOf(recorded);
}

/** Evaluates policy once more. If all is well, it spends the approval and records the intent. */
function intend(runtime: Runtime, tx: Transaction, loop: Loop, described: Described, ruled: Check[]): Loop {
  const { policies } = runtime.config;
  const { action, proposal: verified, result, verdict } = verifiedAttemptOf(tx, loop) as VerifiedAttempt;
  const delivery = loop.delivery as Pending;
  if (tx.control().paused || runtime.configError || runtime.stopping.signal.aborted)
    return requeue(tx, loop, 'Verified; it has yet to be delivered.');
  if (loop.from_copy) return markUncertain(tx, { ...loop, delivery: { ...delivery, intent: true } }, COPIED);
  if (described.kind === 'blocked') return blockLoop(tx, loop, described);
  if (described.kind === 'failed')
    return described.retryable ? postponeDelivery(tx, loop, described, policies) : failLoop(tx, loop, described);
  const { proposal } = described;
  if (!proposal || digestOf(proposal.binds) !== digestOf(verified?.binds)) {
    return startOver(tx, { ...loop, approval: null }, 'What it would do has changed since it was verified.', policies);
  }
  if (!delivery.done && hasNewStandards(runtime, action))
    return startOver(
      tx,
      loop,
      'The workspace’s checks or protected paths have changed since it was verified.',
      policies,
    );
  const blocked = ruled.find(({ outcome }) => outcome === 'fail');
  if (blocked) return failLoop(tx, loop, { code: 'blocked_by_rule', message: blocked.detail });

  // Without a key there could be no receipt, so that is found out before the effect and not after it.
  runtime.signer.requireKey();
  const unsettled = verdict.outcome === 'review' ? [...verdict.checks, ...ruled] : ruled;
  const approval = standingApproval(tx, loop, approvalDigest(loop, proposal, result.output), unsettled, runtime.signer);
  const reasons = reasonsToAsk(loop, proposal, unsettled);
  if (reasons.length && !approval) return requestApproval(tx, loop, reasons, policies);
  if (reasons.length && approval && !delivery.done && approval.expires_at <= tx.at) return expireApproval(tx, loop);

  tx.log(
    'intent',
    loop.id,
    `is about to perform part ${delivery.done + 1} of ${delivery.parts}${approval ? `, under approval ${approval.id}` : ''}`,
  );
  return saveLoop(tx, {
    ...loop,

    delivery: { ...delivery, intent: true },
    approval: approval && loop.approval ? { ...loop.approval, state: 'spent' } : null,
    lease: { ...newLease(timeouts(policies, loop.executor).action), token: (loop.lease as Lease).token },
  });
}

function conclude(runtime: Runtime, tx: Transaction, loop: Loop, performed: Performed | Failed | Blocked): Loop {
  const { policies } = runtime.config;
  const untouched = { ...loop, delivery: { ...(loop.delivery as Pending), intent: false } };
  switch (performed.kind) {
    case 'done':
      return recordReceipt(runtime, tx, loop, {
        known_by: 'performing',
        detail: performed.detail,
        checks: performed.checks ?? [],
      });
    case 'not_done':
      return postponeDelivery(tx, untouched, performed, policies);
    case 'blocked':
      return blockLoop(tx, untouched, foundByWorking(performed));
    case 'refused':
      return failLoop(tx, untouched, performed);
    case 'stale':
      return startOver(tx, untouched, performed.message, policies);
    default:
      // The executor may be able to look, so this goes the way of a crash.
      return requeue(
        tx,
        { ...loop, last_failure: { code: 'unknown_outcome', message: performed.message } },
        performed.message,
      );
  }
}

export async function deliver(runtime: Runtime, claimed: Loop, lease: Lease): Promise<void> {
  for (let loop: Loop | undefined = claimed; loop?.lease?.token === lease.token; ) {
    runtime.reloadIfOlderThan(0);
    await runtime.noticeCopy();
    const described = await describeAgain(runtime, loop);
    const ruled =
      described.kind === 'described'
        ? applyRules(runtime.config.policies.rules, loop.executor, described.proposal)
        : [];
    loop = await whileHeld(runtime, loop.id, lease, (tx, held) => intend(runtime, tx, held, described, ruled));
    // An uncertain loop has an intent too, but no lease.
    if (loop?.lease?.token !== lease.token || !loop.delivery?.intent) return;
    // A backup from before the intent then has a witness that is gone, and so cannot be put back unnoticed.
    if (!isOriginal(runtime.store.folder)) throw journalReplaced();
    replaceWitness(runtime.store.folder);
    const performed: Performed | Failed | Blocked = await ask(
      runtime,
      loop,
      (effect, delivery, tools) => effect.perform(delivery, tools),
      { mayAct: true },
    );
    loop = await whileHeld(runtime, loop.id, lease, (tx, held) => conclude(runtime, tx, held, performed));
  }
}

/** After an exception. If the intent was recorded, nobody knows how far the effect got. */
export async function abandonDelivery(
  runtime: Runtime,
  { id }: Loop,
  lease: Lease,
  fault: { message: string; hint: string },
): Promise<void> {
  await whileHeld(runtime, id, lease, (tx, loop) =>
    loop.delivery?.intent
      ? markUncertain(tx, loop, fault.message)
      : postponeDelivery(tx, loop, fault, runtime.config.policies),
  );
}

/** For an intent with no receipt, whose holder has gone. */
export async function reconcile(runtime: Runtime, claimed: Loop, lease: Lease): Promise<void> {
  const answer = await ask(runtime, claimed, (effect, delivery, tools) => effect.happened(delivery, tools));
  await whileHeld(runtime, claimed.id, lease, (tx, loop) => {
    const { last_failure } = loop;
    if (answer.kind === 'no') {
      const untouched = { ...loop, last_failure: null, delivery: { ...(loop.delivery as Pending), intent: false } };
      return last_failure
        ? postponeDelivery(tx, untouched, last_failure, runtime.config.policies)
        : requeue(tx, untouched, 'Its effect had not happened.');
    }
    if (answer.kind !== 'yes')
      return markUncertain(
        tx,
        loop,
        last_failure?.message ?? 'the process was stopped before it could record a receipt.',
      );
    const received = recordReceipt(runtime, tx, loop, { known_by: 'reconciling', detail: answer.detail, checks: [] });
    return received.status === 'running' ? requeue(tx, received) : received;
  });
}
