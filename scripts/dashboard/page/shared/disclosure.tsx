import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface DisclosureProps {
  summary: ComponentChildren;
  /** It counts only at first, so that an update never closes what the owner is reading. */
  startsOpen?: boolean;
  children: ComponentChildren;
}

/** Its children are not drawn, and so fetch nothing, until it is opened. */
export function Disclosure({ summary, startsOpen = false, children }: DisclosureProps): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="disclosure" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}
