/** Compares texts by meaning. The parts that do the work load on first use. */

import type { Embeddings } from '../../../executors/capabilities/embeddings.ts';
import type { CallContext } from '../context.ts';
import type { Allowance } from './allowance.ts';

const NOT_CONFIGURED = 'No model is set up for search by meaning. Set roles.embeddings in config/agents.yaml.';

export function createEmbeddings(context: CallContext): Embeddings {
  const [name] = context.config.agents.roles.embeddings ?? [];
  // All the comparisons of one call share it.
  let allowance: Promise<Allowance> | undefined;
  return {
    isConfigured: name !== undefined,
    async compare(query, texts) {
      if (!texts.length) return { scores: [] };
      if (name === undefined) return { scores: texts.map(() => undefined), problem: NOT_CONFIGURED };
      const { allowanceFor } = await import('./allowance.ts');
      const { Comparison } = await import('./comparison.ts');
      allowance ??= allowanceFor(context);
      return new Comparison(context, name, await allowance, texts).run(query);
    },
  };
}
