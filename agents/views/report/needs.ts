/** Whether a loop waits for the owner, and the commands that would move it. */

import type { Loop, ReportEntry, ReportNeed } from '../../../schemas/index.ts';
import { loopsWithIds, verifiedAttemptOf } from '../../loops/records.ts';
import { isBudgetWithWorkers } from '../../loops/spending.ts';
import { stackParentOf } from '../../loops/stack.ts';
import type { ApprovalRequest } from '../../policy/phase.ts';
import type { Snapshot } from '../../store/reader.ts';

/** `why` is given only if the loop's own no longer holds. */
export type Need = { need: ReportNeed; commands: string[] } & Partial<Pick<ReportEntry, 'why' | 'hint'>>;

function approvalNeed(
  state: Snapshot,
  loop: Loop,
  { id, state: standing, expires_at }: ApprovalRequest,
  now: string,
): Need {
  const expired: Need = { need: 'expired_approval', commands: [`loop retry ${loop.id}`] };
  if (standing === 'expired') return expired;
  if (expires_at <= now)
    return { ...expired, why: `Approval ${id} has expired.`, hint: 'Run `loop cycle` first, which records that.' };
  // Rejecting a stack's own approval would cancel every item that it covers.
  const commands = [`loop approve ${id}`, `loop reject ${loop.stack ? 'ITEM' : id}`];
  const [effect] = verifiedAttemptOf(state, loop)?.proposal?.says.split('\n') ?? [];
  return { need: 'approval', commands, hint: effect ? `It will: ${effect.replace(/:$/, '.')}` : null };
}

function dependencyNeed(state: Snapshot, { id, after }: Loop): Need | undefined {
  const broken = loopsWithIds(state, after).find(({ status }) => status === 'failed' || status === 'cancelled');
  return broken && { need: 'failed_dependency', commands: [`loop retry ${broken.id}`, `loop cancel ${id}`] };
}

/** Money that is reserved for workers comes back by itself, so waiting for it is no incident. */
const waitsForReservations = (state: Snapshot, { incident }: Loop): boolean => !incident && isBudgetWithWorkers(state);

/** It is tried again by itself, but has an incident because that will not help until the cause is removed. */
export const isDeliveryBlocked = ({ waiting_for, delivery, incident }: Loop): boolean =>
  waiting_for === 'retry' && delivery !== null && incident !== null;

export function needOf(state: Snapshot, loop: Loop, now: string): Need | undefined {
  const { id, status, waiting_for, approval, wake_at, hint } = loop;
  if (status === 'proposed') return { need: 'proposed', commands: [`loop accept ${id}`, `loop reject ${id}`] };
  if (status === 'uncertain')
    return { need: 'uncertain', commands: [`loop resolve ${id} --happened`, `loop resolve ${id} --again`] };
  const retry = { hint, commands: [`loop retry ${id}`] };
  switch (waiting_for) {
    case 'approval':
      return approval ? approvalNeed(state, loop, approval, now) : undefined;
    case 'answer':
      return { need: 'answer', commands: [`loop answer ${id} "..."`] };
    case 'dependency':
      return dependencyNeed(state, loop);
    case 'setup':
      return { need: 'setup', ...retry };
    case 'budget':
      return wake_at || waitsForReservations(state, loop) ? undefined : { need: 'budget', ...retry };
    case 'retry':
      if (isDeliveryBlocked(loop)) return { need: 'blocked_delivery', ...retry };
      return wake_at ? undefined : { need: 'retry', ...retry };
    case 'usage_limit':
      return wake_at ? undefined : { need: 'retry', ...retry };
    default:
      return undefined;
  }
}

/** Whether the loop is a stack's item that is held, or is built on one that is, and its parent now asks for them all. */
export function isSettledByParent(state: Snapshot, loop: Loop): boolean {
  const { waiting_for, delivery } = loop;
  const isVerified = waiting_for === 'approval' || (waiting_for === 'dependency' && delivery !== null);
  return isVerified && stackParentOf(state, loop)?.waiting_for === 'approval';
}
