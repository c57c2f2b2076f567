/**
 * A loop's file spreads its place in its life over several fields. This reads them as one value, the phase.
 * The phase says what kind of work comes next; `status` says whether that work is ready, running or held up.
 */

import type { Artifact, Glimpse, Lease, Loop } from '../../schemas/index.ts';
import { withoutPastDeadline } from './task-settings.ts';
import type { ClosedStatus } from './transitions.ts';
import { isClosed } from './transitions.ts';

/** How far the parts of a verified effect have gone out. */
export type DeliveryProgress = NonNullable<Loop['delivery']>;
export type ApprovalRequest = NonNullable<Loop['approval']>;

export type Phase =
  /** It is still in the inbox. */
  | { name: 'queued' }
  /** A probe has suggested it, and the owner has yet to accept it. */
  | { name: 'proposed' }
  | { name: 'awaiting_attempt' }
  | { name: 'attempting' }
  | { name: 'awaiting_answer' }
  | { name: 'with_worker' }
  /** A worker has sent an outcome, which has yet to be recorded as the result. */
  | { name: 'collecting'; reply: Artifact }
  /** The result is recorded, and has no verdict yet. */
  | { name: 'verifying'; interruptions: number }
  | { name: 'awaiting_children'; children: string[] }
  | { name: 'awaiting_approval'; approval: ApprovalRequest }
  | { name: 'delivering'; delivery: DeliveryProgress }
  /** A part of the effect has an intent and no receipt, and no process is at work on it. */
  | { name: 'in_doubt'; delivery: DeliveryProgress }
  | { name: 'closed'; status: ClosedStatus };

export function phaseOf(loop: Loop): Phase {
  const { status, waiting_for, delivery, approval, children, unverified, remote } = loop;
  if (isClosed(status)) return { name: 'closed', status };
  if (status === 'queued' || status === 'proposed') return { name: status };
  if (delivery?.intent && status !== 'running') return { name: 'in_doubt', delivery };
  if (approval && waiting_for === 'approval') return { name: 'awaiting_approval', approval };
  if (delivery) return { name: 'delivering', delivery };
  if (unverified) return { name: 'verifying', interruptions: unverified.interruptions };
  if (children.length) return { name: 'awaiting_children', children };
  if (remote?.reply) return { name: 'collecting', reply: remote.reply };
  if (waiting_for === 'worker') return { name: 'with_worker' };
  if (waiting_for === 'answer') return { name: 'awaiting_answer' };
  return { name: status === 'running' ? 'attempting' : 'awaiting_attempt' };
}

/** For code that runs only once the loop has a verified effect. It throws otherwise, since that is a bug. */
export function requireDelivery({ id, delivery }: Loop): DeliveryProgress {
  if (!delivery) throw new Error(`Loop ${id} has nothing to deliver.`);
  return delivery;
}

export const waitsForOwner = ({ waiting_for }: Loop): boolean => waiting_for === 'approval' || waiting_for === 'answer';

/** The loop with its latest result given up, and so with nothing to verify, approve or deliver. */
export const withoutResult = (loop: Loop): Loop => ({
  ...loop,
  delivery: null,
  approval: null,
  remote: undefined,
  unverified: undefined,
  sent_back: undefined,
});

export const isGranted = (request: Loop['approval']): request is ApprovalRequest & { state: 'granted' | 'spent' } =>
  request?.state === 'granted' || request?.state === 'spent';

/**
 * For a loop whose verified result has to be made again, on something that has moved. That uses no attempt, and an
 * approval that was given still holds if the same change comes of it.
 */
export function asStale(loop: Loop, message: string, now: number): Loop {
  return {
    ...withoutResult(withoutPastDeadline(loop, now)),
    approval: isGranted(loop.approval) ? loop.approval : null,
    last_failure: { code: 'stale', message },
    forgiven: Math.min(loop.forgiven + 1, loop.attempts),
  };
}

/** Whether the loop is a step of a model's plan. Such a step, and no other loop, stores `suggested_checks`. */
export const isModelWritten = ({ suggested_checks }: Loop): boolean => suggested_checks !== undefined;

/** Whether the loop is still this process's to work on. */
export const holdsLease = (loop: Loop | undefined, { token }: Lease): loop is Loop => loop?.lease?.token === token;

type Standing = Pick<Glimpse, 'status' | 'waiting_for' | 'phase' | 'interrupted' | 'grade'>;

/** How a loop stands, in a few words for a person. */
export function describeStatus({ status, waiting_for, phase, interrupted, grade }: Standing): string {
  if (interrupted) return 'interrupted';
  const word = phase === 'delivering' ? phase : status;
  const standing = waiting_for ? `waiting for ${waiting_for}` : word;
  return grade ? `${standing}, ${grade}` : standing;
}
