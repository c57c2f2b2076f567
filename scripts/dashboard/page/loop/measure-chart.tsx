/** The steps of a `--minimize` or `--maximize` run, as a chart and as a table. */

import type { VNode } from 'preact';
import type { Measurements } from '../../../../schemas/generated/types.ts';
import { plural } from '../shared/format.ts';
import { Words } from '../shared/parts.tsx';

/** In pixels. Widths are percentages, so that the chart fits any screen and its text keeps its size. */
const PLOT = { top: 12, bottom: 172 };
const AXIS_Y = 200;
const MOST_STEP_LABELS = 10;

interface Scale {
  /** The base is at 0, and the first step at 1. */
  x(position: number): string;
  y(value: number): number;
  lowest: number;
  highest: number;
}

function scaleOf(baseline: number, steps: Measurements['steps']): Scale {
  const values = [baseline, ...steps.flatMap(({ value }) => value ?? [])];
  const lowest = Math.min(...values);
  const highest = Math.max(...values);
  const shareOf = (value: number): number => (highest === lowest ? 0.5 : (value - lowest) / (highest - lowest));
  return {
    x: (position) => `${(100 * (position + 0.5)) / (steps.length + 1)}%`,
    y: (value) => PLOT.bottom - shareOf(value) * (PLOT.bottom - PLOT.top),
    lowest,
    highest,
  };
}

function Plot({ baseline, steps, label }: { baseline: number; steps: Measurements['steps']; label: string }): VNode {
  const { x, y, lowest, highest } = scaleOf(baseline, steps);
  const labelEvery = Math.ceil(steps.length / MOST_STEP_LABELS);
  const bestAt = (position: number): number => steps[position - 1]?.best ?? baseline;
  return (
    <div class="measure-plot">
      <div class="measure-axis" aria-hidden="true">
        <span>{highest}</span>
        {highest !== lowest && <span>{lowest}</span>}
      </div>
      <svg role="img" aria-label={label} height={AXIS_Y + 8}>
        <line class="baseline" x1="0" x2="100%" y1={y(baseline)} y2={y(baseline)} />
        {steps.map(({ action }, index) => (
          <g key={action} class="best">
            <line x1={x(index)} x2={x(index + 1)} y1={y(bestAt(index))} y2={y(bestAt(index))} />
            <line x1={x(index + 1)} x2={x(index + 1)} y1={y(bestAt(index))} y2={y(bestAt(index + 1))} />
          </g>
        ))}
        <circle class="base" cx={x(0)} cy={y(baseline)} r="4" />
        <text x={x(0)} y={AXIS_Y}>
          base
        </text>
        {steps.map(({ action, value, kept }, index) => (
          <g key={action}>
            <title>{`Action ${action}: ${value ?? 'not measured'}, ${kept ? 'kept' : 'discarded'}`}</title>
            {value === null ? (
              <text class="unmeasured" x={x(index + 1)} y={AXIS_Y - 13}>
                ×
              </text>
            ) : (
              <circle class={kept ? 'kept' : 'discarded'} cx={x(index + 1)} cy={y(value)} r="4.5" />
            )}
            <text x={x(index + 1)} y={AXIS_Y}>
              {(index + 1) % labelEvery === 0 && action}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}

const StepTable = ({ baseline, steps }: Measurements): VNode => (
  <table class="loop-table" aria-label="Measured steps">
    <thead>
      <tr>
        <th>Action</th>
        <th class="number">Value</th>
        <th class="number">Best</th>
        <th>Outcome</th>
      </tr>
    </thead>
    <tbody>
      <tr>
        <td>base</td>
        <td class="number">{baseline ?? '–'}</td>
        <td class="number">{baseline ?? '–'}</td>
        <td />
      </tr>
      {steps.map(({ action, value, best, kept, why }) => (
        <tr key={action}>
          <td>{action}</td>
          <td class="number">{value ?? '–'}</td>
          <td class="number">{best ?? '–'}</td>
          <td class={kept ? 'is-good' : 'quiet'}>{kept ? 'Kept' : <Words text={`Discarded. ${why ?? ''}`} />}</td>
        </tr>
      ))}
    </tbody>
  </table>
);

export function MeasureChart({ measurements }: { measurements: Measurements }): VNode {
  const { goal, command, baseline, steps } = measurements;
  const aim = `\`${command}\`, ${goal === 'minimize' ? 'lower' : 'higher'} is better.`;
  const keptCount = steps.filter(({ kept }) => kept).length;
  const outcome = `From ${baseline} to ${steps.at(-1)?.best}, with ${keptCount} of ${plural(steps.length, 'step')} kept.`;
  return (
    <div class="card measure">
      <p>
        <Words text={aim} /> {baseline === null ? 'No step has been measured.' : outcome}
      </p>
      {baseline !== null && (
        <>
          <Plot baseline={baseline} steps={steps} label={outcome} />
          <p class="measure-legend" aria-hidden="true">
            <span class="is-good">● kept</span>
            <span class="is-bad">○ discarded</span>
            <span class="is-bad">× not measured</span>
            <span class="measure-best">━ best so far</span>
            <span class="quiet">┄ baseline</span>
          </p>
        </>
      )}
      {steps.length > 0 && <StepTable {...measurements} />}
    </div>
  );
}
