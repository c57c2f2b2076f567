/** The buttons with which the owner decides about a loop. */

import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ShowView } from '../../../../schemas/generated/types.ts';
import { Problem } from './parts.tsx';
import { SteadyButton } from './steady-button.tsx';
import { usePost } from './use-post.ts';

export interface ActionBarProps {
  loop: Pick<ShowView, 'id' | 'status' | 'waiting_for' | 'approval'>;
  /** More fields for a rejection's body, such as comments on lines. They count as a reason. */
  rejectWith?: object;
  /** Why Approve is not offered. It is shown in the button's place. */
  withholdApproval?: ComponentChildren;
  /** Called with the operation, such as `reject`, once the server has carried it out. */
  onDone?(operation: string): void;
}

export function ActionBar({ loop, rejectWith, withholdApproval, onDone }: ActionBarProps): VNode | null {
  const { post, isPending, error } = usePost();
  const [text, setText] = useState('');
  const { id, status, waiting_for, approval } = loop;
  const button = (operation: string, label: string, target = id): VNode => {
    const press = async (): Promise<void> => {
      const extra = operation === 'reject' ? rejectWith : undefined;
      if (!(await post(`${operation}/${target}`, { text, ...extra }))) return;
      setText('');
      onDone?.(operation);
    };
    return (
      <SteadyButton key={`${operation}/${target}`} onPress={press} isBlocked={isPending}>
        {label}
      </SteadyButton>
    );
  };
  const field = (label: string): VNode => (
    <input
      aria-label={label}
      placeholder={label}
      value={text}
      onInput={(event) => setText(event.currentTarget.value)}
    />
  );
  const controls = (): ComponentChildren[] => {
    if (status === 'uncertain') return [button('happened', 'It happened'), button('again', 'Do it again')];
    if (status === 'proposed') return [button('accept', 'Accept'), button('reject', 'Reject')];
    if (status === 'failed' || status === 'cancelled')
      return [field('A note for the next attempt'), button('retry', 'Retry')];
    if (approval?.state === 'requested') {
      const approve = withholdApproval || button('approve', 'Approve', approval.id);
      return [approve, field('With a reason, it tries again'), button('reject', 'Reject', approval.id)];
    }
    if (waiting_for === 'answer') return [field('Your answer'), button('answer', 'Answer'), button('cancel', 'Cancel')];
    return [waiting_for && button('retry', 'Retry'), button('cancel', 'Cancel')];
  };
  if (status === 'done') return null;
  return (
    <div>
      <div class="actions">{controls()}</div>
      <Problem error={error} />
    </div>
  );
}
