import type { ExecutorCatalog } from '../../executors/capabilities/catalog.ts';
import type { Executor } from '../../executors/contract.ts';
import { LoopError } from '../base/errors.ts';
import { schemaOf } from '../base/validation.ts';
import { takes } from '../policy/demands.ts';
import { executorByWording } from '../policy/routing.ts';
import { faultsInSteps } from '../policy/steps.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** An executor of the home whose schema is not valid is not offered. `doctor` names it. */
function describe(executor: Executor): ReturnType<ExecutorCatalog['executors']> {
  const { name, description, examples } = executor;
  try {
    const input = schemaOf(executor.input);
    return [
      {
        name,
        description: examples ? `${description} Such as: ${examples.join('; ')}` : description,
        input,
        takesAgent: takes(executor, 'agent'),
        getsPlanChecks: executor.traits?.getsPlanChecks ?? false,
        needsRole: executor.traits?.needsRole,
      },
    ];
  } catch (error) {
    if (error instanceof LoopError) return [];
    throw error;
  }
}

export function createCatalog(runtime: Runtime): ExecutorCatalog {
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
