/** Checks a workflow or a plan as a whole, before any of it is queued. */

import type { Data, Step } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { isPresent } from '../base/lists.ts';
import type { Present } from '../base/time.ts';
import { faultInInput, schemaOf, unknownName } from '../base/validation.ts';
import { valueAt } from '../base/values.ts';
import type { Fault } from '../base/violations.ts';
import { parseWhen } from '../base/when/index.ts';
import { unmetDemand } from './demands.ts';
import type { ExecutorTable } from './executor-table.ts';
import { fillIn, inOrder, referencesIn } from './references.ts';
import type { Routable, Routing } from './routing.ts';
import { executorOfStep } from './routing.ts';
import { faultInSettings } from './task-settings.ts';
import { understandRequest } from './understanding.ts';

/** The input of the executor that is the default for `listed steps`. */
export interface ListedSteps {
  steps: Step[];
  params?: Data;
}

/** What one step is checked against. */
interface Surroundings {
  routing: Routing;
  stepsById: Map<string, Step>;
  params: Data;
  now: number;
}

const CORRECT_IT = 'Correct it. Nothing was queued.';
const STEP_OUTPUT = /^steps\.([^.]+)\.output(?:\.([^.]+)(?:\.[^.]+)*)?$/;
const MOST_NAMES_OFFERED = 50;
const MOST_NAMED_IN_CYCLE = 10;

/** The steps and parameters in a loop's input, if its executor is the one that runs listed steps. */
export function listedStepsIn(executors: ExecutorTable, executor: string, input: Data): ListedSteps | undefined {
  if (executor !== executors.defaultFor('listed steps')?.name) return undefined;
  // The executor's input schema has this shape, and every request is checked against it on arrival.
  const { steps, params } = input as Partial<ListedSteps>;
  return steps && { steps, params };
}

/** The step's own input, over what its executor reads from its words. */
export function inputOfStep(routing: Routing, step: Step, now: number): Data {
  const executor = executorOfStep(routing, step);
  return {
    ...understandRequest(routing.executors, executor, step.text, { now, zone: routing.zone }).input,
    ...step.input,
  };
}

/** Fills in the parameters. References to other steps' outputs stay, since those are not known yet. */
export const withParameters = <Value>(value: Value, params: unknown): Value =>
  fillIn(value, (path) => valueAt({ params }, path) ?? `{{${path}}}`);

function problemWithReference({ routing, stepsById, params }: Surroundings, path: string): string | undefined {
  if (path.startsWith('params.'))
    return isPresent(valueAt({ params }, path)) ? undefined : 'no such parameter is given';
  const [, id, field] = STEP_OUTPUT.exec(path) ?? [];
  if (!id) return 'it is not steps.ID.output.FIELD or params.NAME';
  const step = stepsById.get(id);
  if (!step) return `there is no step "${id}"`;
  const executor = routing.executors.get(executorOfStep(routing, step));
  if (!executor || !field) return undefined;
  const { properties, additionalProperties } = schemaOf(executor.output);
  const fields = Object.keys(properties ?? {});
  const isUnknown = additionalProperties === false && !fields.includes(field);
  return isUnknown ? `that step’s output has ${fields.join(', ')}` : undefined;
}

export function* unknownAgents({ config }: Routing, { agent, agents = [] }: Routable): Generator<Fault> {
  // A worker has agents of its own.
  if (config.agents.remote) return;
  const known = Object.keys(config.agents.agents);
  yield* unknownName('agent', agent ?? undefined, known, ['agent']);
  for (const name of agents) yield* unknownName('agent', name, known, ['agents']);
}

function* unknownNames({ routing, stepsById }: Surroundings, step: Step): Generator<Fault> {
  for (const id of step.after ?? []) {
    if (!stepsById.has(id))
      yield* unknownName('step', id, [...stepsById.keys()].slice(0, MOST_NAMES_OFFERED), ['after']);
  }
  yield* unknownName('executor', step.executor, routing.executors.names(), ['executor']);
  yield* unknownAgents(routing, step);
}

