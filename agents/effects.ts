/** The only code that has an effect performed: record intent, perform, record receipt, one part at a time. */

import type { Performed } from '../executors/contract.ts';
import type { Action, Approval, Blocked, Check, Failed, Loop, Proposal } from '../schemas/index.ts';
import { digestOf } from './base/hashing.ts';
import { renewLease } from './base/leases.ts';
import { actionToRecord } from './briefs/actions.ts';
import { expireApproval, findGrant, requestApproval } from './loops/approving.ts';
import { checkForCopy } from './loops/copying.ts';
import {
  markUncertain,
  postponeDelivery,
  recordReceipt,
  startOver,
  withIntent,
  withoutIntent,
} from './loops/delivering.ts';
import { requeue, saveLoop } from './loops/lifecycle.ts';
import { blockLoop, failLoop, foundByWorking } from './loops/outcomes.ts';
import { requireVerified } from './loops/records.ts';
import { updateWatch } from './loops/watches.ts';
import type { Claim } from './plan.ts';
import { approvalDigest, decideApproval } from './policy/approvals.ts';
import { firstFailure } from './policy/checks.ts';
import { COPIED } from './policy/copies.ts';
import { takes } from './policy/demands.ts';
import { actionLimit } from './policy/limits.ts';
import { holdsLease, requireDelivery } from './policy/phase.ts';
import { applyRules } from './policy/rules.ts';
import { isClosed } from './policy/transitions.ts';
import { changeClaimedLoop } from './requests/change-loop.ts';
import type { Described } from './runtime/effect-calls.ts';
import { callEffect, describeEffect } from './runtime/effect-calls.ts';
import { workspaceFor } from './runtime/requirements.ts';
import type { Runtime } from './runtime/runtime.ts';
import type { Settings } from './runtime/settings.ts';
import { journalReplaced } from './store/journal.ts';
import type { Transaction } from './store/transaction.ts';
import { isOriginal, replaceWitness } from './store/witness.ts';

/** Whether the workspace now holds work to other checks or another grade, or protects other paths, than when the action was recorded. */
function haveStandardsChanged(settings: Settings, recorded: Action): boolean {
  if (!recorded.workspace || !takes(settings.executors.get(recorded.executor), 'checks')) return false;
  const workspace = workspaceFor(settings, recorded.workspace.name ?? recorded.workspace.path);
  if (!workspace) return false;
  const current = actionToRecord(settings.secrets, { ...recorded, workspace });
  const standardsOf = (action: Action): string =>
    digestOf([
      action.workspace?.settings.checks,
      action.workspace?.settings.protect,
      action.workspace?.settings.require,
    ]);
  return standardsOf(current) !== standardsOf(recorded);
}

/** Spends the approval, if there is one. The lease gets time for the part to be performed. */
function recordIntent({ settings, clock }: Runtime, tx: Transaction, claim: Claim, approval: Approval | null): Loop {
  const { loop, lease } = claim;
  const { done, parts } = requireDelivery(loop);
  const authority = approval ? `, under approval ${approval.id}` : '';
  tx.log('intent', loop.id, `is about to perform part ${done + 1} of ${parts}${authority}`);
  return saveLoop(tx, {
    ...withIntent(loop),
    approval: approval && loop.approval && { ...loop.approval, state: 'spent' },
    lease: renewLease(clock, lease, actionLimit(settings.config.policies, loop.executor).ms),
  });
}

/** Records the intent if the rules and the owner allow the effect. `ruled` is what the rules say of it now. */
function authorizeAndRecordIntent(
  runtime: Runtime,
  tx: Transaction,
  claim: Claim,
  proposal: Proposal,
  ruled: Check[],
): Loop {
  const { settings, signer } = runtime;
  const { loop } = claim;
  const { policies } = settings.config;
  const { result, verdict } = requireVerified(tx, loop);
  const broken = firstFailure(ruled);
  if (broken) return failLoop(tx, loop, { code: 'blocked_by_rule', message: broken.detail });

  // Without a key there could be no receipt, so that is found out before the effect and not after it.
  signer.requireKey();
  const checks = verdict.outcome === 'review' ? [...verdict.checks, ...ruled] : ruled;
  const grant = findGrant(tx, loop, approvalDigest(loop, proposal, result.output), signer);
  const decision = decideApproval({ effect: proposal, untrusted: loop.untrusted, checks, grant });
  switch (decision.kind) {
    case 'needed':
      return requestApproval(tx, loop, decision.reasons, policies);
    case 'expired':
      return expireApproval(tx, loop);
    case 'granted':
      return recordIntent(runtime, tx, claim, decision.approval);
    case 'not_needed':
      return recordIntent(runtime, tx, claim, null);
  }
}

