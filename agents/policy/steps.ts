/** Checks a workflow or a plan as a whole, before any of it is queued. */
import type { Data, EnqueueView, Step } from '../../schemas/index.ts';
import { instant } from '../base/time.ts';
import { faultInInput, schemaOf, unknownName } from '../base/validation.ts';
import type { Fault } from '../base/violations.ts';
import { findWorkspace } from '../config/workspaces.ts';
import { chooseExecutor, understand } from '../requests/drafting.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { unmetDemand } from './demands.ts';
import { fillIn, inOrder, referencesIn, stepsBefore, valueAt } from './references.ts';
import { hasName } from './rules.ts';

export const executorOfStep = (runtime: Runtime, step: Step): string => step.executor ?? chooseExecutor(runtime, step);

const inputOf = (runtime: Runtime, step: Step): Data => ({
  ...understand(runtime, executorOfStep(runtime, step), step.text, instant(Date.now())).input,
  ...step.input,
});

function problemWithReference(
  runtime: Runtime,
  path: string,
  steps: Map<string, Step>,
  params: Data,
): string | undefined {
  if (path.startsWith('params.')) return valueAt({ params }, path) == null ? 'no such parameter is given' : undefined;
  const [, id = '', field] = /^steps\.([^.]+)\.output(?:\.([^.]+)(?:\.[^.]+)*)?$/.exec(path) ?? [];
  const step = steps.get(id);
  if (!step) return id ? `there is no step "${id}"` : 'it is not steps.ID.output.FIELD or params.NAME';
  const executor = runtime.executors.get(executorOfStep(runtime, step));
  const { properties, additionalProperties } = executor && field ? schemaOf(executor.output) : ({} as Data);
  const known = Object.keys(properties ?? {});
  return field && additionalProperties === false && !known.includes(field)
    ? `that step’s output has ${known.join(', ')}`
    : undefined;
}

function* faultsInStep(runtime: Runtime, step: Step, steps: Map<string, Step>, params: Data): Generator<Fault> {
  const hint = 'Correct it. Nothing was queued.';
  for (const id of step.after ?? [])
    if (!steps.has(id)) yield* unknownName('step', id, [...steps.keys()].slice(0, 50), ['after']);
  yield* unknownName('executor', step.executor, runtime.executorNames, ['executor']);
  yield* unknownName('agent', step.agent, Object.keys(runtime.config.agents.agents), ['agent']);
  if (referencesIn([step.checks, step.workspace]).length) {
    yield {
      path: ['checks'],
      message: 'a reference cannot be used in a check or a workspace, where data would become a command.',
      hint,
    };
  }
  for (const key of ['text', 'input'] as const) {
    for (const path of referencesIn(step[key])) {
      const problem = problemWithReference(runtime, path, steps, params);
      if (problem)
        yield {
          path: [key],
          message: `{{${path}}} cannot be filled in: ${problem}.`,
          hint: `${hint} A parameter is given as --param NAME=VALUE.`,
        };
    }
  }
  const executor = runtime.executors.get(executorOfStep(runtime, step));
  const input = fillIn(inputOf(runtime, step), (path) => valueAt({ params }, path) ?? `{{${path}}}`);
  const fault = executor && faultInInput(executor.input, input);
  // What another step will give can only be checked once it has.
  const at = fault && valueAt(input, fault.path.join('.'));
  if (fault && (fault.message.startsWith('unknown') || typeof at !== 'string' || !referencesIn(at).length)) {
    yield { ...fault, path: ['input', ...fault.path], message: `in its input, ${fault.message}` };
  }
  const demands = { input, checks: step.checks ?? [], agent: step.agent ?? null };
  const unmet = executor && !fault && unmetDemand(executor, demands);
  if (unmet) yield unmet;
}

export function* faultsInSteps(runtime: Runtime, steps: Step[], params: Data = {}): Generator<Fault> {
  const byId = new Map(steps.map((step) => [step.id, step]));
  let isSound = true;
  for (const [index, step] of steps.entries()) {
    const twin =
      byId.get(step.id) === step
        ? []
        : [{ path: ['id'], message: 'another step has the same id.', hint: 'Rename one.' }];
    for (const fault of [...twin, ...faultsInStep(runtime, step, byId, params)]) {
      isSound = false;
      yield { ...fault, path: ['steps', `${index}`, ...fault.path], message: `Step ${step.id}: ${fault.message}` };
    }
  }
  const runnable = new Set(inOrder(steps));
  const stuck = steps.filter((step) => !runnable.has(step));
  if (isSound && stuck[0]) {
    const message = `There is a cycle among the steps ${stuck
      .slice(0, 10)
      .map(({ id }) => id)
      .join(', ')}.`;
    yield {
      path: ['steps', `${steps.indexOf(stuck[0])}`, 'after'],
      message,
      hint: 'Remove one of their dependencies.',
    };
  }
}

/** The order, and who will have to be asked. A review that depends on a result cannot be foreseen. */
export function predictApprovals(
  runtime: Runtime,
  steps: Step[],
  params: Data,
  parentWorkspace: string | null,
): NonNullable<EnqueueView['steps']> {
  const { policies, loops } = runtime.config;
  const marked = new Set<string>();
  return inOrder(steps).map((step) => {
    const [executor, after, reference] = [
      executorOfStep(runtime, step),
      stepsBefore(step),
      step.workspace ?? parentWorkspace,
    ];
    const input = fillIn(inputOf(runtime, step), (path) => valueAt({ params }, path) ?? '');
    const workspace = reference ? findWorkspace(runtime.home, loops, reference) : null;
    const { effect, recipient, untrusted } =
      runtime.executors.get(executor)?.foresee?.(input, workspace, policies.recipients) ?? {};
    if (untrusted || after.some((id) => marked.has(id))) marked.add(step.id);
    const isHeld = policies.rules.some(
      ({ when, then }) =>
        then === 'review' &&
        !when.changed &&
        when.executor?.includes(executor) !== false &&
        (!when.recipient || hasName(when.recipient, recipient ?? '')),
    );
    return {
      id: step.id,
      executor,
      after,
      approval: isHeld || effect === 'required' || (effect === 'auto' && marked.has(step.id) && recipient !== 'owner'),
    };
  });
}
