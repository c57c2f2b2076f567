/** A form of one text, which Enter sends. */

import './text-form.css';
import type { ComponentChildren, TargetedEvent, VNode } from 'preact';
import { useDraft } from './use-draft.ts';

interface TextFormProps {
  label: string;
  example: string;
  button: string;
  isPending: boolean;
  /** Resolves to whether the text was taken. If it was not, it stays in the field. */
  onSend(text: string): Promise<boolean>;
  /** More controls, before the button. */
  children?: ComponentChildren;
}

/** Shift and Enter make a new line. */
export function submitOnEnter(event: KeyboardEvent & TargetedEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

export function TextForm({ label, example, button, isPending, onSend, children }: TextFormProps): VNode {
  const [text, setText] = useDraft(label, '');

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    // The second half of a double click finds the field empty.
    if (!text.trim() || !(await onSend(text))) return;
    // Whatever was typed while it was on its way stays.
    setText((current) => (current.startsWith(text) ? current.slice(text.length) : current));
  }

  return (
    <form class="text-form" onSubmit={send}>
      <textarea
        aria-label={label}
        placeholder={example}
        rows={2}
        value={text}
        onInput={({ currentTarget: { value } }) => setText(() => value)}
        onKeyDown={submitOnEnter}
      />
      {children}
      <button type="submit" class="primary" aria-disabled={isPending}>
        {button}
      </button>
    </form>
  );
}
