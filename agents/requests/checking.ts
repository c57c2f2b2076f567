/** Checks a request and resolves what is relative in it, so that it means the same whenever it is taken in. */

import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { Executor } from '../../executors/contract.ts';
import type { Data, Event, Origin, Request, Step, WorkflowInput } from '../../schemas/index.ts';
import { isFolder } from '../base/disk.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { loopId } from '../base/hashing.ts';
import { absolutePath } from '../base/paths.ts';
import { instant, parseWhen } from '../base/time.ts';
import { conform, faultInInput, unknownName } from '../base/validation.ts';
import type { Fault } from '../base/violations.ts';
import { readUserFile, UserDocument } from '../config/document.ts';
import { findWorkspace } from '../config/workspaces.ts';
import { takes, unmetDemand } from '../policy/demands.ts';
import { structureOfExchange } from '../policy/free-text.ts';
import { referencesIn } from '../policy/references.ts';
import { executorOfStep, faultsInSteps } from '../policy/steps.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { draftLoop } from './drafting.ts';
import { resolveId } from './lookup.ts';

export interface Arrival {
  origin: Origin;
  /** Where the user stands, if anywhere. */
  folder?: string;
  /** Makes the id, if the request has no key, so that taking it in twice gives one loop. */
  seed?: string;
  /** The file that it was written in, for errors to point at. */
  document?: UserDocument;
}

/** Any other file is the request's text. */
export const holdsFields = ({ file }: UserDocument): boolean => /\.(json|ya?ml)$/i.test(file);

const isParameterUsed = (steps: unknown, name: string): boolean =>
  referencesIn(steps).some((path) => path.split('.', 2).join('.') === `params.${name}`);

/** A file's parameters are defaults, and one that no step uses asks for nothing. */
function withoutSpareDefaults(request: Request): Request {
  const used = Object.entries(request.params ?? {}).filter(([name]) => isParameterUsed(request.steps, name));
  return request.params ? { ...request, params: Object.fromEntries(used) } : request;
}

export function requestIn(document: UserDocument): Request {
  const extension = extname(document.file).toLowerCase();
  if (holdsFields(document)) {
    const request = document.as('request');
    if (!request.steps) return request;
    return withoutSpareDefaults({ text: `Workflow ${basename(document.file, extension)}`, ...request });
  }
  if (!['.txt', '.md', '.markdown', ''].includes(extension)) {
    throw usageError(
      'bad_request',
      `${basename(document.file)} is not a kind of file that holds a request.`,
      'Use .txt, .md, .json or .yaml.',
    );
  }
  return document.as('request', { text: document.text.trim() });
}

export function requestFile(path: string): UserDocument {
  const bytes = readUserFile(path);
  if (bytes === undefined) throw usageError('bad_request', `There is no file ${path}.`, 'Check the path.');
  return new UserDocument(path, bytes, 'bad_request');
}

/** What is given goes over the file, and parameters do so one by one. */
export const mergeRequests = (file: Request, given: Request): Request => ({
  ...file,
  ...given,
  ...(file.params && { params: { ...file.params, ...given.params } }),
});

export function resolveWorkspace({ home, config }: Runtime, reference: string, folder = home): string {
  if (Object.hasOwn(config.loops.workspaces, reference)) return reference;
  const path = absolutePath(reference, folder);
  if (isFolder(path)) return path;
  const names = Object.keys(config.loops.workspaces);
  const hint = `Give a folder that exists${names.length ? `, or one of ${names.join(', ')}` : ''}.`;
  throw usageError('bad_request', `"${reference}" is neither a configured workspace nor a folder.`, hint);
}

