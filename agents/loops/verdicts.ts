/** What a verdict means for its loop: another attempt, a question to the owner, a delivery, or done. */

import type { Check, Failure, Loop, PoliciesConfig, Verdict } from '../../schemas/index.ts';
import type { Signer } from '../base/signing.ts';
import { plural } from '../base/text.ts';
import type { ApprovalDecision } from '../policy/approvals.ts';
import { approvalDigest, decideApproval } from '../policy/approvals.ts';
import { findingsIn, hasFinalFailure } from '../policy/checks.ts';
import { goesOn, isDropped, mayBeDelivered, type Run } from '../policy/progress.ts';
import { failureOfReviews } from '../policy/sending-back.ts';
import { isMeasured } from '../policy/task-settings.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { findGrant, passReview, requestApproval, reviewedBy } from './approving.ts';
import { enterResult } from './contest.ts';
import { startOver } from './delivering.ts';
import { findingsForAuthor } from './earlier-verdicts.ts';
import { requeue } from './lifecycle.ts';
import { failOrHandOver, finishLoop, goOn, retryOrFail, sendBack } from './outcomes.ts';
import { requireVerified } from './records.ts';
import { digestOfTop } from './stack.ts';

export interface Authority {
  policies: PoliciesConfig;
  signer: Signer;
}

const describeFailedChecks = (checks: Check[]): string[] =>
  checks.filter(({ outcome }) => outcome === 'fail').map(({ name, detail }) => `Check "${name}" failed: ${detail}`);

function failureCodeOf({ loop }: Run, { checks }: Verdict): string {
  const isMeasureAlone = checks.every(({ outcome, progress }) => outcome !== 'fail' || progress === 'lost');
  return isMeasured(loop.settings) && isMeasureAlone ? 'no_gain' : 'checks_failed';
}

/** For a result that failed a check, or whose run was stopped with no progress to show. */
function failAttempt(tx: Transaction, run: Run): Loop {
  const { loop, action, policies } = run;
  const { result, verdict } = requireVerified(tx, loop);
  const { stopped, kept_at, account } = result;
  const isKept = !isDropped(verdict.checks);
  const failure: Failure = {
    code: stopped?.code ?? failureCodeOf(run, verdict),
    message: [stopped?.message, ...describeFailedChecks(verdict.checks)].filter(Boolean).join('\n'),
    hint: [kept_at, stopped?.hint].filter(Boolean).join(' ') || undefined,
    account,
  };
  if (!isKept) failure.message += '\nThe changes of that run are dropped.';
  const isFinal = hasFinalFailure(verdict.checks);
  return isFinal || action.chosen ? failOrHandOver(tx, loop, failure) : retryOrFail(tx, loop, failure, policies);
}

/** Tells the next run what has been gained, and what is still to do. */
function keepProgress(tx: Transaction, loop: Loop, { outcome, checks }: Verdict): Loop {
  const { stopped, kept_at, account } = requireVerified(tx, loop).result;
  const gains = checks.filter(({ progress }) => progress).map(({ detail }) => detail);
  const left = [stopped?.message, ...describeFailedChecks(checks), ...findingsIn(checks)];
  const message = [...gains, ...left].filter(Boolean).join('\n');
  const standing = { code: stopped?.code ?? 'in_progress', message, hint: kept_at, account };
  return goOn(tx, loop, standing, outcome === 'fail' ? loop.sent_back : loop.actions);
}

/** If an approved effect went stale, as when its branch moved, the approval holds for a new attempt's same effect. */
function decideApprovalOfResult(tx: Transaction, loop: Loop, checks: Check[], signer: Signer): ApprovalDecision {
  const { result, proposal } = requireVerified(tx, loop);
  const grant = proposal ? findGrant(tx, loop, approvalDigest(loop, proposal, result.output), signer) : undefined;
  return decideApproval({ effect: proposal, untrusted: loop.untrusted, checks, grant });
}

/** Undefined unless the result, which has failed no check, has findings for its author to mend. */
function sendBackFindings(tx: Transaction, run: Run, { checks }: Verdict, { signer }: Authority): Loop | undefined {
  const { loop } = run;
  if (decideApprovalOfResult(tx, loop, checks, signer).kind !== 'needed') return undefined;
  const findings = findingsForAuthor(tx, run, checks);
  if (!findings.length) return undefined;
  const fallback = isDropped(checks) ? (loop.sent_back ?? loop.actions) : loop.actions;
  const { account } = requireVerified(tx, loop).result;
  return sendBack(tx, loop, { ...failureOfReviews(findings), account }, fallback);
}

/** For a result that is the loop's last word: it is delivered, once the owner has agreed if they must. */
function acceptResult(tx: Transaction, loop: Loop, verdict: Verdict, { policies, signer }: Authority): Loop {
  const { proposal } = requireVerified(tx, loop);
  const delivery = proposal && { parts: proposal.parts.length, done: 0, intent: false, tries: 0 };
  const verified = { ...loop, delivery, last_failure: null, sent_back: undefined };
  // In a copied home, the owner is asked whether the effect has happened already, before being asked to approve it.
  if (delivery && loop.from_copy) return requeue(tx, { ...verified, approval: null }, 'Verified.');

  const decision = decideApprovalOfResult(tx, loop, verdict.checks, signer);
  const aboutToDeliver = 'Verified; it is about to be delivered.';
  switch (decision.kind) {
    case 'needed':
      return requestApproval(tx, verified, decision.reasons, policies);
    case 'not_needed':
      if (delivery) return requeue(tx, { ...verified, approval: null }, aboutToDeliver);
      return finishLoop(tx, verified, `${plural(verdict.checks.length, 'check')} passed.`);
    // Expiry is acted on when the intent is about to be recorded.
    case 'granted':
    case 'expired':
      passReview(tx, loop, reviewedBy(decision.approval));
      return requeue(tx, verified, aboutToDeliver);
  }
}

/** Records the verdict on the loop's latest result, and moves the loop on. */
export function recordVerdict(tx: Transaction, loop: Loop, verdict: Verdict, authority: Authority): Loop {
  tx.put(statePaths.record(loop.id, verdict.attempt, 'verdict'), verdict);
  const { action, result } = requireVerified(tx, loop);
  const run = { loop, action, policies: authority.policies, now: tx.now };
  if (goesOn(run, verdict.checks)) return keepProgress(tx, loop, verdict);
  if (!mayBeDelivered(action, result, verdict.checks)) return failAttempt(tx, run);
  const sentBack = sendBackFindings(tx, run, verdict, authority);
  if (sentBack) return sentBack;

  const after = enterResult(tx, loop);
  if (after.kind === 'moved') return after.loop;
  if (action.beneath !== digestOfTop(tx, loop))
    return startOver(tx, after.loop, 'What it was built on has changed.', authority.policies);
  return acceptResult(tx, after.loop, verdict, authority);
}
