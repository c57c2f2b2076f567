/**
 * Lays out steps as `git log --graph` does commits: one box to a row, each below those that it comes after, with the
 * edges in lanes to the left of all the boxes. So no edge can pass behind a box, and a name has the whole width.
 */

export interface Step {
  id: string;
  after: string[];
}

export interface Edge {
  /** The rows of its two steps. */
  from: number;
  to: number;
  /** Counted from the boxes outwards, from 0. */
  lane: number;
}

export interface Layout<Node extends Step> {
  rows: Node[];
  edges: Edge[];
  lanes: number;
}

/** Where a row's box is. All boxes have the same left side. */
export interface Extent {
  top: number;
  bottom: number;
}

export type Point = [x: number, y: number];

type Link = Pick<Edge, 'from' | 'to'>;

/** An edge leaves this far above its box's bottom, and arrives this far below its box's top. */
const PORT_INSET = 14;
/** The room for an arrowhead, between the boxes and the first lane. */
const ARROW_ROOM = 10;
const WIDEST_LANE = 14;

/** Keeps the given order, except that a step is moved below all that it comes after. */
function sortSteps<Node extends Step>(steps: Node[]): Node[] {
  const unplaced = new Map(steps.map((step) => [step.id, step]));
  const rows: Node[] = [];
  function place(id: string): void {
    const step = unplaced.get(id);
    if (!step) return;
    unplaced.delete(id);
    for (const earlier of step.after) place(earlier);
    rows.push(step);
  }
  for (const { id } of steps) place(id);
  return rows;
}

/** The most links that leave one step, or that arrive at one. */
function largestBundle(links: Link[]): Link[] {
  const bundles = new Map<string, Link[]>();
  let largest: Link[] = [];
  for (const link of links) {
    for (const key of [`from ${link.from}`, `to ${link.to}`]) {
      const bundle = bundles.get(key) ?? [];
      bundle.push(link);
      bundles.set(key, bundle);
      if (bundle.length > largest.length) largest = bundle;
    }
  }
  return largest;
}

/** Links with a common end can share a lane, since every path along it is then a true dependency. */
function bundleLinks(links: Link[]): Link[][] {
  const bundles: Link[][] = [];
  let left = links;
  while (left.length) {
    const bundle = new Set(largestBundle(left));
    bundles.push([...bundle]);
    left = left.filter((link) => !bundle.has(link));
  }
  return bundles;
}

function spanOf(bundle: Link[]): Link {
  return { from: Math.min(...bundle.map(({ from }) => from)), to: Math.max(...bundle.map(({ to }) => to)) };
}

/** Short bundles go nearest the boxes. One may start in the row where another ends, since it leaves below that arrival. */
function assignLanes(bundles: Link[][]): Edge[] {
  const spans = bundles.map((bundle) => ({ bundle, ...spanOf(bundle) }));
  const lanes: Link[][] = [];
  return spans
    .sort((a, b) => a.to - a.from - (b.to - b.from))
    .flatMap((span) => {
      const free = lanes.findIndex((taken) => taken.every(({ from, to }) => to <= span.from || from >= span.to));
      const lane = free < 0 ? lanes.length : free;
      lanes[lane] = [...(lanes[lane] ?? []), span];
      return span.bundle.map((link) => ({ ...link, lane }));
    });
}

/** A dependency on a loop that is not among the steps gets no edge. */
export function layOutSteps<Node extends Step>(steps: Node[]): Layout<Node> {
  const rows = sortSteps(steps);
  const rowOf = new Map(rows.map(({ id }, row) => [id, row]));
  const links = rows.flatMap(({ after }, to) =>
    [...new Set(after)].flatMap((id) => {
      const from = rowOf.get(id);
      return from === undefined ? [] : [{ from, to }];
    }),
  );
  const edges = assignLanes(bundleLinks(links));
  return { rows, edges, lanes: Math.max(0, ...edges.map(({ lane }) => lane + 1)) };
}

/** The width that the lanes take, which is where the boxes start. Many lanes are drawn closer, to stay within `widest`. */
export const gutterWidth = (lanes: number, widest: number): number =>
  lanes && Math.min(widest, ARROW_ROOM + (lanes + 0.5) * WIDEST_LANE);

/** The edge's corners: out of its first box, down its lane, and into its second box. */
export function cornersOf({ from, to, lane }: Edge, lanes: number, gutter: number, boxes: Extent[]): Point[] {
  const x = gutter - ARROW_ROOM - ((lane + 1) * (gutter - ARROW_ROOM)) / (lanes + 0.5);
  const start = (boxes[from]?.bottom ?? 0) - PORT_INSET;
  const end = (boxes[to]?.top ?? 0) + PORT_INSET;
  return [
    [gutter, start],
    [x, start],
    [x, end],
    [gutter, end],
  ];
}