/** Makes the paths in an input absolute: from where the user stands if they are there, and else from the workspace. */
function locatePaths(
  runtime: Runtime,
  executor: Executor | undefined,
  input: Data,
  event: Event,
  reference = runtime.config.loops.default_workspace,
): void {
  const workspace = reference && findWorkspace(runtime.home, runtime.config.loops, reference)?.path;
  const bases = [event.folder, workspace].filter((base) => typeof base === 'string');
  const locate = (path: unknown): unknown => {
    if (typeof path !== 'string' || /^[a-z][a-z\d+.-]*:\/\//i.test(path) || referencesIn(path).length) return path;
    const candidates = (bases.length ? bases : [runtime.home]).map((base) => absolutePath(path, base));
    return candidates.find((candidate) => existsSync(candidate)) ?? candidates[0] ?? path;
  };
  for (const field of executor?.pathFields ?? [])
    if (input[field] !== undefined) input[field] = [input[field]].flat().map(locate);
}

/** What is given to a workflow as a whole must reach at least one of its steps. */
function* unusedByWorkflow(
  runtime: Runtime,
  { steps, params = {} }: WorkflowInput,
  agent: string | null,
): Generator<Fault> {
  for (const name of Object.keys(params).filter((each) => !isParameterUsed(steps, each))) {
    const hint = `Use it as {{params.${name}}}, correct its name, or leave it out.`;
    yield { path: ['params', name], message: `there is no step that uses the parameter "${name}".`, hint };
  }
  const needsAgent = (step: Step): boolean =>
    !step.agent && takes(runtime.executors.get(executorOfStep(runtime, step)), 'agent');
  if (agent && !steps.some(needsAgent))
    yield { path: ['agent'], message: `there is no step that would use the agent ${agent}.`, hint: 'Leave it out.' };
}

/** Makes a request with steps into one for the workflow executor. */
function asWorkflow({ steps, params, ...request }: Request, refuse: (fault: Fault) => never): Request {
  if (!steps && request.executor !== 'workflow') {
    const hint = 'Parameters are for a workflow: give one with --file.';
    if (params) refuse({ path: ['params'], message: 'there are no steps for its parameters to fill in.', hint });
    return request;
  }
  const hint = 'Give it on the step that it is for.';
  if (request.checks?.length) refuse({ path: ['checks'], message: 'a workflow as a whole cannot have a check.', hint });
  if (!steps) {
    const merged = { ...(request.input?.params as Data | undefined), ...params };
    return params ? { ...request, input: { ...request.input, params: merged } } : request;
  }
  if (request.executor && request.executor !== 'workflow')
    refuse({ path: ['executor'], message: 'a workflow as a whole cannot have an executor.', hint });
  if (Object.keys(request.input ?? {}).length)
    refuse({ path: ['input'], message: 'a workflow as a whole cannot have an input, or --repeat.', hint });
  return { ...request, text: request.text ?? 'Workflow', executor: 'workflow', input: { steps, params: params ?? {} } };
}

export const scrubRequest = ({ secrets, executors }: Runtime, request: Request): Request =>
  secrets.scrub(request, structureOfExchange(executors.values()));

function resolveInput(runtime: Runtime, event: Event, refuse: (fault: Fault) => never): void {
  const { executor: name, input, workspace, checks, agent, at } = draftLoop(runtime, runtime.store, event);
  const executor = runtime.executors.get(name);
  if (!executor) return;
  const fault = event.request.input && faultInInput(executor.input, input);
  if (fault)
    refuse({ ...fault, path: ['input', ...fault.path], message: `in the input for ${name}, ${fault.message}` });
  const unmet = unmetDemand(executor, { input, checks, agent });
  if (unmet) refuse(unmet);
  if (!event.request.input) return;
  // Once the input holds what the words say, they are only a title. So their time is kept as well.
  event.request.input = input;
  if (at) event.request.at = at;
  locatePaths(runtime, executor, input, event, workspace ?? undefined);
  if (name !== 'workflow') return;
  const { steps, params } = input as unknown as WorkflowInput;
  for (const faulty of faultsInSteps(runtime, steps, params)) refuse(faulty);
  for (const unused of unusedByWorkflow(runtime, { steps, params }, agent)) refuse(unused);
  for (const step of steps) {
    step.workspace &&= resolveWorkspace(runtime, step.workspace, event.folder);
    locatePaths(
      runtime,
      runtime.executors.get(executorOfStep(runtime, step)),
      step.input ?? {},
      event,
      step.workspace ?? workspace ?? undefined,
    );
  }
}

export function toEvent(runtime: Runtime, typed: Request, { origin, folder, seed, document }: Arrival): Event {
  const refuse = (fault: Fault): never => {
    const sentence = fault.message.replace(
      /^(in|there|unknown|the|a) /,
      (word) => word.charAt(0).toUpperCase() + word.slice(1),
    );
    throw document?.error(fault) ?? usageError('bad_request', sentence, fault.hint);
  };
  const given: Request = JSON.parse(JSON.stringify(typed));
  const fault = conform('request', given);
  if (fault) refuse(fault);
  const request = asWorkflow(scrubRequest(runtime, given), refuse);
  const grown = request.text && conform('request', request);
  if (grown) refuse(grown);
  request.text = (request.text ?? '').replace(/\r\n?/g, '\n').trim();
  if (!request.text)
    refuse({ path: ['text'], message: 'there is no text in the request.', hint: 'Say what is wanted.' });
  for (const unknown of unknownName('executor', request.executor, runtime.executorNames, ['executor'])) refuse(unknown);

  const { agents, remote } = runtime.config.agents;
  // A worker has agents of its own.
  for (const unknown of remote ? [] : unknownName('agent', request.agent, Object.keys(agents), ['agent']))
    refuse(unknown);

  const now = Date.now();
  const resolve = <Key extends keyof Request>(
    key: Key,
    how: (value: NonNullable<Request[Key]>) => Request[Key],
  ): void => {
    const value = request[key];
    try {
      if (value !== undefined) request[key] = how(value);
    } catch (error) {
      if (!(error instanceof LoopError)) throw error;
      throw (
        document?.error({ path: [key], message: error.message, hint: error.hint }) ??
        usageError(error.code, error.message, error.hint)
      );
    }
  };
  resolve('at', (words) => parseWhen(words, now));
  resolve('due', (words) => parseWhen(words, now));
  resolve('workspace', (reference) => resolveWorkspace(runtime, reference, folder));
  resolve('after', (ids) => [...new Set(ids.map((id) => resolveId(runtime, id)))]);
  resolve('follow', (id) => resolveId(runtime, id));

  const id = loopId(request.key === undefined ? seed : `key:${request.key}`);
  const event: Event = { id, received_at: instant(now), origin, request, ...(folder && { folder }) };
  resolveInput(runtime, event, refuse);
  return event;
}