function* badReferences(surroundings: Surroundings, step: Step): Generator<Fault> {
  if (referencesIn([step.checks, step.workspace, step.minimize, step.maximize, step.base, step.branch]).length) {
    const message =
      'a reference cannot be used in a check, a measure, a workspace or a branch, where data would become a command.';
    yield { path: ['checks'], message, hint: CORRECT_IT };
  }
  const hint = `${CORRECT_IT} A parameter is given as --param NAME=VALUE.`;
  for (const key of ['text', 'input'] as const) {
    for (const path of referencesIn(step[key])) {
      const problem = problemWithReference(surroundings, path);
      if (problem) yield { path: [key], message: `{{${path}}} cannot be filled in: ${problem}.`, hint };
    }
  }
}

/** A value that another step will give can only be checked once it has. An unknown key is wrong whatever its value. */
function awaitsAnotherStep(input: Data, fault: Fault): boolean {
  const value = valueAt(input, fault.path.join('.'));
  return !fault.message.startsWith('unknown') && typeof value === 'string' && referencesIn(value).length > 0;
}

function* badInput({ routing, params, now }: Surroundings, step: Step): Generator<Fault> {
  const executor = routing.executors.get(executorOfStep(routing, step));
  if (!executor) return;
  const input = withParameters(inputOfStep(routing, step, now), params);
  const fault = faultInInput(executor.input, input);
  if (!fault) {
    const demands = { input, checks: step.checks ?? [], agent: step.agent ?? step.agents?.[0] ?? null, settings: step };
    const unmet = unmetDemand(routing.executors, executor, demands);
    if (unmet) yield unmet;
  } else if (!awaitsAnotherStep(input, fault)) {
    yield { ...fault, path: ['input', ...fault.path], message: `in its input, ${fault.message}` };
  }
}

/** When the step may start, which is never before `present`. It throws a usage error if its `at` is no time. */
export function startOfStep({ at }: Pick<Step, 'at'>, present: Present): Present {
  if (at === undefined) return present;
  return { ...present, now: Math.max(present.now, Date.parse(parseWhen(at, present))) };
}

function faultInTimesAndSettings(step: Step, present: Present): Fault | undefined {
  let field = 'at';
  try {
    const start = startOfStep(step, present);
    field = 'until';
    return faultInSettings(step, start);
  } catch (error) {
    if (!(error instanceof LoopError)) throw error;
    return { path: [field], message: error.message, hint: error.hint };
  }
}

function* faultsInStep(surroundings: Surroundings, step: Step): Generator<Fault> {
  if (surroundings.stepsById.get(step.id) !== step)
    yield { path: ['id'], message: 'another step has the same id.', hint: 'Rename one.' };
  yield* unknownNames(surroundings, step);
  yield* badReferences(surroundings, step);
  const badSetting = faultInTimesAndSettings(step, { now: surroundings.now, zone: surroundings.routing.zone });
  if (badSetting) yield badSetting;
  yield* badInput(surroundings, step);
}

function cycleAmong(steps: Step[]): Fault | undefined {
  const runnable = new Set(inOrder(steps));
  const stuck = steps.filter((step) => !runnable.has(step));
  const [first] = stuck;
  if (!first) return undefined;
  const ids = stuck.slice(0, MOST_NAMED_IN_CYCLE).map(({ id }) => id);
  return {
    path: ['steps', `${steps.indexOf(first)}`, 'after'],
    message: `There is a cycle among the steps ${ids.join(', ')}.`,
    hint: 'Remove one of their dependencies.',
  };
}

/** The faults come one at a time, so that a caller who wants only the first does not pay for the rest. */
export function* faultsInSteps(routing: Routing, { steps, params = {} }: ListedSteps, now: number): Generator<Fault> {
  const surroundings = { routing, params, now, stepsById: new Map(steps.map((step) => [step.id, step])) };
  let isSound = true;
  for (const [index, step] of steps.entries()) {
    for (const fault of faultsInStep(surroundings, step)) {
      isSound = false;
      yield { ...fault, path: ['steps', `${index}`, ...fault.path], message: `Step ${step.id}: ${fault.message}` };
    }
  }
  // A step that comes after an unknown one would look like part of a cycle.
  const cycle = isSound ? cycleAmong(steps) : undefined;
  if (cycle) yield cycle;
}
