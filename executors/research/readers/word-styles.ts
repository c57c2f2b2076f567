/** A Word file's styles, for what paragraphs and runs inherit from them. */
import type { Look } from './looks.ts';
import { childOf, lineageOf, treesOf, type XmlElement } from './xml.ts';

const POSITIONS: Record<string, Look['position']> = { superscript: 'raised', subscript: 'lowered', baseline: 'level' };

export const settingOf = (parent: XmlElement | undefined, tag: string): string | undefined =>
  childOf(parent, tag)?.attributes['w:val'];

/** Such an element is on unless it says otherwise. Undefined if it is absent. */
export function switchOf(parent: XmlElement | undefined, tag: string): boolean | undefined {
  if (!childOf(parent, tag)) return undefined;
  return !/^(0|false|off)$/.test(settingOf(parent, tag) ?? '');
}

/** From a `w:rPr` element. */
export const lookIn = (properties: XmlElement | undefined): Look => ({
  isHidden: switchOf(properties, 'w:vanish'),
  isStruck: switchOf(properties, 'w:dstrike') || switchOf(properties, 'w:strike'),
  position: POSITIONS[settingOf(properties, 'w:vertAlign') ?? ''],
});

export class WordStyles {
  private readonly byId: Map<string | undefined, XmlElement>;

  constructor(xml: string) {
    this.byId = new Map(treesOf(xml, 'w:style').map((style) => [style.attributes['w:styleId'] ?? '', style]));
  }

  /** The `w:pPr` or `w:rPr` of a style and of those that it is based on, the nearest first. */
  propertiesOf(id: string | undefined, tag: 'w:pPr' | 'w:rPr'): XmlElement[] {
    return this.lineageOf(id).flatMap((style) => childOf(style, tag) ?? []);
  }

  /** The nearest first. */
  idsOf(id: string | undefined): (string | undefined)[] {
    return this.lineageOf(id).map(({ attributes }) => attributes['w:styleId']);
  }

  private lineageOf(id: string | undefined): XmlElement[] {
    return lineageOf(id, this.byId, (style) => settingOf(style, 'w:basedOn'));
  }
}
