import type { Executor } from '../contract.ts';
import type { LongContext } from '../traits.ts';

const LONGEST_GOAL = 8000;

export const condenser: Executor<'model' | 'prompts', LongContext> = {
  name: 'condenser',
  description: 'Has a model summarise context that does not fit in a brief.',
  needs: ['model', 'prompts'],
  input: {},
  output: {},
  traits: { preliminary: true, defaultFor: 'long context', needsRole: 'condenser' },

  async prepare({ text, input }, { prompts }) {
    const values = { goal: text.slice(0, LONGEST_GOAL), context: input.context, words: String(input.words) };
    return { kind: 'prepared', brief: prompts.render('condenser', values), checks: [], plan: {} };
  },

  async execute({ brief, input }, { model }) {
    const reply = await model.ask({ role: 'condenser', prompt: brief, schema: 'replies-condenser' });
    // An empty summary has the rules cut the context, and keeps the model from being asked again.
    return { kind: 'revised', condensed: { of: input.of, text: reply?.summary ?? '' } };
  },

  // It revises the loop and produces nothing, so there is nothing to check.
  verify: async () => [],
};
