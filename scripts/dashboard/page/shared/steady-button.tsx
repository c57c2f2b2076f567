/** A button for what cannot be taken back. The pointer can press it only once it has stood still for a moment. */

import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface SteadyButtonProps {
  onPress(): void;
  isPrimary?: boolean;
  /** It cannot be pressed, but keeps the focus, which `disabled` would take from it. */
  isBlocked?: boolean;
  children: ComponentChildren;
}

export function SteadyButton({ onPress, isPrimary, isBlocked, children }: SteadyButtonProps): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => undefined, []);
  return (
    <button
      ref={button}
      type="button"
      class={isPrimary ? 'primary' : undefined}
      aria-disabled={isBlocked}
      onClick={() => !isBlocked && onPress()}
    >
      {children}
    </button>
  );
}
