import type { Catalog } from '../../executors/capabilities/catalog.ts';
import type { Executor } from '../../executors/contract.ts';
import { LoopError } from '../errors.ts';
import { schemaOf } from '../loops/shapes.ts';
import { faultsInSteps } from '../loops/steps.ts';
import { executorByWording } from '../policy/routing.ts';
import type { Runtime } from '../runtime.ts';

/** An executor of the home whose schema is not valid is not offered. `doctor` names it. */
function describe(executor: Executor): ReturnType<Catalog['executors']> {
  const { name, description, examples } = executor;
  try {
    const input = schemaOf(executor.input);
    return [{ name, description: examples ? `${description} Such as: ${examples.join('; ')}` : description, input }];
  } catch (error) {
    if (error instanceof LoopError) return [];
    throw error;
  }
}

export function createCatalog(runtime: Runtime): Catalog {
  const { executors, recipients, limits } = runtime.config.policies;
  return {
    executors: () =>
      [...runtime.executors.values()]
        .filter(({ name }) => name !== 'workflow' && executors[name]?.enabled !== false)
        .flatMap(describe),
    recipients: ['owner', ...Object.keys(recipients)],
    limits: { steps: limits.plan_steps, depth: limits.plan_depth },
    route: (text, demands) => executorByWording(text, demands ?? {}) ?? 'research',
    problemsWith: (steps, params) => [...faultsInSteps(runtime, steps, params)].map(({ message }) => message),
  };
}
