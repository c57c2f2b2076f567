import type { Failure, Loop } from '../../schemas/index.ts';
import type { LeaseState } from '../base/leases.ts';
import { phaseOf } from './phase.ts';

/** What to do about a loop that is marked as running. */
export type Recovery =
  /** Its holder is at work, and within its time. */
  | { kind: 'leave' }
  /** Its holder is late and may yet perform the effect, so nothing can be taken over. The owner is told. */
  | { kind: 'report' }
  /** The step had no cost, and is simply made ready again. */
  | { kind: 'resume' }
  /** An attempt, or the verifying of one, was cut short. A result that its holder brings later is refused. */
  | { kind: 'take over'; failure: Failure };

export const INTERRUPTED: Failure = { code: 'interrupted', message: 'The process that was running it was stopped.' };

export function decideRecovery(loop: Loop, lease: LeaseState): Recovery {
  if (lease === 'held') return { kind: 'leave' };
  const phase = phaseOf(loop);
  if (phase.name === 'delivering' && phase.delivery.intent && lease === 'overdue') return { kind: 'report' };
  if (phase.name === 'delivering' || phase.name === 'awaiting_children') return { kind: 'resume' };
  if (lease === 'dead') return { kind: 'take over', failure: INTERRUPTED };
  const message = 'The process that was running it missed its deadline.';
  return { kind: 'take over', failure: { ...INTERRUPTED, message } };
}
