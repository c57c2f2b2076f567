/** Going to a file or a line of the review. The address's hash belongs to the router, so these are not links. */

import type { ComponentChildren, VNode } from 'preact';

function jumpTo(id: string): void {
  const target = document.getElementById(id);
  if (!target) return;
  const file = target.closest('details');
  if (file) file.open = true;
  target.scrollIntoView({ block: target === file ? 'start' : 'center' });
  const focusable = target === file ? file.querySelector('summary') : target;
  focusable?.focus({ preventScroll: true });
}

export const Jump = ({ to, children }: { to: string; children: ComponentChildren }): VNode => (
  <button type="button" class="plain" onClick={() => jumpTo(to)}>
    {children}
  </button>
);
