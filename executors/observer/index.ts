import type { Data } from '../../schemas/index.ts';
import type { Executor } from '../contract.ts';

const LONGEST_REQUEST = 8000;

export const observer: Executor<'catalog' | 'model' | 'prompts', Data, Data, { offered: string[] }> = {
  name: 'observer',
  description: 'Has a model give a new request a title and choose its executor.',
  needs: ['catalog', 'model', 'prompts'],
  input: {},
  output: {},
  traits: { preliminary: true, defaultFor: 'unread request', needsRole: 'observer' },

  async prepare({ text }, { catalog, model, prompts }) {
    const offered = catalog.executors().filter(({ needsRole }) => !needsRole || model.has(needsRole));
    const executors = offered.map(({ name, description }) => `- ${name}: ${description}`).join('\n');
    const brief = prompts.render('observer', { request: text.slice(0, LONGEST_REQUEST), executors });
    return { kind: 'prepared', brief, checks: [], plan: { offered: offered.map(({ name }) => name) } };
  },

  async execute({ brief, plan }, { model }) {
    const reply = await model.ask({
      role: 'observer',
      prompt: brief,
      schema: 'replies-observer',
      objections: ({ executor }) => (plan.offered.includes(executor) ? [] : ['Choose one of the listed executors.']),
    });
    // With no usable reply, the title and the executor that the rules chose stay.
    if (!reply) return { kind: 'revised' };
    return { kind: 'revised', title: reply.title, executor: reply.executor };
  },

  // It revises the loop and produces nothing, so there is nothing to check.
  verify: async () => [],
};
