/** Reads the parts of GitHub's API that a login may be denied, as a fine-grained token is denied check runs. */
import { readAllPages } from '../../shared/paging.ts';
import { isRefusal } from '../../shared/refusal.ts';
import type { GitHub } from './types.ts';

/** Undefined if GitHub will not give it. An outage throws. */
export async function readIfAvailable<Reply>({ folder, forge }: GitHub, path: string): Promise<Reply | undefined> {
  try {
    const reply = await forge.find<Reply>(folder, path);
    return reply === 'absent' || reply === 'forbidden' ? undefined : reply;
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** Every page of a list, or undefined if GitHub will not give it. `field` has the items, if a page is not an array. */
export async function listIfAvailable<Item>(github: GitHub, path: string, field?: string): Promise<Item[] | undefined> {
  let isAvailable = true;
  const items = await readAllPages(async (query) => {
    const paged = `${path}${path.includes('?') ? '&' : '?'}${query}`;
    const reply = await readIfAvailable<Item[] & Record<string, Item[]>>(github, paged);
    const page = field ? reply?.[field] : reply;
    if (!page) isAvailable = false;
    return page ?? [];
  });
  return isAvailable ? items : undefined;
}
