import { Parser } from 'htmlparser2';

export type Attributes = Record<string, string | undefined>;

/** Without its namespace prefix, which a file is free to choose. */
export const localName = (tag: string): string => tag.slice(tag.indexOf(':') + 1);

/** The attributes of each element with this local name, in order. */
export function elementsOf(xml: string, name: string): Attributes[] {
  const found: Attributes[] = [];
  const onopentag = (tag: string, attributes: Attributes): void => {
    if (localName(tag) === name) found.push(attributes);
  };
  new Parser({ onopentag }, { xmlMode: true }).end(xml);
  return found;
}

/** An attribute that counts rows or columns, and is 1 if it is absent or makes no sense. */
export const countIn = (value: string | undefined): number => Math.max(1, Number.parseInt(value ?? '', 10) || 1);
