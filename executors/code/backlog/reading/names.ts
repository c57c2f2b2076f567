/** Finds the item that a need names. */
import { nameOf } from './ids.ts';

export interface Named {
  id?: string;
  title: string;
  /** Other names that a need may use: its number in its list, and the ids and titles of its parts. */
  aliases?: string[];
  /** The headings and parents that it stands under, the outermost first. */
  headings?: string[];
}

/** The items that a name may mean. Given `from`, those under its headings are preferred. */
type Lookup<Each> = (name: string, from?: Named) => Each[];

const isNumbered = ({ id, aliases = [] }: Named): boolean => /^\d+$/.test(id ?? aliases[0] ?? '');

const scoped = (name: string, { headings = [] }: Named): string => [...headings, name].join('\n');

function indexBy<Each>(items: Each[], namesOf: (item: Each) => string[]): Map<string, Each[]> {
  const index = new Map<string, Each[]>();
  for (const item of items) {
    for (const name of new Set(namesOf(item))) {
      const namesakes = index.get(name) ?? [];
      namesakes.push(item);
      index.set(name, namesakes);
    }
  }
  return index;
}

/** An id counts before an alias or a title. A number that is neither is a position, unless that item has its own. */
export function createLookup<Each extends Named>(items: Each[]): Lookup<Each> {
  const ids = ({ id }: Named): string[] => (id ? [nameOf(id)] : []);
  const otherNames = ({ title, aliases = [] }: Named): string[] => [title, ...aliases].map(nameOf);
  const indexes = [ids, otherNames].map((namesOf) => ({
    near: indexBy(items, (item) => namesOf(item).map((name) => scoped(name, item))),
    anywhere: indexBy(items, namesOf),
  }));
  return (written, from) => {
    const name = nameOf(written);
    if (!name) return [];
    for (const { near, anywhere } of indexes) {
      const found = (from && near.get(scoped(name, from))) ?? anywhere.get(name);
      if (found) return found;
    }
    const atPosition = /^\d+$/.test(name) ? items[Number(name) - 1] : undefined;
    return atPosition && !isNumbered(atPosition) ? [atPosition] : [];
  };
}
