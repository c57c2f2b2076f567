/** The items in order, in lists of at most `size`. */
export function inBatches<Item>(items: readonly Item[], size: number): Item[][] {
  const batches: Item[][] = [];
  for (let start = 0; start < items.length; start += size) batches.push(items.slice(start, start + size));
  return batches;
}

export const sumOf = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);

export const isPresent = <Value>(value: Value | null | undefined): value is Value =>
  value !== undefined && value !== null;
