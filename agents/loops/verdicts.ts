/** What a verdict means for its loop: another attempt, a question to the owner, a delivery, or done. */

import type { Loop, PoliciesConfig, Verdict } from '../../schemas/index.ts';
import type { Signer } from '../base/signing.ts';
import { plural } from '../base/text.ts';
import { approvalDigest, decideApproval } from '../policy/approvals.ts';
import { failureOfReviews } from '../policy/sending-back.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { findGrant, passReview, requestApproval, reviewedBy } from './approving.ts';
import { findingsForAuthor } from './earlier-verdicts.ts';
import { requeue } from './lifecycle.ts';
import { completeLoop, failLoop, retryOrFail, sendBack } from './outcomes.ts';
import { requireVerified } from './records.ts';

export interface Authority {
  policies: PoliciesConfig;
  signer: Signer;
}

function failByChecks(tx: Transaction, loop: Loop, policies: PoliciesConfig): Loop {
  const { result, verdict } = requireVerified(tx, loop);
  const failures = verdict.checks.filter(({ outcome }) => outcome === 'fail');
  const message = failures.map(({ name, detail }) => `Check "${name}" failed: ${detail}`).join('\n');
  const failure = { code: 'checks_failed', message, hint: result.kept_at, account: result.account };
  const isFinal = failures.some(({ final }) => final);
  return isFinal ? failLoop(tx, loop, failure) : retryOrFail(tx, loop, failure, policies);
}

/** Records the verdict on the loop's latest result, and moves the loop on. */
export function recordVerdict(tx: Transaction, loop: Loop, verdict: Verdict, { policies, signer }: Authority): Loop {
  tx.put(statePaths.record(loop.id, verdict.attempt, 'verdict'), verdict);
  if (verdict.outcome === 'fail') return failByChecks(tx, loop, policies);

  const { result, proposal } = requireVerified(tx, loop);
  const delivery = proposal && { parts: proposal.parts.length, done: 0, intent: false, tries: 0 };
  const verified = { ...loop, delivery, last_failure: null, sent_back: undefined };
  // In a copied home, the owner is asked whether the effect has happened already, before being asked to approve it.
  if (delivery && loop.from_copy) return requeue(tx, { ...verified, approval: null }, 'Verified.');

  // If an approved effect went stale, as when its branch moved, the approval holds for a new attempt's same effect.
  const grant = proposal ? findGrant(tx, loop, approvalDigest(loop, proposal, result.output), signer) : undefined;
  const decision = decideApproval({ effect: proposal, untrusted: loop.untrusted, checks: verdict.checks, grant });
  const aboutToDeliver = 'Verified; it is about to be delivered.';
  switch (decision.kind) {
    case 'needed': {
      const findings = findingsForAuthor(tx, loop, verdict.checks, policies);
      if (findings.length) return sendBack(tx, loop, { ...failureOfReviews(findings), account: result.account });
      return requestApproval(tx, verified, decision.reasons, policies);
    }
    case 'not_needed':
      if (delivery) return requeue(tx, { ...verified, approval: null }, aboutToDeliver);
      return completeLoop(tx, verified, `${plural(verdict.checks.length, 'check')} passed.`);
    // Expiry is acted on when the intent is about to be recorded.
    case 'granted':
    case 'expired':
      passReview(tx, loop, reviewedBy(decision.approval));
      return requeue(tx, verified, aboutToDeliver);
  }
}
