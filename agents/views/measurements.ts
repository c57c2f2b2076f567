/** The steps of a task that minimizes or maximizes a number. */

import type { Check, Loop, Measurements } from '../../schemas/index.ts';
import { madeProgress } from '../policy/progress.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';

type Step = Measurements['steps'][number];

/** The final verdict measures the best step again, and is not a step itself. */
function checksOfStep(state: Snapshot, id: string, action: number): Check[] | undefined {
  const checks = state.read(statePaths.record(id, action, 'verdict'))?.checks;
  const isChosen = state.read(statePaths.record(id, action, 'action'))?.chosen !== undefined;
  return !isChosen && checks?.some(({ progress }) => progress) ? checks : undefined;
}

/** The number before the step and after it. A step that was dropped before it was measured has neither. */
function numbersIn(checks: Check[]): { before?: number; after?: number } {
  const series = checks.find((check) => check.series)?.series;
  return checks.find(({ measured }) => measured)?.measured ?? { before: series?.at(-2), after: series?.at(-1) };
}

/** Undefined unless the loop is such a task. */
export function measurementsOf(state: Snapshot, { id, actions, settings }: Loop): Measurements | undefined {
  const command = settings?.minimize ?? settings?.maximize;
  if (!command) return undefined;
  const goal = settings?.minimize ? 'minimize' : 'maximize';
  const better = goal === 'minimize' ? Math.min : Math.max;
  const steps: Step[] = [];
  let baseline: number | null = null;
  let best: number | null = null;
  for (let action = 1; action <= actions; action++) {
    const checks = checksOfStep(state, id, action);
    if (!checks) continue;
    const { before = null, after: value = null } = numbersIn(checks);
    const kept = madeProgress(checks);
    baseline ??= before;
    best ??= baseline;
    if (kept && value !== null) best = better(best ?? value, value);
    const reason = checks.find(({ progress }) => progress === 'lost')?.detail ?? null;
    steps.push({ action, value, kept, best, why: reason });
  }
  return { goal, command, baseline, steps: steps.map((step) => ({ ...step, best: step.best ?? baseline })) };
}
