/** Reads every page of one of GitHub's lists. */

export const PAGE_SIZE = 100;

/** `readPage` is given the query that chooses a page, and returns that page's items. */
export async function readAllPages<Item>(readPage: (query: string) => Promise<Item[]>): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; ; page++) {
    const found = await readPage(`per_page=${PAGE_SIZE}&page=${page}`);
    items.push(...found);
    if (found.length < PAGE_SIZE) return items;
  }
}
