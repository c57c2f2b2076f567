/** Tells whether an element has stood still for long enough that a click on it was meant for it. */

/** Longer than the gap in a slow double click, and than it takes to see that something has moved. */
const STEADY_AFTER_MS = 1200;
/** A smaller move leaves the same thing under the pointer. */
const TOLERANCE_PX = 4;

interface Place {
  /** In the window. */
  left: number;
  top: number;
  /** From the top of the page. */
  pageTop: number;
  pageHeight: number;
}

/**
 * The owner's own scrolling is no move: the element keeps its place on the page, or if it is sticky, in the window. But
 * a page that gets shorter may scroll by itself.
 */
function hasMoved(before: Place, now: Place): boolean {
  const differs = (key: keyof Place): boolean => Math.abs(now[key] - before[key]) > TOLERANCE_PX;
  const hasShrunk = now.pageHeight < before.pageHeight;
  return differs('left') || (differs('top') && (differs('pageTop') || hasShrunk));
}

function placeOf(element: Element): Place {
  const { left, top } = element.getBoundingClientRect();
  return { left, top, pageTop: top + scrollY, pageHeight: document.documentElement.scrollHeight };
}

const watches = new Set<SteadinessWatch>();

function checkAll(): void {
  for (const watch of watches) watch.check();
}

new MutationObserver(checkAll).observe(document.body, { subtree: true, childList: true, characterData: true });
new ResizeObserver(checkAll).observe(document.body);
addEventListener('scroll', checkAll, { passive: true });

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
  check(): boolean {
    const before = this.place;
    this.place = placeOf(this.element);
    if (hasMoved(before, this.place)) this.startWaiting();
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
