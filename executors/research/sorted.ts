/** By binary search: how many items at the start of a list pass a test that no later item passes. */
export function countUpTo<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
