/** Tells whether an element has stood still for long enough that a click on it was meant for it. */

/** Longer than the gap in a slow double click, and than it takes to see that something has moved. */
const STEADY_AFTER_MS = 1200;
/** A smaller move leaves the same thing under the pointer. */
const TOLERANCE_PX = 4;

interface Place {
  /** On the page. */
  left: number;
  /** In the window. */
  top: number;
  /** How far the page is scrolled, and how far it can be. */
  scroll: number;
  mostScroll: number;
}

/**
 * The owner's own scrolling is no move. It carries an element by the distance scrolled, or a sticky one by any part of
 * that. But the browser also scrolls by itself when the page changes, or gets too short for where it was.
 */
function hasMoved(before: Place, now: Place, hasPageChanged: boolean): boolean {
  const isTooShort = now.mostScroll < before.scroll - TOLERANCE_PX && now.scroll >= now.mostScroll - TOLERANCE_PX;
  const carried = hasPageChanged || isTooShort ? 0 : before.scroll - now.scroll;
  const moved = now.top - before.top;
  const isCarried = moved >= Math.min(carried, 0) - TOLERANCE_PX && moved <= Math.max(carried, 0) + TOLERANCE_PX;
  return !isCarried || Math.abs(now.left - before.left) > TOLERANCE_PX;
}

function placeOf(element: Element): Place {
  const { left, top } = element.getBoundingClientRect();
  const { scrollHeight, clientHeight } = document.documentElement;
  return { left: left + scrollX, top, scroll: scrollY, mostScroll: scrollHeight - clientHeight };
}

const watches = new Set<SteadinessWatch>();

function checkAll(hasPageChanged: boolean): void {
  for (const watch of watches) watch.check(hasPageChanged);
}

new MutationObserver(() => checkAll(true)).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
});
new ResizeObserver(() => checkAll(true)).observe(document.body);
addEventListener('scroll', () => checkAll(false), { passive: true });

/** An element is not steady when the watch begins, since it has only just appeared. */
export class SteadinessWatch {
  private place: Place;
  private isSteady = false;
  private timer = 0;

  constructor(
    private readonly element: Element,
    private readonly report: (isSteady: boolean) => void,
  ) {
    this.place = placeOf(element);
    this.startWaiting();
    watches.add(this);
  }

  /** Looks at where it is now, and returns whether it is steady. */
  check(hasPageChanged = false): boolean {
    const before = this.place;
    this.place = placeOf(this.element);
    if (hasMoved(before, this.place, hasPageChanged)) this.startWaiting();
    return this.isSteady;
  }

  stop(): void {
    clearTimeout(this.timer);
    watches.delete(this);
  }

  private startWaiting(): void {
    this.set(false);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.set(true), STEADY_AFTER_MS);
  }

  private set(isSteady: boolean): void {
    this.isSteady = isSteady;
    this.report(isSteady);
  }
}
