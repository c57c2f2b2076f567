import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { withCommas } from '../../../../schemas/wording.ts';

interface PagerProps {
  label: string;
  /** From 1. */
  page: number;
  pages: number;
  onTurn(page: number): void;
}

/** Nothing, if there is only one page. */
export function Pager({ label, page, pages, onTurn }: PagerProps): VNode | null {
  const [typed, setTyped] = useState(String(page));
  useLayoutEffect(() => setTyped(String(page)), [page]);
  if (pages === 1) return null;

  function turnTo(wanted: number): void {
    const next = Math.min(Math.max(Math.floor(wanted) || page, 1), pages);
    setTyped(String(next));
    if (next !== page) onTurn(next);
  }

  // A button that is `disabled` would lose the focus on reaching either end.
  const button = (words: string, target: number): VNode => (
    <button type="button" aria-disabled={target === page} onClick={() => turnTo(target)}>
      {words}
    </button>
  );
  return (
    <nav class="loops-pager" aria-label={label}>
      {button('Newest', 1)}
      {button('Newer', Math.max(page - 1, 1))}
      <label>
        Page
        <input
          inputMode="numeric"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onChange={(event) => turnTo(Number(event.currentTarget.value))}
        />
        of {withCommas(pages)}
      </label>
      {button('Older', Math.min(page + 1, pages))}
      {button('Oldest', pages)}
    </nav>
  );
}
