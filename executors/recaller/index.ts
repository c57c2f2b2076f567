import type { Executor } from '../contract.ts';
import type { FactsToRecall } from '../traits.ts';

export const recaller: Executor<'embeddings' | 'memory', FactsToRecall> = {
  name: 'recaller',
  description: 'Finds the remembered facts that are close to a request in meaning.',
  needs: ['embeddings', 'memory'],
  input: {},
  output: {},
  traits: { preliminary: true, defaultFor: 'facts to recall' },

  prepare: async () => ({ kind: 'prepared', brief: 'Recall facts by their meaning.', checks: [], plan: {} }),

  async execute({ text, input }, { embeddings, memory }) {
    const { closestFacts } = await import('./closest.ts');
    const { facts, problem } = await closestFacts(text, memory.facts(), embeddings);
    return {
      kind: 'revised',
      // This is set after a failure too, so that the loop goes on without asking again.
      recalled: { of: input.of, facts: facts.slice(0, input.most).map(({ id }) => id) },
      remark: problem && `Memory fell back to words. ${problem}`,
    };
  },

  // It revises the loop and produces nothing, so there is nothing to check.
  verify: async () => [],
};
