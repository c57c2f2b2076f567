/** Chooses the executor for a request that names none. */

import type { Executor } from '../../executors/contract.ts';
import { matchesPattern, PatternTooSlow } from '../../executors/shared/patterns.ts';
import type { AgentsConfig, Data, LoopsConfig, Step, TaskSettings } from '../../schemas/index.ts';
import { usageError } from '../base/errors.ts';
import type { Zone } from '../base/time.ts';
import { takes } from './demands.ts';
import type { ExecutorTable } from './executor-table.ts';
import { isMeasured, namesBranch } from './task-settings.ts';
import { executorByExample, executorByOrder, executorByWording, isCompound, withoutCourtesy } from './wording.ts';

/** What routing goes by. */
export interface Routing {
  executors: ExecutorTable;
  config: { loops: LoopsConfig; agents: AgentsConfig };
  zone: Zone;
  /** An embedding program's own choice. Undefined leaves it to the rules. */
  route?(text: string): string | undefined;
}

/** The parts of a request, a step or a loop that bear on its executor. */
export interface Routable extends TaskSettings {
  text?: string;
  checks?: string[];
  agent?: string | null;
  input?: Data;
}

/** The first of the owner's routes that matches. */
export function findRoute({ routes }: LoopsConfig, text: string): LoopsConfig['routes'][number] | undefined {
  // An accented letter can be typed in two ways, which look the same.
  const opening = text.slice(0, 2000).normalize();
  try {
    return routes.find(({ match }) => matchesPattern(match.normalize(), 'i', opening));
  } catch (error) {
    if (!(error instanceof PatternTooSlow)) throw error;
    const message = `The request cannot be routed. ${error.message}`;
    throw usageError('slow_pattern', message, 'It is under routes in config/loops.yaml.');
  }
}

const isForRepository = (request: Routable): boolean => namesBranch(request) || isMeasured(request);

export function callsForAgent(request: Routable): boolean {
  const { checks = [], agent, agents, input } = request;
  return checks.length > 0 || Boolean(agent ?? agents) || input?.repeat !== undefined || isForRepository(request);
}

/** What the owner has arranged: a program's `route`, then the configured routes, then the executors' examples. */
function ownersChoice({ executors, config, route }: Routing, text: string): string | undefined {
  return route?.(text) ?? findRoute(config.loops, text)?.executor ?? executorByExample(executors, text);
}

export const isClaimedByOwner = (routing: Routing, text: string): boolean => ownersChoice(routing, text) !== undefined;

/** The executor that the request's words point to. Undefined if it would only get one by default. */
export const claimantOf = (routing: Routing, text: string): string | undefined =>
  ownersChoice(routing, text) ?? executorByOrder(routing.executors, text) ?? executorByWording(routing.executors, text);

/**
 * The wording decides, with two exceptions. If no wording matches, a check or an agent makes it a code change. A question
 * for which an agent is named goes to that agent.
 */
function choiceByRequest(executors: ExecutorTable, request: Routable): string | undefined {
  const claimant = executorByWording(executors, request.text ?? '');
  if (!claimant) return callsForAgent(request) ? executors.defaultFor('code change')?.name : undefined;
  if (executors.traitsOf(claimant).yieldsToCode && callsForAgent(request))
    return executors.defaultFor('code change')?.name;
  const isQuestion = claimant === executors.defaultFor('question')?.name;
  if (isQuestion && (request.agent ?? request.agents) && !request.checks?.length)
    return executors.defaultFor('question for an agent')?.name;
  return claimant;
}

/**
 * If the home can plan, a request that names several kinds of work, or none, is planned. `earlier` is the executor of
 * the work that the request goes on from, and is kept if the wording does not say.
 */
export function chooseExecutor(routing: Routing, request: Routable, earlier?: string): string {
  const { executors, config } = routing;
  const { text = '' } = request;
  const arranged = ownersChoice(routing, text);
  if (arranged) return arranged;

  const planning = executors.defaultFor('goal to plan', config.agents.roles)?.name;
  if (planning && isCompound(executors, text) && !isForRepository(request)) return planning;
  if (earlier && !executorByWording(executors, text)) {
    const earlierWillDo = !callsForAgent(request) || takes(executors.get(earlier), 'agent');
    if (earlierWillDo) return earlier;
  }
  return choiceByRequest(executors, request) ?? planning ?? executors.requireDefaultFor('question').name;
}

/** As `chooseExecutor`, for what someone has just asked for. Only such a request can make a watch. */
export function chooseForOrder(routing: Routing, request: Routable): string {
  const { text = '' } = request;
  return ownersChoice(routing, text) ?? executorByOrder(routing.executors, text) ?? chooseExecutor(routing, request);
}

/** The executor that does the request by itself, for a goal that could not be split into steps. */
export function chooseWithoutPlanning(routing: Routing, request: Routable): string {
  const { executors } = routing;
  const arranged = ownersChoice(routing, request.text ?? '');
  if (arranged && executors.traitsOf(arranged).defaultFor !== 'goal to plan') return arranged;
  return choiceByRequest(executors, request) ?? executors.requireDefaultFor('question').name;
}

export const executorOfStep = (routing: Routing, step: Step): string => step.executor ?? chooseExecutor(routing, step);

/** What an executor reads from a request whose time has been taken out, such as a recipient. */
export const readInput = (executor: Executor | undefined, text: string): Data =>
  executor?.understand?.(withoutCourtesy(text), () => null)?.input ?? {};
