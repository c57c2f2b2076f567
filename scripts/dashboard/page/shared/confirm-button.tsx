/** A button that asks before it destroys something. */

import './confirm-button.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { SteadyButton } from './steady-button.tsx';

interface ConfirmButtonProps {
  /** A verb, such as "Remove". */
  label: string;
  question: string;
  isBlocked: boolean;
  onConfirm(): void;
}

/** For a row of `.actions`. The question opens on a line of its own, so nothing takes the place of the button. */
export function ConfirmButton({ label, question, isBlocked, onConfirm }: ConfirmButtonProps): VNode {
  const [isAsking, setAsking] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const dismisser = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => dismisser.current?.focus(), [isAsking]);

  function close(): void {
    setAsking(false);
    opener.current?.focus();
  }

  function confirm(): void {
    close();
    onConfirm();
  }

  return (
    <>
      <button ref={opener} type="button" aria-expanded={isAsking} onClick={() => setAsking(true)}>
        {label}
      </button>
      {isAsking && (
        <div
          class="warning actions confirmation"
          role="alertdialog"
          aria-label={question}
          onKeyDown={({ key }) => key === 'Escape' && close()}
        >
          <span>{question}</span>
          <SteadyButton onPress={confirm} isBlocked={isBlocked}>
            Yes, {label.toLowerCase()} it
          </SteadyButton>
          <button ref={dismisser} type="button" onClick={close}>
            No
          </button>
        </div>
      )}
    </>
  );
}
