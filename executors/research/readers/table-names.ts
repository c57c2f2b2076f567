import type { Document, Table } from '../types.ts';

/** A table is found by its name, so the second of one name becomes "Costs (2)". */
function nameApart(tables: Table[]): Table[] {
  const taken = new Set(tables.map(({ name }) => name));
  const lastCopy = new Map<string, number>();
  return tables.map((table) => {
    let copy = (lastCopy.get(table.name) ?? 0) + 1;
    while (copy > 1 && taken.has(`${table.name} (${copy})`)) copy++;
    lastCopy.set(table.name, copy);
    return copy === 1 ? table : { ...table, name: `${table.name} (${copy})` };
  });
}

export function withDistinctTableNames(document: Document): Document {
  const { tables } = document;
  return tables ? { ...document, tables: () => nameApart(tables()) } : document;
}
