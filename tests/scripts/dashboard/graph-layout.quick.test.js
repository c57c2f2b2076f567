import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cornersOf, gutterWidth, layOutSteps } from '../../../scripts/dashboard/page/loop/graph-layout.ts';
import { SEED } from '../../support/seed.js';

const GAP = 8;

/** Up to 50 steps with no cycle, in any order, each with the height of its box. */
const graphs = fc
  .array(fc.record({ picks: fc.array(fc.nat(), { maxLength: 4 }), height: fc.integer({ min: 48, max: 160 }) }), {
    minLength: 1,
    maxLength: 50,
    size: 'max',
  })
  .map((nodes) =>
    nodes.map(({ picks, height }, index) => ({
      id: `s${index}`,
      after: index ? picks.map((pick) => `s${pick % index}`) : [],
      height,
    })),
  )
  .chain((steps) => fc.shuffledSubarray(steps, { minLength: steps.length }));

function draw(steps, width) {
  const { rows, edges, lanes } = layOutSteps(steps);
  const left = gutterWidth(lanes, 0.35 * width);
  const boxes = [];
  for (const { height } of rows) {
    const top = (boxes.at(-1)?.bottom ?? 0) + GAP;
    boxes.push({ top, bottom: top + height, left, right: width });
  }
  return { rows, boxes, edges: edges.map((edge) => ({ ...edge, corners: cornersOf(edge, lanes, left, boxes) })) };
}

/** For a segment that is level or upright. Touching counts. */
function meets([[x1, y1], [x2, y2]], { top, bottom, left, right }) {
  return Math.max(x1, x2) >= left && Math.min(x1, x2) <= right && Math.max(y1, y2) >= top && Math.min(y1, y2) <= bottom;
}

const segmentsOf = ({ corners }) => corners.slice(1).map((corner, index) => [corners[index], corner]);
const forAnyGraph = (check) =>
  fc.assert(
    fc.property(graphs, fc.constantFrom(340, 1050), (steps, width) => check(steps, draw(steps, width))),
    { seed: SEED },
  );

test('an edge meets its own two boxes, and no other', () => {
  forAnyGraph((_, { boxes, edges }) => {
    for (const edge of edges) {
      const met = boxes.flatMap((box, row) => (segmentsOf(edge).some((segment) => meets(segment, box)) ? [row] : []));
      expect(met).toEqual([edge.from, edge.to]);
      expect(edge.corners[1][0]).toBeGreaterThan(0);
    }
  });
});

test('following the lines, through any lane that edges share, gives the dependencies and no others', () => {
  forAnyGraph((steps, { rows, edges }) => {
    const readable = new Set();
    for (const first of edges) {
      const [, [lane, start], [, firstEnd]] = first.corners;
      let reach = firstEnd;
      const inLane = edges.filter(({ corners }) => corners[1][0] === lane);
      for (const { corners, to } of inLane.sort((a, b) => a.corners[1][1] - b.corners[1][1])) {
        const [, [, top], [, end]] = corners;
        if (top > reach || end < start) continue;
        reach = Math.max(reach, end);
        readable.add(`${rows[first.from].id} ${rows[to].id}`);
      }
    }
    expect(readable).toEqual(new Set(steps.flatMap(({ id, after }) => after.map((other) => `${other} ${id}`))));
  });
});

test('a chain takes one lane, and 48 steps side by side between two others take two', () => {
  const ids = Array.from({ length: 48 }, (_, index) => `s${index}`);
  expect(layOutSteps(ids.map((id, index) => ({ id, after: [`s${index - 1}`] }))).lanes).toBe(1);
  const fan = [{ id: 'first', after: [] }, ...ids.map((id) => ({ id, after: ['first'] })), { id: 'last', after: ids }];
  expect(layOutSteps(fan).lanes).toBe(2);
});
