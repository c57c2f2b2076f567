/** A workflow's steps as boxes, with a line to each from the steps that it comes after. */

import type { LoopSummary } from '../../../schemas/generated/types.ts';
import { type Child, h } from './dom.ts';
import { statusWord } from './format.ts';

interface Position {
  x: number;
  y: number;
}

const BOX = { width: 130, height: 42 };
const COLUMN_WIDTH = 170;
const ROW_HEIGHT = 56;
/** Room for a box's outline. */
const MARGIN = 1;
const ORIGIN: Position = { x: 0, y: 0 };

/** Puts each step one column to the right of the last step that it comes after. */
function layOutSteps(steps: LoopSummary[]): { positions: Map<string, Position>; width: number; height: number } {
  const positions = new Map<string, Position>();
  const rowsByX = new Map<number, number>();
  let hasPlacedAny = true;
  while (hasPlacedAny) {
    hasPlacedAny = false;
    for (const { id, after } of steps) {
      if (positions.has(id) || !after.every((other) => positions.has(other))) continue;
      const x = Math.max(MARGIN, ...after.map((other) => (positions.get(other) ?? ORIGIN).x + COLUMN_WIDTH));
      const row = rowsByX.get(x) ?? 0;
      positions.set(id, { x, y: MARGIN + row * ROW_HEIGHT });
      rowsByX.set(x, row + 1);
      hasPlacedAny = true;
    }
  }
  const width = Math.max(...rowsByX.keys()) + BOX.width + 2 * MARGIN;
  const height = Math.max(...rowsByX.values()) * ROW_HEIGHT;
  return { positions, width, height };
}

/** A curve from the right side of one box to the left side of another. */
function edge(from: Position, to: Position): Child {
  const startX = from.x + BOX.width;
  const startY = from.y + BOX.height / 2;
  const endY = to.y + BOX.height / 2;
  return h('path', { d: `M${startX} ${startY}C${startX + 20} ${startY} ${to.x - 20} ${endY} ${to.x} ${endY}` });
}

function box(loop: LoopSummary, { x, y }: Position): Child {
  return h(
    `g.${loop.status}`,
    { transform: `translate(${x} ${y})` },
    h('rect', { width: BOX.width, height: BOX.height, rx: 6 }),
    h('text.name', { x: 10, y: 18 }, (loop.step ?? loop.id).slice(0, 16)),
    h('text', { x: 10, y: 33 }, statusWord(loop)),
  );
}

export function stepGraph(steps: LoopSummary[]): Child {
  if (!steps.length) return null;
  const { positions, width, height } = layOutSteps(steps);
  const positionOf = (id: string): Position => positions.get(id) ?? ORIGIN;
  const edges = steps.flatMap(({ id, after }) => after.map((other) => edge(positionOf(other), positionOf(id))));
  const boxes = steps.map((step) => box(step, positionOf(step.id)));
  const graph = h('svg.graph', { width, height, role: 'img', 'aria-label': 'The steps, in their order' }, edges, boxes);
  return h('div.scrolls', { tabindex: 0 }, graph);
}
