/** The capability by which an executor learns what other executors there are, so as to hand work on. */

import type { ExecutorCatalog, OfferedExecutor } from '../../executors/capabilities/catalog.ts';
import type { Executor } from '../../executors/contract.ts';
import type { Traits } from '../../executors/traits.ts';
import type { Clock } from '../base/clock.ts';
import { LoopError } from '../base/errors.ts';
import { isPresent } from '../base/lists.ts';
import { schemaToShow } from '../base/shown-schema.ts';
import { MINUTE, type Present } from '../base/time.ts';
import { parseWhen } from '../base/when/index.ts';
import { recipientNames } from '../channels/messenger.ts';
import { takes } from '../policy/demands.ts';
import type { ExecutorTable } from '../policy/executor-table.ts';
import { chooseWithoutPlanning } from '../policy/routing.ts';
import { faultsInSteps } from '../policy/steps.ts';
import type { Settings } from './settings.ts';

const LONGEST_REPLY_MS = 10 * MINUTE;

/** Undefined for an executor of the home whose schema is not valid. `loop doctor` names it. */
function offerOf(executors: ExecutorTable, executor: Executor): OfferedExecutor | undefined {
  const { name, description, examples } = executor;
  const { getsPlanChecks = false, needsRole, needsInput, readsAttachments } = executors.traitsOf(name);
  try {
    return {
      name,
      description: examples ? `${description} Such as: ${examples.join('; ')}` : description,
      input: schemaToShow(executor.input),
      takesAgent: takes(executor, 'agent'),
      getsPlanChecks,
      needsRole,
      needsInput,
      readsAttachments,
    };
  } catch (error) {
    if (error instanceof LoopError) return undefined;
    throw error;
  }
}

/** A model takes a while to answer, so a time that was now when it was asked does not count. */
function isPast(when: string, present: Present): boolean {
  try {
    return Date.parse(parseWhen(when, present)) < present.now - LONGEST_REPLY_MS;
  } catch (error) {
    if (error instanceof LoopError) return false;
    throw error;
  }
}

export function createCatalog(settings: Settings, clock: Clock): ExecutorCatalog {
  const { executors } = settings;
  const { policies, agents } = settings.config;
  // A model lists steps through its plan, and never by handing them to an executor that takes a list.
  const takesList = ({ defaultFor }: Traits): boolean =>
    defaultFor === 'listed steps' || defaultFor === 'list of changes';
  const isOffered = ({ name }: Executor): boolean =>
    !takesList(executors.traitsOf(name)) && policies.executors[name]?.enabled !== false;
  return {
    executors() {
      const offered = executors.all().filter(isOffered);
      return offered.map((executor) => offerOf(executors, executor)).filter(isPresent);
    },
    recipients: recipientNames(policies.recipients),
    has: {
      webSearch: agents.search !== undefined,
      // A worker has agents of its own.
      codingAgent: Object.keys(agents.agents).length > 0 || agents.remote !== undefined,
    },
    limits: { steps: policies.limits.plan_steps, depth: policies.limits.plan_depth },
    route: (text, demands) => chooseWithoutPlanning(settings, { ...demands, text }),
    isPast: (when) => isPast(when, { now: clock.now(), zone: settings.zone }),
    problemsWith(steps, params) {
      const faults = [...faultsInSteps(settings, { steps, params }, clock.now())];
      return faults.map(({ message }) => message);
    },
  };
}
