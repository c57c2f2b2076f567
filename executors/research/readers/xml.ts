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

/** An attribute that is a whole number, if it is one. */
export function integerIn(value: string | undefined): number | undefined {
  const number = Number.parseInt(value ?? '', 10);
  return Number.isNaN(number) ? undefined : number;
}

export interface XmlElement {
  tag: string;
  attributes: Attributes;
  children: XmlElement[];
}

/** The elements with one of these tags, with the elements inside them and no text. Nothing else is kept in memory. */
export function treesOf(xml: string, ...tags: string[]): XmlElement[] {
  const found: XmlElement[] = [];
  const open: XmlElement[] = [];
  const handler = {
    onopentag(tag: string, attributes: Attributes): void {
      if (!open.length && !tags.includes(tag)) return;
      const element = { tag, attributes, children: [] };
      (open.at(-1)?.children ?? found).push(element);
      open.push(element);
    },
    onclosetag(): void {
      open.pop();
    },
  };
  new Parser(handler, { xmlMode: true }).end(xml);
  return found;
}

export const childOf = (parent: XmlElement | undefined, tag: string): XmlElement | undefined =>
  parent?.children.find((child) => child.tag === tag);

export const childrenOf = (parent: XmlElement | undefined, tag: string): XmlElement[] =>
  parent?.children.filter((child) => child.tag === tag) ?? [];

/** A style and those that it is based on, the nearest first. */
export function lineageOf(
  name: string | undefined,
  styles: Map<string | undefined, XmlElement>,
  parentOf: (style: XmlElement) => string | undefined,
): XmlElement[] {
  const lineage = new Set<XmlElement>();
  let style = name === undefined ? undefined : styles.get(name);
  while (style && !lineage.has(style)) {
    lineage.add(style);
    style = styles.get(parentOf(style));
  }
  return [...lineage];
}
