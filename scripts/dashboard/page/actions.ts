/** The buttons with which the owner decides about a loop. */

import type { ShowView } from '../../../schemas/generated/types.ts';
import { post } from './api.ts';
import { type Child, findField, h } from './dom.ts';

/** Waits that end by themselves, so that there is nothing to retry. */
const SELF_ENDING_WAITS = ['time', 'dependency', 'worker'];

interface ButtonOptions {
  /** The id that the operation is applied to, if it is not the loop's. */
  target?: string;
  isPrimary?: boolean;
}

function controlsFor({ id, status, waiting_for, approval }: ShowView): Child {
  const fieldId = `text-${id}`;
  const field = (label: string): Child => h('input', { id: fieldId, placeholder: label, 'aria-label': label });
  const button = (operation: string, label: string, { target = id, isPrimary }: ButtonOptions = {}): Child => {
    const click = async (): Promise<void> => {
      const input = findField(fieldId);
      const succeeded = await post(`${operation}/${target}`, { text: input?.value }, `${label}: done.`);
      if (succeeded && input) input.value = '';
    };
    return h(isPrimary ? 'button.primary' : 'button', { id: `${operation}-${target}`, type: 'button', click }, label);
  };

  if (status === 'uncertain') return [button('happened', 'It happened'), button('again', 'Do it again')];
  if (status === 'proposed') return [button('accept', 'Accept', { isPrimary: true }), button('reject', 'Reject')];
  if (status === 'failed' || status === 'cancelled') {
    return [field('A note for the next attempt'), button('retry', 'Retry')];
  }
  if (approval?.state === 'requested') {
    // The approval's own id is sent, so that a newer request, which the owner has not seen, is not approved.
    const target = approval.id;
    return [
      button('approve', 'Approve', { target, isPrimary: true }),
      button('reject', 'Reject', { target }),
      field('With a reason, it tries again'),
    ];
  }
  if (waiting_for === 'answer') {
    return [field('Your answer'), button('answer', 'Answer', { isPrimary: true }), button('cancel', 'Cancel')];
  }
  const canRetry = waiting_for && !SELF_ENDING_WAITS.includes(waiting_for);
  return [canRetry && button('retry', 'Retry'), button('cancel', 'Cancel')];
}

export const actionBar = (loop: ShowView): Child => loop.status !== 'done' && h('div.actions', {}, controlsFor(loop));
