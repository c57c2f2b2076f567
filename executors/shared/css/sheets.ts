/** Parses CSS, and keeps only what bears on whether text can be seen. */
import { type Atrule, type CssNode, parse } from 'css-tree';
import { SCREENS, type Screen, screensMatching } from './media.ts';

export interface Declaration {
  property: string;
  /** In lower case. */
  value: string;
  isImportant: boolean;
}

export interface Rule {
  selectors: string;
  declarations: Declaration[];
  screens: Screen[];
  /** A rule in an `@layer` gives way to any that is in none. */
  isLayered: boolean;
}

type Setting = Pick<Rule, 'screens' | 'isLayered'> & { selectors?: string };

export const PROPERTIES = [
  ...['display', 'visibility', 'content-visibility', 'opacity', 'font-size', 'text-indent'],
  ...['color', 'color-scheme', 'background-color', 'background-image', 'text-shadow', 'filter', 'mix-blend-mode'],
  ...['position', 'float', 'left', 'right', 'top', 'margin-left', 'transform', 'clip', 'clip-path'],
  ...['width', 'height', 'min-width', 'min-height', 'max-width', 'max-height', 'overflow', 'padding'],
  ...['animation-name', 'transition-property'],
];
const KEPT = new Set(PROPERTIES);

/** These are stored under another name, because either name overrides the other. */
const SYNONYMS = new Map([
  ['animation', 'animation-name'],
  ['transition', 'transition-property'],
  ['background', 'background-color'],
  ['font', 'font-size'],
  ['overflow-y', 'overflow'],
  ['padding-top', 'padding'],
  ['padding-bottom', 'padding'],
]);

const SHALLOW = { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };

const rawText = (node: CssNode | null): string => (node?.type === 'Raw' ? node.value.trim() : '');

function childrenOf(node: CssNode | null): CssNode[] {
  return node && 'children' in node && node.children ? node.children.toArray() : [];
}

/** In the `font` shorthand, the size is the first length, and a weight is a number that has no unit. */
function sizeInFont(font: string): string {
  return font.split(/[\s/]/).find((word) => /^(0$|[\d.]+[a-z%])/.test(word)) ?? font;
}

function declarationsAmong(nodes: CssNode[]): Declaration[] {
  const declarations: Declaration[] = [];
  for (const node of nodes) {
    if (node.type !== 'Declaration') continue;
    const written = node.property.toLowerCase();
    const property = SYNONYMS.get(written) ?? written;
    if (!KEPT.has(property)) continue;
    const text = rawText(node.value).toLowerCase();
    const value = text.replace(/\/\*.*?(\*\/|$)/gs, '').trim();
    if (!value) continue;
    const isImportant = Boolean(node.important);
    declarations.push({ property, value: written === 'font' ? sizeInFont(value) : value, isImportant });
  }
  return declarations;
}

/** Undefined if the rules inside it are not taken to apply. Any feature that `@supports` asks for is taken to exist. */
function settingInside({ name, prelude }: Atrule, outer: Setting): Setting | undefined {
  switch (name.toLowerCase()) {
    case 'media':
      return { ...outer, screens: screensMatching(rawText(prelude), outer.screens) };
    case 'layer':
      return { ...outer, isLayered: true };
    case 'supports':
      return rawText(prelude).startsWith('not') ? undefined : outer;
    default:
      return undefined;
  }
}

function nest(selectors: string, outer: string | undefined): string {
  if (!outer) return selectors;
  return selectors.includes('&') ? selectors.replaceAll('&', `:is(${outer})`) : `:is(${outer}) :is(${selectors})`;
}

function* rulesIn(block: CssNode | null, setting: Setting): Generator<Rule> {
  if (!setting.screens.length) return;
  const nodes = childrenOf(block);
  const { selectors } = setting;
  const declarations = declarationsAmong(nodes);
  if (selectors && declarations.length) yield { ...setting, selectors, declarations };
  for (const node of nodes) {
    if (node.type === 'Rule') {
      yield* rulesIn(node.block, { ...setting, selectors: nest(rawText(node.prelude), selectors) });
    } else if (node.type === 'Atrule') {
      const inner = settingInside(node, setting);
      if (inner) yield* rulesIn(node.block, inner);
    }
  }
}

/** `media` is the query in a `<style>` element's attribute. */
export function parseSheet(css: string, media = ''): Rule[] {
  return [...rulesIn(parse(css, SHALLOW), { screens: screensMatching(media, SCREENS), isLayered: false })];
}

export function parseStyleAttribute(css: string): Declaration[] {
  return declarationsAmong(childrenOf(parse(css, { ...SHALLOW, context: 'declarationList' })));
}
