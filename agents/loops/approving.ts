/** Asking for an approval, granting it, and finding out whether one still stands. */
import type { Approval, Check, Loop, PoliciesConfig } from '../../schemas/index.ts';
import { approvalId } from '../base/hashing.ts';
import type { Signer } from '../base/signing.ts';
import { oneLine } from '../base/text.ts';
import { duration, instant, localTime } from '../base/time.ts';
import { approvalDigest, findingsIn } from '../policy/approvals.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { moveLoop, requeue } from './lifecycle.ts';
import { notify } from './notices.ts';
import { completeLoop } from './outcomes.ts';
import { type VerifiedAttempt, verifiedAttemptOf } from './records.ts';

const MARKS = { pass: '✓', review: '?', fail: '✗' };

export const describeCheck = ({ name, outcome, detail }: Check): string =>
  `${MARKS[outcome]} ${name}: ${oneLine(detail, 400)}`;

export function requestApproval(tx: Transaction, loop: Loop, reasons: string[], policies: PoliciesConfig): Loop {
  const { result, proposal, verdict } = verifiedAttemptOf(tx, loop) as VerifiedAttempt;
  const id = approvalId();
  const expires_at = instant(tx.now + duration(policies.approvals.expire_after));
  const approval = {
    id,
    state: 'requested' as const,
    covers: approvalDigest(loop, proposal, result.output),
    reasons,
    expires_at,
  };
  const why = oneLine(reasons.map((reason) => (/[.!?]$/.test(reason) ? reason : `${reason}.`)).join(' '), 400);
  const hint = `Run \`loop approve ${id}\` or \`loop reject ${id} [REASON]\` by ${localTime(expires_at)}.`;
  const waiting = moveLoop(
    tx,
    { ...loop, approval, incident: null },
    { type: 'wait', for: 'approval', until: expires_at, why, hint },
  );
  const text = [
    `Approval needed: ${loop.title} (${loop.id})`,
    proposal?.says ?? result.summary,
    verdict.checks.map(describeCheck).join('\n'),
    // `why` may be cut, and a reason that is not among the checks above is shown nowhere else.
    reasons.filter((reason) => !findingsIn(verdict.checks).includes(reason)).join(' ') || why,
  ];
  notify(tx, {
    kind: 'approval',
    loop: loop.id,
    approval: id,
    file: proposal?.attachment ?? null,
    text: text.join('\n\n'),
  });
  return waiting;
}

export function expireApproval(tx: Transaction, loop: Loop): Loop {
  const approval = loop.approval && { ...loop.approval, state: 'expired' as const };
  const [why, hint] = [`Approval ${approval?.id} has expired.`, `\`loop retry ${loop.id}\` asks again.`];
  const expired = moveLoop(tx, { ...loop, approval, incident: null }, { type: 'wait', for: 'approval', why, hint });
  notify(tx, { kind: 'alert', loop: loop.id, text: `${loop.title} (${loop.id}): ${why}\n${hint}` });
  return expired;
}

/** The owner's word stands in for the checks that asked for a review. */
export function passReview(tx: Transaction, loop: Loop, detail: string): void {
  const { verdict } = verifiedAttemptOf(tx, loop) as VerifiedAttempt;
  if (verdict.outcome !== 'review') return;
  const checks: Check[] = [...verdict.checks, { name: 'owner', outcome: 'pass', detail }];
  tx.put(statePaths.record(loop.id, loop.actions, 'verdict'), { ...verdict, outcome: 'pass', checks });
}

export const reviewedBy = ({ by, id }: Approval): string => `Reviewed by ${by}, as approval ${id}.`;

export function grantApproval(tx: Transaction, loop: Loop, by: string, signer: Signer): Loop {
  const request = loop.approval as NonNullable<Loop['approval']>;
  const { id, covers, expires_at } = request;
  const approval = signer.sign({ id, loop: loop.id, attempt: loop.actions, covers, by, granted_at: tx.at, expires_at });
  tx.put(statePaths.record(loop.id, loop.actions, 'approval', id), approval);
  tx.log('approved', loop.id, `approved by ${by}, as ${id}`);
  passReview(tx, loop, reviewedBy(approval));
  if (!loop.delivery)
    return completeLoop(tx, { ...loop, approval: { ...request, state: 'spent' } }, 'You reviewed it.');
  return requeue(tx, { ...loop, approval: { ...request, state: 'granted' } }, 'Approved; the next cycle delivers it.');
}

/** The loop's approval, if it is signed by this home, is for exactly this, and was given in sight of these findings. */
export function standingApproval(
  tx: Transaction,
  loop: Loop,
  covers: string,
  checks: Check[],
  signer: Signer,
): Approval | undefined {
  const request = loop.approval;
  if (request?.state !== 'granted' && request?.state !== 'spent') return undefined;
  if (!findingsIn(checks).every((finding) => request.reasons.includes(finding))) return undefined;
  for (let action = loop.actions; action > 0; action--) {
    const approval = tx.read(statePaths.record(loop.id, action, 'approval', request.id));
    if (approval) return approval.covers === covers && signer.check(approval) === 'valid' ? approval : undefined;
  }
  return undefined;
}
