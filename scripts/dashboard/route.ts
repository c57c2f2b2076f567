/** What a route under /api/ is given, and what it may answer with. */

import { LoopError, usageError } from '../../agents/api/basics.ts';
import type { Runtime } from '../../agents/api/home.ts';
import type { Data } from '../../schemas/index.ts';
import type { Some } from './first-screen-shapes.ts';

export interface ApiRequest {
  runtime: Runtime;
  /** The segments that the route's pattern names, such as `id` for `loops/:id`. */
  params: Record<string, string>;
  query: URLSearchParams;
  /** Empty for a GET. */
  body: Data;
}

/** An answer that is not JSON. It is sent as it is, so a route that sends text must redact it. */
export class FileReply {
  constructor(
    readonly type: string,
    readonly body: string | Buffer,
  ) {}
}

/** Returns a `FileReply`, or a value that is redacted and sent as JSON. It throws a `LoopError` to refuse. */
export type Handler = (request: ApiRequest) => unknown;

export const notFoundError = (): LoopError =>
  new LoopError('not_found', 'There is nothing at this address.', 'Go back to the first page.');

/** What the owner typed. Empty if that was nothing. */
export const textIn = (body: Data): string => String(body.text ?? '').trim();

const USUAL_LIMIT = 10;

/** How many of a list the page has asked for. */
export function limitIn(query: URLSearchParams): number {
  const typed = query.get('limit');
  if (typed === null) return USUAL_LIMIT;
  if (/^\d+$/.test(typed)) return Number(typed);
  throw usageError('bad_request', 'The limit in this address is not a whole number.', 'Correct it, or leave it out.');
}

export const firstOf = <Item>(items: Item[], limit: number): Some<Item> => ({
  shown: items.slice(0, limit),
  total: items.length,
});
