import type { Check, Data, Loop, Proposal } from '../../schemas/index.ts';
import { digestOf } from '../base/hashing.ts';

/** What an approval is for. With no effect, it is the output that is being reviewed. */
export const approvalDigest = ({ id, text, executor }: Loop, proposal: Proposal | null, output: Data): string =>
  digestOf({ id, text, executor, payload: proposal ? proposal.binds : output });

/** What the checks found that only the owner can pass. */
export const findingsIn = (checks: Check[]): string[] =>
  checks.filter(({ outcome }) => outcome === 'review').map(({ detail }) => detail);

/** Why the owner must agree first. Empty if they need not. */
export function reasonsToAsk(loop: Loop, proposal: Proposal | null, checks: Check[]): string[] {
  const reasons = findingsIn(checks);
  if (proposal?.approval === 'required') reasons.push('An effect of this kind needs your approval.');
  else if (proposal && loop.untrusted && proposal.recipient !== 'owner')
    reasons.push('The loop has read text from outside.');
  return reasons;
}

export function worstOf(checks: Check[]): Check['outcome'] {
  return (['fail', 'review'] as const).find((worst) => checks.some(({ outcome }) => outcome === worst)) ?? 'pass';
}
