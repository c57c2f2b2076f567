import type { Data, PlannerReply } from '../../schemas/index.ts';
import type { ExecutorCatalog, OfferedExecutor } from '../capabilities/catalog.ts';
import type { Demands } from '../contract.ts';
import { type Executor, needsSetup } from '../contract.ts';

const NAME = 'planner';

type Plan = { offered: string[] };

/** Only the owner may point an executor at a path outside the workspace. */
const leavesWorkspace = (input: Data = {}): boolean =>
  [input.sources ?? []].flat().some((source) => /^[/~]|(^|\/)\.\.(\/|$)/.test(String(source)));

function objectionsTo({ steps = [], question }: PlannerReply, { offered }: Plan, catalog: ExecutorCatalog): string[] {
  if (!steps.length) return question?.trim() ? [] : ['Give steps, or a question.'];
  if (steps.length > catalog.limits.steps) return [`Use at most ${catalog.limits.steps} steps.`];
  return [
    ...steps
      .filter(({ executor }) => !offered.includes(executor))
      .map(({ id }) => `Step ${id}: choose from ${offered.join(', ')}.`),
    ...steps
      .filter(({ input }) => leavesWorkspace(input))
      .map(({ id }) => `Step ${id}: a source must be a URL, or a path inside the workspace.`),
    ...catalog.problemsWith(steps),
  ];
}

/** The owner's checks and agent must each reach a step of the plan. */
function unusedDemands({ steps = [] }: PlannerReply, { checks, agent }: Demands, catalog: ExecutorCatalog): string[] {
  const offered = catalog.executors();
  const isInPlan = ({ name }: OfferedExecutor): boolean => steps.some(({ executor }) => executor === name);
  const namesOf = (executors: OfferedExecutor[]): string =>
    executors
      .map(({ name }) => name)
      .filter((name) => name !== NAME)
      .join(' or ');
  if (!steps.length) return [];

  const forChecks = offered.filter(({ getsPlanChecks }) => getsPlanChecks);
  if (checks.length && !forChecks.some(isInPlan))
    return [`The owner gave checks that must pass, so one step must be for ${namesOf(forChecks)}.`];
  const forAgent = offered.filter(({ takesAgent }) => takesAgent);
  if (agent && !forAgent.some(isInPlan))
    return [`The owner named an agent, so one step must be for ${namesOf(forAgent)}.`];
  return [];
}

export const planner: Executor<'catalog' | 'model' | 'prompts', Data, Data, Plan> = {
  name: NAME,
  description: 'Splits a goal that needs several kinds of work into steps.',
  needs: ['catalog', 'model', 'prompts'],
  input: 'planner-input',
  output: 'workflow-output',
  takes: ['checks', 'agent'],
  traits: { defaultFor: 'goal to plan', needsRole: 'planner', getsPlanChecks: true, homeOnly: true },
  replans: true,

  async prepare({ brief, depth, checks }, { catalog, model, prompts }) {
    if (!model.has('planner'))
      return needsSetup(
        'Planning needs a model.',
        'Run `loop init --model PROVIDER`, or set roles.planner in config/agents.yaml.',
      );
    const offered = catalog.executors().filter(({ name }) => name !== NAME || depth + 1 < catalog.limits.depth);
    const executors = offered
      .map(
        ({ name, description, input }) =>
          `- ${name}: ${description}\n  input: ${JSON.stringify(input.properties ?? {})}`,
      )
      .join('\n');
    const values = { brief, executors, recipients: catalog.recipients.join(', '), most: String(catalog.limits.steps) };
    return {
      kind: 'prepared',
      brief: prompts.render('planner', values),
      checks,
      plan: { offered: offered.map(({ name }) => name) },
    };
  },

  async execute({ brief, plan, text, input, checks, agent }, { catalog, model }) {
    const reply = await model.ask({
      role: 'planner',
      prompt: brief,
      schema: 'planner-reply',
      objections: (each) => [
        ...objectionsTo(each, plan, catalog),
        ...unusedDemands(each, { input, checks, agent }, catalog),
      ],
    });
    if (!reply) return { kind: 'revised', executor: catalog.route(text, { checks, agent }) };
    return reply.steps?.length
      ? { kind: 'children', steps: reply.steps, by_model: true }
      : { kind: 'question', question: reply.question ?? '' };
  },
  verify: async () => [],
};
