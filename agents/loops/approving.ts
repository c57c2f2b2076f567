/** Asking for an approval, granting it, and finding one that was granted. */

import type { Approval, Check, Loop, PoliciesConfig, Verdict } from '../../schemas/index.ts';
import { approvalId } from '../base/hashing.ts';
import type { Signer } from '../base/signing.ts';
import { asSentence, oneLine } from '../base/text.ts';
import { duration, instant, localTime } from '../base/time.ts';
import type { Grant } from '../policy/approvals.ts';
import { approvalDigest } from '../policy/approvals.ts';
import { describeAccount, describeCheck, describeReviews } from '../policy/check-wording.ts';
import { findingsIn } from '../policy/checks.ts';
import { gradeOfVerdict } from '../policy/grades.ts';
import { type ApprovalRequest, isGranted } from '../policy/phase.ts';
import type { Move } from '../policy/transitions.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { moveLoop, requeue } from './lifecycle.ts';
import { notify } from './notices.ts';
import { finishLoop } from './outcomes.ts';
import type { VerifiedAttempt } from './records.ts';
import { requireVerified } from './records.ts';
import { stackParentOf } from './stack.ts';

const LONGEST_LINE = 400;

/** What caused the hold comes first, since a phone shows little more. */
function writeRequest(loop: Loop, { result, proposal, verdict }: VerifiedAttempt, reasons: string[]): string {
  const { checks, held_branch } = verdict;
  const findings = findingsIn(checks);
  const otherReasons = reasons.filter((reason) => !findings.includes(reason));
  const otherChecks = checks.filter(({ outcome }) => outcome !== 'review');
  const paragraphs = [
    `Approval needed, ${gradeOfVerdict(verdict, false)}: ${loop.title} (${loop.id})`,
    describeReviews(checks),
    loop.last_failure?.code === 'stale' && `This is asked anew. ${loop.last_failure.message}`,
    describeAccount(result),
    ...(loop.remarks ?? []),
    held_branch && `It is on the branch ${held_branch}, for you to look at.`,
    proposal?.says ?? result.summary,
    otherChecks.map(describeCheck).join('\n'),
    otherReasons.join(' '),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

export function requestApproval(tx: Transaction, loop: Loop, reasons: string[], policies: PoliciesConfig): Loop {
  const verified = requireVerified(tx, loop);
  const { result, proposal } = verified;
  const id = approvalId();
  const expires_at = instant(tx.now + duration(policies.approvals.expire_after));
  const covers = approvalDigest(loop, proposal, result.output);
  const approval: ApprovalRequest = { id, state: 'requested', covers, reasons, expires_at };
  const why = oneLine(reasons.map(asSentence).join(' '), LONGEST_LINE);
  const rejected = loop.stack ? 'ITEM' : id;
  const hint = `Run \`loop approve ${id}\` or \`loop reject ${rejected} [REASON]\` by ${localTime(expires_at, tx.zone)}.`;
  const wait: Move = { type: 'wait', for: 'approval', until: expires_at, why, hint };
  const waiting = moveLoop(tx, { ...loop, approval, incident: null }, wait);

  // With nothing found in an item, it is enough that its parent asks for the whole stack.
  if (stackParentOf(tx, loop) && !findingsIn(verified.verdict.checks).length) return waiting;
  const text = writeRequest(loop, verified, reasons);
  notify(tx, { kind: 'approval', loop: loop.id, approval: id, file: proposal?.attachment ?? null, text });
  return waiting;
}

export function expireApproval(tx: Transaction, loop: Loop): Loop {
  const approval: Loop['approval'] = loop.approval && { ...loop.approval, state: 'expired' };
  const why = `Approval ${approval?.id} has expired.`;
  const hint = `\`loop retry ${loop.id}\` asks again.`;
  const expired = moveLoop(tx, { ...loop, approval, incident: null }, { type: 'wait', for: 'approval', why, hint });
  notify(tx, { kind: 'alert', loop: loop.id, text: `${loop.title} (${loop.id}): ${why}\n${hint}` });
  return expired;
}

/** Turns a verdict that asks for a review into a pass, by adding a check in the owner's name. */
export function asReviewed(verdict: Verdict, detail: string): Verdict {
  if (verdict.outcome !== 'review') return verdict;
  const checks: Check[] = [...verdict.checks, { name: 'owner', outcome: 'pass', detail, earns: 'reviewed' }];
  return { ...verdict, outcome: 'pass', grade: 'reviewed', checks };
}

export function passReview(tx: Transaction, loop: Loop, detail: string): void {
  const { verdict } = requireVerified(tx, loop);
  if (verdict.outcome === 'review')
    tx.put(statePaths.record(loop.id, loop.actions, 'verdict'), asReviewed(verdict, detail));
}

export const reviewedBy = ({ by, id }: Approval): string => `Reviewed by ${by}, as approval ${id}.`;

export function grantApproval(tx: Transaction, loop: Loop, request: ApprovalRequest, by: string, signer: Signer): Loop {
  const { id, covers, expires_at } = request;
  const approval = signer.sign({ id, loop: loop.id, attempt: loop.actions, covers, by, granted_at: tx.at, expires_at });
  tx.put(statePaths.record(loop.id, loop.actions, 'approval', id), approval);
  tx.log('approved', loop.id, `approved by ${by}, as ${id}`);
  passReview(tx, loop, reviewedBy(approval));
  if (!loop.delivery) return finishLoop(tx, { ...loop, approval: { ...request, state: 'spent' } }, 'You reviewed it.');
  return requeue(tx, { ...loop, approval: { ...request, state: 'granted' } }, 'Approved; the next cycle delivers it.');
}

/** It may have been given for an earlier action, whose effect was overtaken before it happened. */
function findSignedApproval(state: Snapshot, loop: Loop, id: string): Approval | undefined {
  for (let action = loop.actions; action > 0; action--) {
    const approval = state.read(statePaths.record(loop.id, action, 'approval', id));
    if (approval) return approval;
  }
  return undefined;
}

/** The loop's approval, if the owner gave it, this home signed it, and its digest is `covers`. */
export function findGrant(tx: Transaction, loop: Loop, covers: string, signer: Signer): Grant | undefined {
  const request = loop.approval;
  if (!isGranted(request)) return undefined;
  const approval = findSignedApproval(tx, loop, request.id);
  if (approval?.covers !== covers || signer.check(approval) !== 'valid') return undefined;
  const hasLapsed = approval.expires_at <= tx.at && !loop.delivery?.done;
  return { approval, reasons: request.reasons, hasLapsed };
}
