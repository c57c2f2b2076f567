/** What is wrong with a model's plan, in words for the model. */
import type { Data, PlannerReply } from '../../schemas/index.ts';
import type { ExecutorCatalog, OfferedExecutor } from '../capabilities/catalog.ts';
import { reads } from '../shared/attachments.ts';
import { NAME, type PlannerAction } from './types.ts';

type PlannedStep = NonNullable<PlannerReply['steps']>[number];

/** A path that is absolute, starts from a home folder, or has a `..` in it. */
const OUTSIDE_PATH = /^[/~]|(^|\/)\.\.(\/|$)/;

/** Only the owner may point an executor at a path outside the workspace. */
function leavesWorkspace(input: Data = {}): boolean {
  // The input has not been validated yet, so this may be a single value.
  const sources = [input.sources ?? []].flat();
  return sources.some((source) => OUTSIDE_PATH.test(String(source)));
}

function objectToSteps(steps: PlannedStep[], offered: string[], catalog: ExecutorCatalog): string[] {
  if (steps.length > catalog.limits.steps) return [`Use at most ${catalog.limits.steps} steps.`];
  const notOffered = steps.filter(({ executor }) => !offered.includes(executor));
  const outside = steps.filter(({ input }) => leavesWorkspace(input));
  const late = steps.filter(({ at }) => at && catalog.isPast(at));
  return [
    ...notOffered.map(({ id }) => `Step ${id}: choose from ${offered.join(', ')}.`),
    ...outside.map(({ id }) => `Step ${id}: a source must be a URL, or a path inside the workspace.`),
    ...late.map(({ id, at }) => `Step ${id}: ${at} is in the past. Correct it, or ask the owner.`),
    ...catalog.problemsWith(steps),
  ];
}

function usesAnyOf(executors: OfferedExecutor[], steps: PlannedStep[]): boolean {
  return executors.some(({ name }) => steps.some((step) => step.executor === name));
}

/** The planner itself is not suggested, since it would only put the choice off. */
function listChoices(executors: OfferedExecutor[]): string {
  const names = executors.map(({ name }) => name);
  return names.filter((name) => name !== NAME).join(' or ');
}

/** The owner's checks and agent must each reach a step of the plan. */
function objectToUnusedDemands(
  steps: PlannedStep[],
  { checks, agent }: PlannerAction,
  catalog: ExecutorCatalog,
): string[] {
  const executors = catalog.executors();
  const forChecks = executors.filter(({ getsPlanChecks }) => getsPlanChecks);
  if (checks.length && !usesAnyOf(forChecks, steps)) {
    return [`The owner gave checks that must pass, so one step must be for ${listChoices(forChecks)}.`];
  }
  const forAgent = executors.filter(({ takesAgent }) => takesAgent);
  if (agent && !usesAnyOf(forAgent, steps)) {
    return [`The owner named an agent, so one step must be for ${listChoices(forAgent)}.`];
  }
  return [];
}

/** Each file that came with the request must reach a step that reads it. */
function objectToUnreadFiles(
  steps: PlannedStep[],
  { attachments = [] }: PlannerAction,
  catalog: ExecutorCatalog,
): string[] {
  const used = catalog.executors().filter((executor) => usesAnyOf([executor], steps));
  const unread = attachments.filter((file) => !used.some((executor) => reads(executor, file)));
  return unread.map(({ name }) => `No step would read ${name}. Add one that does, or ask or refuse.`);
}

export function objectToReply(
  { steps = [], question, refusal }: PlannerReply,
  action: PlannerAction,
  catalog: ExecutorCatalog,
): string[] {
  // A question or a refusal that came with steps would never reach the owner.
  const given = [steps.length, question?.trim(), refusal?.trim()].filter(Boolean);
  if (given.length !== 1) return ['Give exactly one of steps, a question and a refusal.'];
  if (!steps.length) return [];
  return [
    ...objectToSteps(steps, action.plan.offered, catalog),
    ...objectToUnusedDemands(steps, action, catalog),
    ...objectToUnreadFiles(steps, action, catalog),
  ];
}
