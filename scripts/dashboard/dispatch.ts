/** Answers a request under /api/ by the table of routes. Every request that arrives here has been authorized. */

import type { IncomingMessage } from 'node:http';
import { asLoopError, usageError } from '../../agents/api/basics.ts';
import { type Runtime, refreshSettings, type Settings } from '../../agents/api/home.ts';
import { MAX_BYTES } from '../../agents/api/requests.ts';
import type { Data } from '../../schemas/index.ts';
import { matchPath } from './match-path.ts';
import { FileReply, notFoundError } from './route.ts';
import { ROUTES } from './routes.ts';

export interface Reply {
  status: number;
  type: string;
  body: string | Buffer;
}

/** Fields for ids, states and times. The page acts on them, so a short, plain value in one is never redacted. */
const STRUCTURE = /^(id|parent|after|status|waiting_for|phase|grade|need|zone|since|until|at|\w+_at)$/;

const isStructure = (keys: string[], text: string): boolean =>
  STRUCTURE.test(keys.at(-1) ?? '') && /^[\w:./+-]{1,32}$/.test(text) && !keys.some(isFreeForm);

/** These hold whatever a request or an executor put there, under any name. */
const isFreeForm = (key: string): boolean => ['input', 'output', 'detail'].includes(key);

function jsonReply({ secrets }: Settings, status: number, value: unknown): Reply {
  return { status, type: 'application/json', body: JSON.stringify(secrets.scrub(value ?? null, isStructure)) };
}

export function errorReply(settings: Settings, thrown: unknown): Reply {
  const { code, message, hint } = asLoopError(thrown);
  return jsonReply(settings, code === 'not_found' ? 404 : 400, { error: { code, message, hint } });
}

async function readBody(request: IncomingMessage): Promise<Data> {
  const badBody = usageError('bad_request', 'The body is not JSON of at most 1 MB.', 'Send it with its length.');
  const length = Number(request.headers['content-length']);
  if (Number.isNaN(length) || length > MAX_BYTES) throw badBody;
  try {
    const text = Buffer.concat(await request.toArray()).toString();
    // Spreading makes an object of any JSON value, such as null.
    return { ...JSON.parse(text) };
  } catch {
    throw badBody;
  }
}

/** It throws if the request fails. */
export async function answerApi(runtime: Runtime, request: IncomingMessage, url: URL): Promise<Reply> {
  for (const [route, handler] of Object.entries(ROUTES)) {
    const [method, pattern] = route.split(' ');
    const params = method === request.method && matchPath(`/api/${pattern}`, url.pathname);
    if (!params) continue;
    const body = method === 'POST' ? await readBody(request) : {};
    refreshSettings(runtime);
    const answer = await handler({ runtime, params, query: url.searchParams, body });
    if (answer instanceof FileReply) return { status: 200, type: answer.type, body: answer.body };
    return jsonReply(runtime.settings, 200, answer);
  }
  throw notFoundError();
}
