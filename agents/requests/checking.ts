/** Checks a request and resolves what is relative in it, so that it means the same whenever it is taken in. */

import type { Event, Loop, Origin, Request } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { loopId } from '../base/hashing.ts';
import { capitalise } from '../base/text.ts';
import { instant } from '../base/time.ts';
import { conform, faultInInput, unknownName } from '../base/validation.ts';
import type { Fault } from '../base/violations.ts';
import { parseWhen } from '../base/when/index.ts';
import type { UserDocument } from '../config/document.ts';
import { unmetDemand } from '../policy/demands.ts';
import type { ExecutorTable } from '../policy/executor-table.ts';
import { structureOfExchange } from '../policy/free-text.ts';
import { executorOfStep } from '../policy/routing.ts';
import type { ListedSteps } from '../policy/steps.ts';
import { faultsInSteps, listedStepsIn, startOfStep, unknownAgents } from '../policy/steps.ts';
import { faultInSettings } from '../policy/task-settings.ts';
import type { Settings } from '../runtime/settings.ts';
import { misplacedInBacklog, withBacklogAsInput } from './backlogs.ts';
import { draftLoop, startOf } from './drafting.ts';
import type { LoopFinder } from './lookup.ts';
import { resolveId } from './lookup.ts';
import { resolvePaths, resolveWorkspace } from './places.ts';
import { withTimingFromWords } from './timing.ts';
import { misplacedPart, unusedPart, withStepsAsInput } from './workflows.ts';

export interface Arrival {
  origin: Origin;
  /** Where the user stands, if anywhere. */
  folder?: string;
  /** Makes the id, if the request has no key, so that taking it in twice gives one loop. */
  seed?: string;
  /** The file that it was written in, for errors to point at. */
  document?: UserDocument;
  /** Any time in its words has been dealt with, so those that are left are what it is about. */
  isTimeRead?: boolean;
}

/** Throws if there is a fault. The error names the line, if the request came from a file. */
function refuseIf(fault: Fault | null | undefined, document: UserDocument | undefined): void {
  if (!fault) return;
  if (document) throw document.error(fault);
  // A message that opens with a field's name keeps that name's spelling.
  const sentence = fault.message.replace(/^(in|there|unknown|the|a) /, capitalise);
  throw usageError('bad_request', sentence, fault.hint);
}

export const scrubRequest = ({ secrets, executors }: Settings, request: Request): Request =>
  secrets.scrub(request, structureOfExchange(executors.all()));

function unknownNameIn(settings: Settings, request: Request): Fault | undefined {
  const [executorFault] = unknownName('executor', request.executor, settings.executors.names(), ['executor']);
  const [agentFault] = unknownAgents(settings, request);
  return executorFault ?? agentFault;
}

/** A copy of the request that fits its schema and holds no secrets, with any steps or backlog moved into its input. */
function normalize(settings: Settings, typed: Request, { folder, document }: Arrival): Request {
  const copy: Request = JSON.parse(JSON.stringify(typed));
  refuseIf(conform('request', copy), document);
  refuseIf(misplacedInBacklog(settings.executors, copy), document);
  const scrubbed = scrubRequest(settings, withBacklogAsInput(settings, copy, folder));
  refuseIf(misplacedPart(settings.executors, scrubbed), document);
  const request = withStepsAsInput(settings.executors, scrubbed);
  // Striking out a secret can make a text longer than its limit.
  if (request.text) refuseIf(conform('request', request), document);
  request.text = (request.text ?? '').replace(/\r\n?/g, '\n').trim();
  if (!request.text)
    refuseIf({ path: ['text'], message: 'there is no text in the request.', hint: 'Say what is wanted.' }, document);
  refuseIf(unknownNameIn(settings, request), document);
  return request;
}