/** Records the intent for the next part, unless something has changed since the result was verified. */
function beginPart(runtime: Runtime, tx: Transaction, claim: Claim, described: Described, ruled: Check[]): Loop {
  const { settings, stopping } = runtime;
  const { policies } = settings.config;
  const { loop } = claim;
  if (tx.control().paused || settings.error || stopping.signal.aborted)
    return requeue(tx, loop, 'Verified; it has yet to be delivered.');
  if (loop.from_copy) return markUncertain(tx, withIntent(loop), COPIED);
  if (described.kind === 'blocked') return blockLoop(tx, loop, described);
  if (described.kind === 'failed')
    return described.retryable ? postponeDelivery(tx, loop, described, policies) : failLoop(tx, loop, described);

  const { proposal } = described;
  const verified = requireVerified(tx, loop);
  if (!proposal || digestOf(proposal.binds) !== digestOf(verified.proposal?.binds))
    return startOver(tx, { ...loop, approval: null }, 'What it would do has changed since it was verified.', policies);
  if (!requireDelivery(loop).done && haveStandardsChanged(settings, verified.action)) {
    const reason = 'The workspace’s checks, protected paths or required grade have changed since it was verified.';
    return startOver(tx, loop, reason, policies);
  }
  return authorizeAndRecordIntent(runtime, tx, claim, proposal, ruled);
}

function performPart(runtime: Runtime, loop: Loop): Promise<Performed | Failed | Blocked> {
  const { folder } = runtime.store;
  if (!isOriginal(folder)) throw journalReplaced();
  // If a backup from before this effect is ever restored, its outdated witness shows that. See store/witness.ts.
  replaceWitness(folder);
  return callEffect(runtime, loop, (effect, delivery, tools) => effect.perform(delivery, tools), { mayAct: true });
}

/** Records the receipt, or else why there is none. */
function endPart(
  { settings, signer }: Runtime,
  tx: Transaction,
  loop: Loop,
  performed: Performed | Failed | Blocked,
): Loop {
  const { policies } = settings.config;
  switch (performed.kind) {
    case 'done': {
      const { detail, checks = [] } = performed;
      updateWatch(settings, tx, loop, detail);
      return recordReceipt(tx, loop, { known_by: 'performing', detail, checks }, signer);
    }
    case 'not_done':
      return postponeDelivery(tx, withoutIntent(loop), performed, policies);
    case 'blocked':
      return blockLoop(tx, withoutIntent(loop), foundByWorking(performed));
    case 'refused':
      return failLoop(tx, withoutIntent(loop), performed);
    case 'stale':
      return startOver(tx, withoutIntent(loop), performed.message, policies);
    case 'unknown':
    case 'failed': {
      // The intent stays, as after a crash, so the next step asks the executor whether the part happened.
      const { message } = performed;
      return requeue(tx, { ...loop, last_failure: { code: 'unknown_outcome', message } }, message);
    }
  }
}

/** Goes on until the last part has its receipt, or the loop has to wait. Either ends the lease. */
export async function deliver(runtime: Runtime, claim: Claim): Promise<void> {
  const { store, inbox, settings, warnings } = runtime;
  const { lease } = claim;
  let loop: Loop | undefined = claim.loop;
  while (holdsLease(loop, lease)) {
    settings.reload();
    warnings.add(...(await checkForCopy(store, inbox)));
    const described: Described = await describeEffect(runtime, loop);
    // Matching a rule's patterns can be slow, so it is done outside the transaction.
    const ruled: Check[] =
      described.kind === 'described'
        ? applyRules(settings.config.policies.rules, loop.executor, described.proposal)
        : [];
    loop = await changeClaimedLoop(runtime, claim, (tx, held) =>
      beginPart(runtime, tx, { loop: held, lease }, described, ruled),
    );
    if (!holdsLease(loop, lease) || !requireDelivery(loop).intent) return;
    const performed: Performed | Failed | Blocked = await performPart(runtime, loop);
    loop = await changeClaimedLoop(runtime, claim, (tx, held) => endPart(runtime, tx, held, performed));
  }
}

/** After an exception. If the intent was recorded, nobody knows how far the effect got. */
export async function abandonDelivery(
  runtime: Runtime,
  claim: Claim,
  fault: { message: string; hint: string },
): Promise<void> {
  await changeClaimedLoop(runtime, claim, (tx, loop) => {
    if (requireDelivery(loop).intent) return markUncertain(tx, loop, fault.message);
    return postponeDelivery(tx, loop, fault, runtime.settings.config.policies);
  });
}

/** For an intent that has no receipt, and whose holder has gone: asks the executor whether the part happened. */
export async function reconcile(runtime: Runtime, claim: Claim): Promise<void> {
  const { settings, signer } = runtime;
  const happened = await callEffect(runtime, claim.loop, (effect, delivery, tools) => effect.happened(delivery, tools));
  await changeClaimedLoop(runtime, claim, (tx, loop) => {
    const { last_failure } = loop;
    if (happened.kind === 'yes') {
      updateWatch(settings, tx, loop, happened.detail);
      const received = recordReceipt(
        tx,
        loop,
        { known_by: 'reconciling', detail: happened.detail, checks: happened.checks ?? [] },
        signer,
      );
      return isClosed(received.status) ? received : requeue(tx, received);
    }
    if (happened.kind === 'no') {
      const untouched = withoutIntent({ ...loop, last_failure: null });
      if (last_failure) return postponeDelivery(tx, untouched, last_failure, settings.config.policies);
      return requeue(tx, untouched, 'Its effect had not happened.');
    }
    return markUncertain(
      tx,
      loop,
      last_failure?.message ?? 'the process was stopped before it could record a receipt.',
    );
  });
}
