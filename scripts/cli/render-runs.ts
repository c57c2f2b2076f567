/** How the figures of a loop's agent runs, and its measured steps, look on a terminal. */

import { oneLine, plural, sumOf } from '../../agents/api/basics.ts';
import type { Measurements, RunFigures, ToolUse } from '../../schemas/index.ts';
import {
  describeDuration,
  describeRunCost,
  describeTokens,
  explainGaps,
  NOT_KNOWN,
} from '../../schemas/run-wording.ts';
import { withCommas } from '../../schemas/wording.ts';
import { commaList, headerRow, lines, paragraphs, section, table } from './layout.ts';
import { paint } from './terminal.ts';

const renderTool = ({ name, calls, failures }: ToolUse): string =>
  `${name}: ${plural(calls, 'call')}, ${failures === null ? `failures ${NOT_KNOWN}` : `${failures || 'none'} failed`}`;

function toolLines({ tools }: RunFigures): string[] {
  if (!tools) return [NOT_KNOWN];
  return tools.length ? tools.map(renderTool) : ['none'];
}

/** The largest section comes first. */
function briefLines({ brief }: RunFigures): string[] {
  if (!brief) return [NOT_KNOWN];
  const total = withCommas(sumOf(brief.map(({ characters }) => characters)));
  const sections = brief
    .toSorted((a, b) => b.characters - a.characters)
    .map(
      ({ name, characters, cut }) =>
        `${withCommas(characters).padStart(total.length)} ${name}${cut ? ', cut to fit' : ''}`,
    );
  return [`${total} characters`, ...sections];
}

function renderRun(run: RunFigures): string {
  const { number, agent, model, role, action, worker, state } = run;
  const about = commaList(
    agent,
    model,
    role,
    `action ${action}`,
    worker && `on the worker ${worker}`,
    state === 'running' && 'still going',
  );
  const figures = {
    time: [describeDuration(run.duration_ms)],
    turns: [String(run.turns ?? NOT_KNOWN)],
    tokens: [describeTokens(run.tokens)],
    cost: [describeRunCost(run)],
    tools: toolLines(run),
    brief: briefLines(run),
  };
  const rows = Object.entries(figures).flatMap(([name, values]) =>
    values.map((value, index) => [index ? '' : paint('dim', name), value]),
  );
  return section(`Run ${number}: ${about}`, lines(explainGaps(run), table(rows)));
}

export const renderRuns = (runs: RunFigures[] = []): string => paragraphs(...runs.map(renderRun));

export function renderMeasurements(measurements: Measurements | undefined): string {
  if (!measurements?.steps.length) return '';
  const { command, baseline, steps } = measurements;
  const rows = steps.map(({ action, value, best, kept, why }) => [
    String(action),
    String(value ?? '-'),
    String(best ?? '-'),
    kept ? 'kept' : `discarded. ${oneLine(why ?? '', 200)}`,
  ]);
  const header = headerRow('action', 'value', 'best', '');
  return section(`Measured by \`${command}\``, table([header, ['base', String(baseline ?? '-')], ...rows]));
}
