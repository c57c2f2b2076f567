/** The one decision on whether the owner must agree. The verdict, the intent and a dry run all ask it. */

import type { Approval, Check, Data, Loop, Proposal } from '../../schemas/index.ts';
import { ROUTINE_APPROVAL } from '../../schemas/wording.ts';
import { digestOf } from '../base/hashing.ts';
import { findingsIn } from './checks.ts';

/** An approval that this home has signed for exactly the thing in question. */
export interface Grant {
  approval: Approval;
  /** What the owner was told when they gave it. */
  reasons: string[];
  /** It is past its time, and no part of the effect has gone out under it. */
  hasLapsed: boolean;
}

export interface ApprovalQuestion {
  /** Null if delivering the result changes nothing outside the home. */
  effect: Pick<Proposal, 'approval' | 'recipient'> | null;
  /** The loop has read text from outside. */
  untrusted: boolean;
  checks: Check[];
  grant?: Grant;
}

export type ApprovalDecision =
  | { kind: 'not_needed' }
  | { kind: 'needed'; reasons: string[] }
  | { kind: 'granted'; approval: Approval }
  | { kind: 'expired'; approval: Approval };

export function decideApproval({ effect, untrusted, checks, grant }: ApprovalQuestion): ApprovalDecision {
  const findings = findingsIn(checks);
  const reasons = [...findings];
  if (effect?.approval === 'required') reasons.push(ROUTINE_APPROVAL);
  else if (effect && untrusted && effect.recipient !== 'owner') reasons.push('The loop has read text from outside.');

  // An approval does not cover a finding that the owner was not shown.
  if (grant && findings.every((finding) => grant.reasons.includes(finding))) {
    const isTooLate = grant.hasLapsed && reasons.length > 0;
    return { kind: isTooLate ? 'expired' : 'granted', approval: grant.approval };
  }
  return reasons.length ? { kind: 'needed', reasons } : { kind: 'not_needed' };
}

/** A hash of what an approval covers: the effect, or with no effect the output that is being reviewed. */
export const approvalDigest = ({ id, text, executor }: Loop, proposal: Proposal | null, output: Data): string =>
  digestOf({ id, text, executor, payload: proposal ? proposal.binds : output });
