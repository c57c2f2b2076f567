import type { Data, Failed } from '../../schemas/index.ts';
import { failed } from '../contract.ts';
import { messageOf } from '../shared/error-message.ts';
import { compileUserSchema } from '../shared/user-schema.ts';
import { type Dispatch, NEEDS } from './types.ts';
import { WORDING } from './wording.ts';

function refuseInvalidSchema(schema: Data): Failed | undefined {
  try {
    compileUserSchema(schema);
    return undefined;
  } catch (error) {
    return failed({ code: 'bad_input', message: `Its schema is not valid: ${messageOf(error)}`, retryable: false });
  }
}

function describeAnswerForm(schema: Data | undefined): string {
  if (!schema) return 'Answer in plain text.';
  return `Answer with JSON alone, which must fit this schema:\n${JSON.stringify(schema)}`;
}

export const dispatch: Dispatch = {
  name: 'dispatch',
  description: 'Hands a self-contained task to an agent that can read the workspace, and checks its answer.',
  needs: NEEDS,
  input: 'dispatch-input',
  output: 'dispatch-output',
  takes: ['checks', 'agent'],
  traits: { wording: WORDING, defaultFor: 'question for an agent', keepsWork: true },

  conflictIn({ agent, input: { agents } }) {
    if (!agent || !agents || agents.includes(agent)) return undefined;
    return `the agent ${agent} is not among the agents in its input.`;
  },

  async prepare({ input: { schema, agents }, agent, brief, checks, suggested_checks = [], by_model }, tools) {
    const refusal = schema && refuseInvalidSchema(schema);
    if (refusal) return refusal;
    for (const name of agents ?? [agent]) {
      const obstacle = tools.agents.unavailable(name);
      if (obstacle) return obstacle;
    }
    return {
      kind: 'prepared',
      brief: tools.prompts.render('dispatch', { brief, form: describeAnswerForm(schema) }),
      checks: [...checks, ...suggested_checks],
      plan: { unvetted: by_model === true && !checks.length, suggested: suggested_checks },
    };
  },

  async execute(action, tools) {
    const { askAgents } = await import('./ask.ts');
    return askAgents(action, tools);
  },

  async verify(action, result, tools) {
    const { verify } = await import('./verify.ts');
    return verify(action, result, tools);
  },

  challenge: {
    applies: ({ input }) => input.challenge !== false,
    invite: async (...args) => (await import('./challenge.ts')).invite(...args),
    examine: async (...args) => (await import('./challenge.ts')).examine(...args),
  },
};
