/** Keeps a model's replies that a later attempt of the same loop can use, so that a wait or a kill does not waste them. */

import type { Query } from '../../executors/capabilities/model.ts';
import { fits, type SchemaName, type Shapes } from '../../schemas/index.ts';
import { shortHash } from '../base/hashing.ts';
import type { Cache } from '../store/cache.ts';

const CACHE_NAME = 'replies';
const MOST_KEPT = 200;

interface KeptReplies {
  /** Oldest first. */
  replies: [key: string, reply: unknown][];
}

export async function reusingReply<Name extends SchemaName>(
  cache: Cache,
  loop: string,
  { reuseKey, schema }: Query<Name>,
  ask: () => Promise<Shapes[Name] | undefined>,
): Promise<Shapes[Name] | undefined> {
  if (reuseKey === undefined) return ask();
  const readKept = (): KeptReplies['replies'] => cache.read<KeptReplies>(CACHE_NAME).replies ?? [];
  const key = shortHash(JSON.stringify([loop, schema, reuseKey]));
  const kept = new Map(readKept()).get(key);
  if (fits(schema, kept)) return kept;
  const reply = await ask();
  if (reply) cache.write(CACHE_NAME, { replies: [...readKept(), [key, reply]].slice(-MOST_KEPT) });
  return reply;
}
