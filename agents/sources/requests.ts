/** Checks a request and resolves what is relative in it, so that it means the same whenever it is taken in. */
import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { Event, Origin, Request } from '../../schemas/index.ts';
import { conform, type UserDocument } from '../config/document.ts';
import type { Fault } from '../config/explain.ts';
import { unknownName } from '../config/references.ts';
import { findWorkspace, isFolder } from '../config/workspaces.ts';
import { LoopError, usageError } from '../errors.ts';
import { loopId } from '../hashing.ts';
import { absolutePath } from '../home.ts';
import { draftLoop } from '../loops/drafting.ts';
import { resolveId } from '../loops/lookup.ts';
import type { Runtime } from '../runtime.ts';
import { instant, parseWhen } from '../time.ts';

export interface Arrival {
  origin: Origin;
  /** Where the user stands, if anywhere. */
  folder?: string;
  /** Makes the id, if the request has no key, so that taking it in twice gives one loop. */
  seed?: string;
  /** The file that it was written in, for errors to point at. */
  document?: UserDocument;
}

export function requestIn(document: UserDocument): Request {
  const extension = extname(document.file).toLowerCase();
  if (['.json', '.yaml', '.yml'].includes(extension)) return document.as('request');
  if (!['.txt', '.md', '.markdown', ''].includes(extension)) {
    throw usageError(
      'bad_request',
      `${basename(document.file)} is not a kind of file that holds a request.`,
      'Use .txt, .md, .json or .yaml.',
    );
  }
  return document.as('request', { text: document.text.trim() });
}

export function resolveWorkspace({ home, config }: Runtime, reference: string, folder = home): string {
  if (Object.hasOwn(config.loops.workspaces, reference)) return reference;
  const path = absolutePath(reference, folder);
  if (isFolder(path)) return path;
  const names = Object.keys(config.loops.workspaces);
  const hint = `Give a folder that exists${names.length ? `, or one of ${names.join(', ')}` : ''}.`;
  throw usageError('bad_request', `"${reference}" is neither a configured workspace nor a folder.`, hint);
}

function resolveInput(runtime: Runtime, event: Event, refuse: (fault: Fault) => never): void {
  const draft = draftLoop(runtime, runtime.store, event);
  const executor = runtime.executors.get(draft.executor);
  const { input } = event.request;
  if (!executor || !input) return;
  const fault = conform(executor.input, draft.input);
  if (fault)
    refuse({
      ...fault,
      path: ['input', ...fault.path],
      message: `in the input for ${executor.name}, ${fault.message}`,
    });
  const reference = draft.workspace ?? runtime.config.loops.default_workspace;
  const workspace = reference && findWorkspace(runtime.home, runtime.config.loops, reference)?.path;
  const bases = [event.folder, workspace].filter((base) => typeof base === 'string');
  const locate = (path: string): string => {
    if (/^[a-z][a-z\d+.-]*:\/\//i.test(path)) return path;
    const candidates = (bases.length ? bases : [runtime.home]).map((base) => absolutePath(path, base));
    return candidates.find((candidate) => existsSync(candidate)) ?? candidates[0] ?? path;
  };
  event.request.input = draft.input;
  for (const field of executor.pathFields ?? []) {
    if (Array.isArray(draft.input[field])) draft.input[field] = draft.input[field].map(locate);
  }
}

export function toEvent(runtime: Runtime, typed: Request, { origin, folder, seed, document }: Arrival): Event {
  const refuse = (fault: Fault): never => {
    const sentence = fault.message.replace(
      /^(in|there|unknown) /,
      (word) => word.charAt(0).toUpperCase() + word.slice(1),
    );
    throw document?.error(fault) ?? usageError('bad_request', sentence, fault.hint);
  };
  const request: Request = runtime.secrets.scrub(JSON.parse(JSON.stringify(typed)));
  const fault = conform('request', request);
  if (fault) refuse(fault);
  request.text = request.text.replace(/\r\n?/g, '\n').trim();
  if (!request.text)
    refuse({ path: ['text'], message: 'there is no text in the request.', hint: 'Say what is wanted.' });
  for (const unknown of unknownName('executor', request.executor, runtime.executorNames, ['executor'])) refuse(unknown);

  for (const unknown of unknownName('agent', request.agent, Object.keys(runtime.config.agents.agents), ['agent']))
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
