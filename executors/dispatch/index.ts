import { failed } from '../contract.ts';
import { compileUserSchema } from '../shared/user-schema.ts';
import { type Dispatch, NEEDS } from './types.ts';
import { WORDING } from './wording.ts';

export const dispatch: Dispatch = {
  name: 'dispatch',
  description: 'Hands a self-contained task to an agent that can read the workspace, and checks its answer.',
  needs: NEEDS,
  input: 'dispatch-input',
  output: 'dispatch-output',
  takes: ['checks', 'agent'],
  traits: { wording: WORDING, defaultFor: 'question for an agent', keepsWork: true },
  conflictIn: ({ agent, input: { agents } }) =>
    agent && agents && !agents.includes(agent) ? `the agent ${agent} is not among the agents in its input.` : undefined,

  async prepare({ input: { schema, agents }, agent, brief, checks, suggested_checks, by_model }, tools) {
    try {
      if (schema) compileUserSchema(schema);
    } catch (error) {
      return failed({
        code: 'bad_input',
        message: `Its schema is not valid: ${(error as Error).message}`,
        retryable: false,
      });
    }
    const obstacle = (agents ?? [agent]).map((name) => tools.agents.unavailable(name)).find(Boolean);
    const form = schema
      ? `Answer with JSON alone, which must fit this schema:\n${JSON.stringify(schema)}`
      : 'Answer in plain text.';
    return (
      obstacle ?? {
        kind: 'prepared',
        brief: tools.prompts.render('dispatch', { brief, form }),
        checks: [...checks, ...(suggested_checks ?? [])],
        plan: { unvetted: by_model === true && !checks.length },
      }
    );
  },
  execute: async (action, tools) => (await import('./ask.ts')).ask(action, tools),
  verify: async (action, result, tools) => (await import('./verify.ts')).verify(action, result, tools),
};
