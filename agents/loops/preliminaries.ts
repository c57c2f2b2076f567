/** What a model may do for a loop before its attempt. Each is claimed and recorded as an action, and uses no attempt. */
import type { Executor } from '../../executors/contract.ts';
import type { Data } from '../../schemas/index.ts';
import { oneLine } from '../base/text.ts';

const SHARED = { needs: ['catalog', 'model', 'prompts'], input: {}, output: {}, verify: async () => [] } as const;

export const observer: Executor<'catalog' | 'model' | 'prompts'> = {
  ...SHARED,
  name: 'observer',
  description: 'Titles and classifies a request.',
  async prepare({ text }, { catalog, model, prompts }) {
    const offered = catalog.executors().filter(({ name }) => name !== 'planner' || model.has('planner'));
    const executors = offered.map(({ name, description }) => `- ${name}: ${description}`).join('\n');
    return {
      kind: 'prepared',
      brief: prompts.render('observer', { request: text.slice(0, 8000), executors }),
      checks: [],
      plan: { offered: offered.map(({ name }) => name) },
    };
  },
  async execute({ brief, plan }, { model }) {
    const objections = ({ executor }: Data): string[] =>
      (plan.offered as unknown[]).includes(executor) ? [] : ['Choose one of the listed executors.'];
    const reply = await model.ask({
      role: 'observer',
      prompt: brief,
      schema: 'replies-observer',
      objections: (each) => objections({ ...each }),
    });
    return { kind: 'revised', ...(reply && { title: oneLine(reply.title, 80), executor: reply.executor }) };
  },
};

/** Its input is `{context, of, words}`. With no usable summary, the rules cut the context. */
export const condenser: Executor<'catalog' | 'model' | 'prompts'> = {
  ...SHARED,
  name: 'condenser',
  description: 'Shortens a brief’s context.',
  async prepare({ text, input }, { prompts }) {
    const values = { goal: text.slice(0, 8000), context: String(input.context), words: String(input.words) };
    return { kind: 'prepared', brief: prompts.render('condenser', values), checks: [], plan: {} };
  },
  async execute({ brief, input }, { model }) {
    const reply = await model.ask({ role: 'condenser', prompt: brief, schema: 'replies-condenser' });
    return { kind: 'revised', condensed: { of: String(input.of), text: reply?.summary ?? '' } };
  },
};

export const PRELIMINARIES = new Map([observer, condenser].map((executor) => [executor.name, executor as Executor]));
