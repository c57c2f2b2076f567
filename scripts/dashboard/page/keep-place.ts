/** Keeps the owner's place: the focus when what had it goes away, and the scroll position on going back. */

import { currentAddress } from './shared/router.ts';

/** When the focused element is removed, the nearest one around it takes over, so that Tab goes on from there. */
export function keepFocus(): void {
  let focusedAndAncestors: HTMLElement[] = [];
  addEventListener('focusin', (event) => {
    focusedAndAncestors = event.composedPath().filter((target) => target instanceof HTMLElement);
  });
  const observer = new MutationObserver((records) => {
    const [focused = null] = focusedAndAncestors;
    const wasRemoved = records.some(({ removedNodes }) => [...removedNodes].some((node) => node.contains(focused)));
    if (!wasRemoved || document.activeElement !== document.body) return;
    // An element that was only moved is still there, and gets its focus back.
    const heir = focusedAndAncestors.find(({ isConnected }) => isConnected);
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  });
  observer.observe(document.body, { subtree: true, childList: true });
}

/** By the id that is kept in each entry of the browser's history. */
const scrollPositions = new Map<string, number>();

function idOfHistoryEntry(): string {
  if (typeof history.state !== 'string') history.replaceState(crypto.randomUUID(), '');
  return history.state;
}

/**
 * Scrolls a page that has just opened to its top, or to where the owner left it if they have come back. It then notes
 * the position until the function that it returns is called.
 */
export function keepScroll(): () => void {
  history.scrollRestoration = 'manual';
  const wanted = scrollPositions.get(idOfHistoryEntry()) ?? 0;
  // The page grows as its data arrives, so the position may not be there yet.
  const growth = new ResizeObserver(restore);
  function restore(): void {
    scrollTo(0, wanted);
    if (Math.abs(scrollY - wanted) < 1) growth.disconnect();
  }
  growth.observe(document.body);
  restore();

  const listeners = new AbortController();
  const options = { signal: listeners.signal, passive: true };
  for (const input of ['wheel', 'pointerdown', 'keydown']) addEventListener(input, () => growth.disconnect(), options);
  // The address changes a moment before the page does, and a scroll in between is not the next page's.
  const path = currentAddress().path;
  const notePosition = (): unknown =>
    currentAddress().path === path && scrollPositions.set(idOfHistoryEntry(), scrollY);
  addEventListener('scroll', notePosition, options);
  return () => {
    growth.disconnect();
    listeners.abort();
  };
}
