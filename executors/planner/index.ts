import type { Data, PlannerReply } from '../../schemas/index.ts';
import type { ExecutorCatalog } from '../capabilities/catalog.ts';
import { type Executor, needsSetup } from '../contract.ts';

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

/** The owner's checks go to the steps that write code, and their agent to those that use one. */
function unusedDemands({ steps = [] }: PlannerReply, checks: string[], agent: string | null): string[] {
  const has = (...names: string[]): boolean => steps.some(({ executor }) => names.includes(executor));
  if (!steps.length || has('code', 'planner')) return [];
  if (checks.length) return ['The owner gave checks that must pass, so one step must be for code.'];
  return agent && !has('dispatch') ? ['The owner named an agent, so one step must be for code or dispatch.'] : [];
}

export const planner: Executor<'catalog' | 'model' | 'prompts', Data, Data, Plan> = {
  name: 'planner',
  description: 'Splits a goal that needs several kinds of work into steps.',
  needs: ['catalog', 'model', 'prompts'],
  input: 'planner-input',
  output: 'workflow-output',
  takes: ['checks', 'agent'],
  replans: true,

  async prepare({ brief, depth, checks }, { catalog, model, prompts }) {
    if (!model.has('planner'))
      return needsSetup(
        'Planning needs a model.',
        'Run `loop init --model PROVIDER`, or set roles.planner in config/agents.yaml.',
      );
    const offered = catalog.executors().filter(({ name }) => name !== 'planner' || depth + 1 < catalog.limits.depth);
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

  async execute({ brief, plan, text, checks, agent }, { catalog, model }) {
    const reply = await model.ask({
      role: 'planner',
      prompt: brief,
      schema: 'planner-reply',
      objections: (each) => [...objectionsTo(each, plan, catalog), ...unusedDemands(each, checks, agent)],
    });
    if (!reply) return { kind: 'revised', executor: catalog.route(text, { checks, agent }) };
    return reply.steps?.length
      ? { kind: 'children', steps: reply.steps, by_model: true }
      : { kind: 'question', question: reply.question ?? '' };
  },
  verify: async () => [],
};
