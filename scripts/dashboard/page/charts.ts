import type { CostView, LoopSummary } from '../../../schemas/generated/types.ts';
import { type Child, dollars, h } from './dom.ts';

const DAY = 86_400_000;

export function spendChart({ rows, since }: CostView): Child {
  const most = Math.max(...rows.map(({ usd }) => usd));
  const bars = Array.from({ length: 30 }, (_, index) => {
    const day = new Date(Date.parse(since) + index * DAY).toISOString().slice(0, 10);
    const usd = rows.find(({ key }) => key === day)?.usd ?? 0;
    const height = Math.max(1, most > 0 ? (64 * usd) / most : 0);
    return h(
      usd ? 'rect.bar' : 'rect.none',
      { x: index * 10, y: 66 - height, width: 7, height, rx: 1 },
      h('title', {}, `${day}: ${dollars(usd)}`),
    );
  });
  const labels = [
    h('text', { x: 0, y: 80 }, since.slice(0, 10)),
    h('text', { x: 297, y: 80, 'text-anchor': 'end' }, 'today'),
  ];
  return h(
    'svg.chart',
    { viewBox: '0 0 297 84', role: 'img', 'aria-label': 'Spend on each of the last 30 days' },
    bars,
    labels,
  );
}

const BOX = { width: 130, height: 42, across: 170, down: 56 };

/** Each step stands one column to the right of the last that it comes after. */
export function stepGraph(steps: LoopSummary[]): Child {
  const places = new Map<string, { x: number; y: number }>();
  const filled = new Map<number, number>();
  for (let before = -1; places.size > before; ) {
    before = places.size;
    for (const { id, after } of steps) {
      if (places.has(id) || !after.every((other) => places.has(other))) continue;
      const x = Math.max(1, ...after.map((other) => (places.get(other)?.x ?? 0) + BOX.across));
      places.set(id, { x, y: 1 + (filled.get(x) ?? 0) * BOX.down });
      filled.set(x, (filled.get(x) ?? 0) + 1);
    }
  }
  const at = (id: string): { x: number; y: number } => places.get(id) ?? { x: 0, y: 0 };
  const edges = steps.flatMap(({ id, after }) =>
    after.map((other) => {
      const [x1, y1, x2, y2] = [
        at(other).x + BOX.width,
        at(other).y + BOX.height / 2,
        at(id).x,
        at(id).y + BOX.height / 2,
      ];
      return h('path', { d: `M${x1} ${y1}C${x1 + 20} ${y1} ${x2 - 20} ${y2} ${x2} ${y2}` });
    }),
  );
  const boxes = steps.map(({ id, step, status, waiting_for }) =>
    h(
      `g.${status}`,
      { transform: `translate(${at(id).x} ${at(id).y})` },
      h('rect', { width: BOX.width, height: BOX.height, rx: 6 }),
      h('text.name', { x: 10, y: 18 }, (step ?? id).slice(0, 16)),
      h('text', { x: 10, y: 33 }, waiting_for ?? status),
    ),
  );
  const size = { width: Math.max(...filled.keys()) + BOX.width + 2, height: Math.max(...filled.values()) * BOX.down };
  return (
    steps.length > 0 &&
    h(
      'div.scrolls',
      { tabindex: 0 },
      h('svg.graph', { ...size, role: 'img', 'aria-label': 'The steps, in their order' }, edges, boxes),
    )
  );
}
