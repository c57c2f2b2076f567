/** For things that are found by name, such as tables: the second of one name becomes "Costs (2)". */
export function withDistinctNames<Item extends { name: string }>(items: Item[]): Item[] {
  const taken = new Set(items.map(({ name }) => name));
  const lastCopy = new Map<string, number>();
  return items.map((item) => {
    let copy = (lastCopy.get(item.name) ?? 0) + 1;
    while (copy > 1 && taken.has(`${item.name} (${copy})`)) copy++;
    lastCopy.set(item.name, copy);
    return copy === 1 ? item : { ...item, name: `${item.name} (${copy})` };
  });
}