/** Turns times, the workspace and short ids into their full forms, in place. */
function resolveFields(home: LoopFinder, request: Request, { folder, document }: Arrival, now: number): void {
  const resolveField = <Key extends keyof Request>(
    key: Key,
    resolve: (value: NonNullable<Request[Key]>) => Request[Key],
  ): void => {
    const value = request[key];
    try {
      if (value !== undefined) request[key] = resolve(value);
    } catch (error) {
      if (!(error instanceof LoopError)) throw error;
      const { code, message, hint } = error;
      throw document?.error({ path: [key], message, hint }) ?? usageError(code, message, hint);
    }
  };
  const { zone } = home.settings;
  resolveField('at', (words) => parseWhen(words, { now, zone }));
  resolveField('due', (words) => parseWhen(words, { now, zone }));
  const start = { now: startOf(request.at, now), zone };
  resolveField('until', (words) => parseWhen(words, start));
  refuseIf(faultInSettings(request, start), document);
  resolveField('workspace', (reference) => resolveWorkspace(home.settings, reference, folder));
  resolveField('after', (ids) => [...new Set(ids.map((id) => resolveId(home, id)))]);
  resolveField('follow', (id) => resolveId(home, id));
}

/** Whether the loop's executor could act on all that the loop asks of it. */
function faultForExecutor(executors: ExecutorTable, draft: Loop, wasInputGiven: boolean): Fault | undefined {
  const executor = executors.get(draft.executor);
  if (!executor) return undefined;
  const fault = wasInputGiven ? faultInInput(executor.input, draft.input) : null;
  if (!fault) return unmetDemand(executors, executor, draft);
  return { ...fault, path: ['input', ...fault.path], message: `in the input for ${executor.name}, ${fault.message}` };
}

function resolveSteps(settings: Settings, listed: ListedSteps, draft: Loop, { folder, document }: Arrival): void {
  const start = startOf(draft.at, Date.parse(draft.created_at));
  const [fault] = faultsInSteps(settings, listed, start);
  refuseIf(fault ?? unusedPart(settings, listed, draft), document);
  const present = { now: start, zone: settings.zone };
  for (const step of listed.steps) {
    if (step.at) step.at = parseWhen(step.at, present);
    if (step.until) step.until = parseWhen(step.until, startOfStep(step, present));
    if (step.workspace) step.workspace = resolveWorkspace(settings, step.workspace, folder);
    const workspace = step.workspace ?? draft.workspace;
    resolvePaths(settings, executorOfStep(settings, step), step.input ?? {}, { folder, workspace });
  }
}

/** Completes an input that was given with what the words say, and resolves the paths in it, in place. */
function resolveInput(settings: Settings, request: Request, draft: Loop, arrival: Arrival): void {
  const { executor, input, workspace, at } = draft;
  // The words will not be read for a time again once the input is complete, so that time is stored in the request too.
  request.input = input;
  if (at) request.at = at;
  resolvePaths(settings, executor, input, { folder: arrival.folder, workspace });
  const listed = listedStepsIn(settings.executors, executor, input);
  if (listed) resolveSteps(settings, listed, draft, arrival);
}

/** The event for a request. It throws a usage error if any part of the request could not be honoured. */
export function checkRequest(home: LoopFinder, typed: Request, arrival: Arrival): Event {
  const { settings, store } = home;
  const { origin, folder, seed, document } = arrival;
  const now = store.clock.now();
  const normalized = normalize(settings, typed, arrival);
  const request = arrival.isTimeRead
    ? normalized
    : withTimingFromWords(settings, normalized, { now, zone: settings.zone });
  resolveFields(home, request, arrival, now);

  const id = loopId(request.key === undefined ? seed : `key:${request.key}`);
  const event: Event = { id, received_at: instant(now), origin, request };
  if (folder) event.folder = folder;
  const draft = draftLoop(settings, store, event);
  refuseIf(faultForExecutor(settings.executors, draft, request.input !== undefined), document);
  if (request.input && settings.executors.get(draft.executor)) resolveInput(settings, request, draft, arrival);
  return event;
}
