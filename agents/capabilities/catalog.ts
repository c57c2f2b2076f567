import type { Catalog } from '../../executors/capabilities/catalog.ts';
import { schemaOf } from '../loops/shapes.ts';
import { faultsInSteps } from '../loops/steps.ts';
import { executorFor } from '../policy/routing.ts';
import type { Runtime } from '../runtime.ts';

export function createCatalog(runtime: Runtime): Catalog {
  const { executors, recipients, limits } = runtime.config.policies;
  return {
    executors: () =>
      [...runtime.executors.values()]
        .filter(({ name }) => name !== 'workflow' && executors[name]?.enabled !== false)
        .map(({ name, description, examples, input }) => ({
          name,
          description: examples ? `${description} Such as: ${examples.join('; ')}` : description,
          input: schemaOf(input),
        })),
    recipients: ['owner', ...Object.keys(recipients)],
    limits: { steps: limits.plan_steps, depth: limits.plan_depth },
    route: (text) => executorFor(text) ?? 'research',
    problemsWith: (steps, params) => [...faultsInSteps(runtime, steps, params)].map(({ message }) => message),
  };
}
