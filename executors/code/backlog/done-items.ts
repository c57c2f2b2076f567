/** How a later run of a backlog knows the items that are done: by a key in a trailer of each one's commit. */
import { createHash } from 'node:crypto';
import { relative } from 'node:path';
import type { BacklogInput } from '../../../schemas/index.ts';
import { isInside } from '../../shared/paths.ts';
import type { Commits } from '../commits.ts';
import { findCommitsWith } from '../loop-commits.ts';
import type { Backlog } from './reading/items.ts';

/** Not anchored to a line's start, since a squashed merge may indent the messages that it quotes. */
const ITEM_TRAILER = /\bLoop-Item: ([0-9a-f]{12})\b/g;

/** Undefined if the backlog is not a file in the repository. */
export const pathInRepository = ({ path }: BacklogInput, root: string): string | undefined =>
  path && isInside(path, root) ? relative(root, path) : undefined;

/** The same words in another backlog are another item. A file outside the repository may move, and is known by its title. */
export function withOwnKeys(backlog: Backlog, input: BacklogInput, root: string): Backlog {
  const source = pathInRepository(input, root) ?? /^# .*/m.exec(backlog.context)?.[0] ?? '';
  const ownKey = (key: string): string => createHash('sha256').update(`${source}\n${key}`).digest('hex').slice(0, 12);
  return { ...backlog, items: backlog.items.map((item) => ({ ...item, key: ownKey(item.key) })) };
}

/** The subject of each item's commit in these revisions, by the item's key. One that was reverted is left out. */
export async function findDoneItems(commits: Commits, ...revisions: string[]): Promise<Map<string, string>> {
  const done = new Map<string, string>();
  for (const { message, isReverted } of await findCommitsWith('Loop-Item', revisions, commits)) {
    if (isReverted) continue;
    const [subject = ''] = message.split('\n');
    for (const [, key = ''] of message.matchAll(ITEM_TRAILER)) done.set(key, subject);
  }
  return done;
}
