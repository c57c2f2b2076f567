import type { OfferedExecutor } from '../capabilities/catalog.ts';
import { failed, needsSetup, type Task, type Tools } from '../contract.ts';
import { describeSetup, usableExecutors } from '../shared/offers.ts';
import { objectToReply } from './objections.ts';
import { NAME, NEEDS, type Planner } from './types.ts';

/** The planner offers itself only while a plan within this one would stay inside the limit on depth. */
function chooseExecutors({ depth, attachments }: Task, tools: Tools<'catalog' | 'model'>): OfferedExecutor[] {
  const mayNest = depth + 1 < tools.catalog.limits.depth;
  return usableExecutors(tools, attachments).filter(({ name }) => mayNest || name !== NAME);
}

function describeExecutor({ name, description, input, readsAttachments }: OfferedExecutor): string {
  const kind = readsAttachments === 'any' ? 'files' : readsAttachments;
  const aboutFiles = kind ? ` It is given any ${kind} that came with the request.` : '';
  return `- ${name}: ${description}${aboutFiles}\n  input: ${JSON.stringify(input)}`;
}

export const planner: Planner = {
  name: NAME,
  description: 'Splits a goal that needs several kinds of work into steps.',
  needs: NEEDS,
  input: 'planner-input',
  output: 'workflow-output',
  takes: ['checks', 'agent'],
  traits: {
    defaultFor: 'goal to plan',
    needsRole: 'planner',
    getsPlanChecks: true,
    readsAttachments: 'any',
    homeOnly: true,
  },
  replans: true,

  async prepare(task, tools) {
    const { brief, checks } = task;
    const { catalog, model, prompts } = tools;
    if (!model.has('planner')) {
      return needsSetup(
        'Planning needs a model.',
        'Run `loop init --model PROVIDER`, or set roles.planner in config/agents.yaml.',
      );
    }
    const offered = chooseExecutors(task, tools);
    const prompt = prompts.render('planner', {
      brief,
      executors: offered.map(describeExecutor).join('\n'),
      setup: describeSetup(tools, task.workspace),
      recipients: catalog.recipients.join(', '),
      most: String(catalog.limits.steps),
    });
    return { kind: 'prepared', brief: prompt, checks, plan: { offered: offered.map(({ name }) => name) } };
  },

  async execute(action, { catalog, model }) {
    const { brief, text, checks, agent } = action;
    const reply = await model.ask({
      role: 'planner',
      prompt: brief,
      schema: 'planner-reply',
      objections: (candidate) => objectToReply(candidate, action, catalog),
    });
    // Without a usable plan, the request goes whole to the executor that the rules choose.
    if (!reply) return { kind: 'revised', executor: catalog.route(text, { checks, agent }) };
    if (reply.steps?.length) return { kind: 'children', steps: reply.steps, by_model: true };
    if (reply.refusal?.trim()) return failed({ code: 'refused', message: reply.refusal, retryable: false });
    return { kind: 'question', question: reply.question ?? '' };
  },

  // A parent is checked by its children.
  verify: async () => [],
};
