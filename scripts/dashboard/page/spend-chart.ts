import type { CostView } from '../../../schemas/generated/types.ts';
import { type Child, h } from './dom.ts';
import { dollars } from './format.ts';

const DAY_MS = 86_400_000;
const DAYS = 30;

const BAR = { width: 7, spacing: 10, maxHeight: 64, baseline: 66 };
const CHART = { width: 297, height: 84, labelBaseline: 80 };

/** A bar for each day. The view must be grouped by day. */
export function spendChart({ rows, since }: CostView): Child {
  const maxUsd = Math.max(...rows.map(({ usd }) => usd));
  const bars = Array.from({ length: DAYS }, (_, index) => {
    const day = new Date(Date.parse(since) + index * DAY_MS).toISOString().slice(0, 10);
    const usd = rows.find(({ key }) => key === day)?.usd ?? 0;
    const height = maxUsd > 0 ? Math.max(1, (BAR.maxHeight * usd) / maxUsd) : 1;
    const shape = { x: index * BAR.spacing, y: BAR.baseline - height, width: BAR.width, height, rx: 1 };
    return h(usd ? 'rect.bar' : 'rect.none', shape, h('title', {}, `${day}: ${dollars(usd)}`));
  });
  const labels = [
    h('text', { x: 0, y: CHART.labelBaseline }, since.slice(0, 10)),
    h('text', { x: CHART.width, y: CHART.labelBaseline, 'text-anchor': 'end' }, 'today'),
  ];
  const viewBox = `0 0 ${CHART.width} ${CHART.height}`;
  return h('svg.chart', { viewBox, role: 'img', 'aria-label': `Spend on each of the last ${DAYS} days` }, bars, labels);
}
