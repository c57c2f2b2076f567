/** A parent's steps as boxes, with an arrow to each from the steps that it comes after. */

import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { LoopSummary } from '../../../../schemas/generated/types.ts';
import { dottedList } from '../shared/format.ts';
import { Badge, Words } from '../shared/parts.tsx';
import { cornersOf, type Extent, gutterWidth, layOutSteps, type Point } from './graph-layout.ts';

const CORNER_RADIUS = 7;
/** The share of the width that the edges may take. */
const WIDEST_GUTTER = 0.35;

const nameOf = ({ step, id }: LoopSummary): string => step ?? id;

/** Rounded corners tell an edge that turns from one that only crosses a lane. It ends in an arrowhead. */
function pathThrough(corners: Point[]): string {
  const [[side, start] = [0, 0], [lane] = [0], , [, end] = [0, 0]] = corners;
  const leave = `M${side} ${start}H${lane + CORNER_RADIUS}Q${lane} ${start} ${lane} ${start + CORNER_RADIUS}`;
  const arrive = `V${end - CORNER_RADIUS}Q${lane} ${end} ${lane + CORNER_RADIUS} ${end}H${side - 1}`;
  return `${leave}${arrive}m-5 -4l5 4l-5 4`;
}

/** Names wrap, so where the boxes are is known only once they are on the page. */
function useBoxes(list: RefObject<HTMLElement | null>, order: string): { width: number; boxes: Extent[] } {
  const [measured, setMeasured] = useState({ width: 0, boxes: [] as Extent[] });
  useLayoutEffect(() => {
    const element = list.current;
    if (!element) return undefined;
    const items = [...element.querySelectorAll('li')];
    const measure = (): void => {
      const boxes = items.map(({ offsetTop, offsetHeight }) => ({ top: offsetTop, bottom: offsetTop + offsetHeight }));
      setMeasured({ width: element.offsetWidth, boxes });
    };
    const observer = new ResizeObserver(measure);
    for (const item of items) observer.observe(item);
    measure();
    return () => observer.disconnect();
  }, [order]);
  return measured;
}

interface BoxProps {
  step: LoopSummary;
  earlier: string[];
  onAttend(isAttended: boolean): void;
}

const Box = ({ step, earlier, onAttend }: BoxProps): VNode => (
  <li>
    <a
      href={`#/loop/${step.id}`}
      onPointerEnter={() => onAttend(true)}
      onPointerLeave={() => onAttend(false)}
      onFocus={() => onAttend(true)}
      onBlur={() => onAttend(false)}
    >
      <span class="graph-name">
        <b>{nameOf(step)}</b> <Badge loop={step} />
      </span>
      {step.title !== step.step && <span>{step.title}</span>}
      <small>
        <Words text={dottedList(earlier.length && `after ${earlier.join(', ')}`, step.status !== 'done' && step.why)} />
      </small>
    </a>
  </li>
);

export function StepGraph({ steps }: { steps: LoopSummary[] }): VNode {
  const { rows, edges, lanes } = useMemo(() => layOutSteps(steps), [steps]);
  const list = useRef<HTMLOListElement>(null);
  const { width, boxes } = useBoxes(list, rows.map(({ id }) => id).join());
  const [attendedRow, setAttendedRow] = useState<number>();
  const gutter = gutterWidth(lanes, WIDEST_GUTTER * width);
  const names = new Map(rows.map((step) => [step.id, nameOf(step)]));
  const paths = edges.map((edge) => ({
    d: pathThrough(cornersOf(edge, lanes, gutter, boxes)),
    isAttended: edge.from === attendedRow || edge.to === attendedRow,
  }));
  return (
    <div class="graph">
      <svg aria-hidden="true" width={gutter}>
        {/* The edges of the step under the pointer come last, so that they are on top. */}
        {[...paths.filter(({ isAttended }) => !isAttended), ...paths.filter(({ isAttended }) => isAttended)].map(
          ({ d, isAttended }) => (
            <path key={d} d={d} class={isAttended ? 'attended' : undefined} />
          ),
        )}
      </svg>
      <ol ref={list} style={{ paddingLeft: `${gutter}px` }}>
        {rows.map((step, row) => (
          <Box
            key={step.id}
            step={step}
            earlier={step.after.map((id) => names.get(id) ?? id)}
            onAttend={(isAttended) => setAttendedRow(isAttended ? row : undefined)}
          />
        ))}
      </ol>
    </div>
  );
}
