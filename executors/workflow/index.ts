import type { WorkflowInput } from '../../schemas/index.ts';
import { type Executor, failed } from '../contract.ts';

export const workflow: Executor<'catalog', WorkflowInput> = {
  name: 'workflow',
  description: 'Makes a child loop of each step.',
  needs: ['catalog'],
  input: 'workflow-input',
  output: 'workflow-output',
  takes: ['agent', 'branch'],
  traits: { defaultFor: 'listed steps', oneOff: true, readsAttachments: 'any', homeOnly: true },

  async prepare({ input: { steps, params }, brief }, { catalog }) {
    const [problem] = catalog.problemsWith(steps, params);
    if (problem) return failed({ code: 'bad_input', message: problem, retryable: false });
    return { kind: 'prepared', brief, checks: [], plan: {} };
  },

  execute: async ({ input }) => ({ kind: 'children', steps: input.steps }),

  // A parent is checked by its children.
  verify: async () => [],
};
