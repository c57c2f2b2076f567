/** A button for what cannot be taken back. The pointer can press it only once it has stood still for a moment. */

import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { SteadinessWatch } from './steadiness.ts';

interface SteadyButtonProps {
  onPress(): void;
  isPrimary?: boolean;
  /** It cannot be pressed, but keeps the focus, which `disabled` would take from it. */
  isBlocked?: boolean;
  children: ComponentChildren;
}

/** Give it a `key` that names what it does, so that it waits again when that changes. */
export function SteadyButton({ onPress, isPrimary, isBlocked, children }: SteadyButtonProps): VNode {
  const button = useRef<HTMLButtonElement>(null);
  const watch = useRef<SteadinessWatch>(null);
  const [isSteady, setSteady] = useState(false);
  useLayoutEffect(() => {
    watch.current = button.current && new SteadinessWatch(button.current, setSteady);
    return () => watch.current?.stop();
  }, []);

  function click({ detail: clickCount }: MouseEvent): void {
    // A key acts on the button that has the focus, wherever that has moved to.
    const isByKey = clickCount === 0;
    if (!isBlocked && (isByKey || watch.current?.check())) onPress();
  }

  return (
    <button
      ref={button}
      type="button"
      class={isPrimary ? 'primary' : undefined}
      aria-disabled={isBlocked || !isSteady}
      onClick={click}
    >
      {children}
    </button>
  );
}
