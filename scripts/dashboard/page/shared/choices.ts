/** What the owner can do with a loop as it stands. */

import type { ShowView } from '../../../../schemas/generated/types.ts';

export type Decidable = Pick<ShowView, 'id' | 'status' | 'waiting_for' | 'approval'> &
  Partial<Pick<ShowView, 'children'>> & {
    /** Stands in for `children` where they are not known. */
    hasSteps?: boolean;
  };

export interface Choice {
  operation: string;
  /** The id of the loop, or of its approval. */
  target: string;
  label: string;
  /** What is said once it has been carried out. */
  outcome: string;
  isPrimary?: boolean;
  /** The label of the field whose text goes with it. Enter in that field makes this choice. */
  field?: string;
  /** With no reason or comment it cancels the loop, so the owner is asked first. */
  mayCancel?: boolean;
  /** What the owner is always asked first. */
  question?: string;
}

/** Waits that end by themselves, so that there is nothing to retry. */
const SELF_ENDING_WAITS = ['time', 'dependency', 'worker'];

/** Whether the loop puts a question that only the owner can answer. */
export const asksForDecision = ({ status, waiting_for, approval }: Decidable): boolean =>
  status === 'uncertain' || status === 'proposed' || approval?.state === 'requested' || waiting_for === 'answer';

/** No agent reads a parent's reason. It can only go with comments, to the items that they are on. */
function labelOfReason(
  { children = [], hasSteps = children.length > 0 }: Decidable,
  hasComments: boolean,
): string | undefined {
  if (!hasSteps) return 'With a reason, it tries again';
  return hasComments ? 'A reason, to go with the comments' : undefined;
}

/** The approval's own id is sent, so that a newer request, which the owner has not seen, is not approved. */
const choicesForApproval = (target: string, field: string | undefined): Choice[] => [
  { operation: 'approve', target, label: 'Approve', outcome: 'Approved.', isPrimary: true },
  { operation: 'reject', target, label: 'Reject', outcome: 'Rejected.', field, mayCancel: true },
];

export function choicesFor(loop: Decidable, hasComments = false): Choice[] {
  const { id: target, status, waiting_for, approval, children = [] } = loop;
  const cancel = { operation: 'cancel', target, label: 'Cancel', outcome: 'Cancelled.', question: 'Stop this loop?' };
  const retry = { operation: 'retry', target, label: 'Retry', outcome: 'Retried.' };
  const retryWithNote = { ...retry, field: 'A note for the next attempt' };
  switch (status) {
    case 'done':
      return [];
    case 'failed':
    case 'cancelled':
      return [retryWithNote];
    case 'uncertain':
      return [
        { operation: 'happened', target, label: 'It happened', outcome: 'Recorded as having happened.' },
        { operation: 'again', target, label: 'Do it again', outcome: 'It will be done again.' },
      ];
    case 'proposed':
      return [
        { operation: 'accept', target, label: 'Accept', outcome: 'Accepted.', isPrimary: true },
        { operation: 'reject', target, label: 'Decline', outcome: 'Declined.', question: 'Drop this proposal?' },
      ];
  }
  if (approval?.state === 'requested') return choicesForApproval(approval.id, labelOfReason(loop, hasComments));
  if (waiting_for === 'answer') {
    const answer = { operation: 'answer', target, label: 'Answer', outcome: 'Answered.', field: 'Your answer' };
    return [{ ...answer, isPrimary: true }, cancel];
  }
  // A parent's failed steps can be retried while its others go on.
  if (children.some((child) => child.status === 'failed')) return [retryWithNote, cancel];
  return waiting_for && !SELF_ENDING_WAITS.includes(waiting_for) ? [retry, cancel] : [cancel];
}
