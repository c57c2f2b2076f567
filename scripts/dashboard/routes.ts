/** What the page can ask for under /api/. Every request that arrives here has been authorized. */

import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import type { Operation } from '../../agents/api/acting.ts';
import {
  accept,
  act,
  answer,
  approve,
  cancel,
  localUser,
  pause,
  reject,
  resolve,
  retry,
} from '../../agents/api/acting.ts';
import { LoopError, usageError } from '../../agents/api/basics.ts';
import { type Runtime, refreshSettings } from '../../agents/api/home.ts';
import { MAX_BYTES } from '../../agents/api/requests.ts';
import { submit } from '../../agents/api/submitting.ts';
import { isStoredPicture, list, show } from '../../agents/api/views.ts';
import type { Data } from '../../schemas/index.ts';
import { detail, overview } from './views.ts';

export interface Reply {
  status: number;
  type: string;
  body: string | Buffer;
}

const MAX_LISTED_LOOPS = 500;

/** Each is given the text that was typed beside its button. */
const OPERATIONS = new Map<string, (text: string) => Operation>([
  ['approve', () => approve],
  ['reject', (reason) => reject(reason || undefined)],
  ['answer', answer],
  ['accept', () => accept],
  ['cancel', () => cancel],
  ['retry', (note) => retry(note || undefined)],
  ['happened', () => resolve(true)],
  ['again', () => resolve(false)],
]);

const jsonReply = (value: unknown): Reply => ({ status: 200, type: 'application/json', body: JSON.stringify(value) });

const notFoundError = (): LoopError =>
  new LoopError('not_found', 'There is nothing at this address.', 'Go back to the first page.');

const badBodyError = (): LoopError =>
  usageError('bad_request', 'The body is not JSON of at most 1 MB.', 'Send it with its length.');

async function readBody(request: IncomingMessage): Promise<Data> {
  const length = Number(request.headers['content-length']);
  if (Number.isNaN(length) || length > MAX_BYTES) throw badBodyError();
  try {
    const text = Buffer.concat(await request.toArray()).toString();
    // Spreading makes an object of any JSON value, such as null.
    return { ...JSON.parse(text) };
  } catch {
    throw badBodyError();
  }
}

/** `which` is an index into the loop's evidence, or "output" for the screenshot in its output. */
function pictureReply(runtime: Runtime, id: string, which: string | undefined): Reply {
  const { output, evidence } = show(runtime, id);
  const path = which === 'output' ? output?.screenshot : evidence[Number(which)]?.path;
  if (typeof path !== 'string' || !isStoredPicture(runtime, path)) throw notFoundError();
  return { status: 200, type: 'image/png', body: readFileSync(path) };
}

async function answerGet(runtime: Runtime, [name, id = '', which]: string[]): Promise<Reply> {
  if (name === 'overview') return jsonReply(overview(runtime));
  if (name === 'loops' && id) return jsonReply(await detail(runtime, id));
  if (name === 'loops') return jsonReply(list(runtime, true).slice(-MAX_LISTED_LOOPS).reverse());
  if (name === 'pictures') return pictureReply(runtime, id, which);
  throw notFoundError();
}

async function answerPost(runtime: Runtime, [name = '', id = '']: string[], body: Data): Promise<Reply> {
  const by = localUser('dashboard');
  if (name === 'enqueue') return jsonReply(await submit(runtime, body, 'dashboard'));
  if (name === 'pause') return jsonReply(await pause(runtime, body.paused === true, by));
  const createOperation = OPERATIONS.get(name);
  if (!createOperation) throw notFoundError();
  const text = String(body.text ?? '').trim();
  return jsonReply(await act(runtime, id, createOperation(text), by));
}

/** `path` is such as /api/loops/ID. It throws if the request fails. */
export async function answerApi(runtime: Runtime, request: IncomingMessage, path: string): Promise<Reply> {
  refreshSettings(runtime);
  const segments = path.split('/').slice(2);
  if (request.method === 'GET') return answerGet(runtime, segments);
  if (request.method === 'POST') return answerPost(runtime, segments, await readBody(request));
  throw notFoundError();
}
