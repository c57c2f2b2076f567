/** Tells on which of a few ordinary screens a media query holds. */
import { type CssNode, parse } from 'css-tree';

/** The values of media features. Lengths are in pixels. */
export type Screen = Record<string, number | string>;

const TOUCH = { hover: 'none', pointer: 'coarse', orientation: 'portrait' };
const MOUSE = { hover: 'hover', pointer: 'fine', orientation: 'landscape' };
const USUAL = { scripting: 'enabled', 'prefers-reduced-motion': 'no-preference', 'prefers-color-scheme': 'light' };

export const SCREENS: Screen[] = [
  { ...USUAL, ...TOUCH, width: 390, height: 844 },
  { ...USUAL, ...TOUCH, width: 820, height: 1180 },
  { ...USUAL, ...MOUSE, width: 1440, height: 900 },
];

const PIXELS_PER_EM = 16;

function operandOf(node: CssNode, screen: Screen): number | string | undefined {
  if (node.type === 'Identifier') return screen[node.name] ?? node.name;
  if (node.type === 'Number') return Number(node.value);
  if (node.type === 'Dimension') return Number(node.value) * (node.unit.endsWith('em') ? PIXELS_PER_EM : 1);
  return undefined;
}

function compare(left: unknown, comparison: string, right: unknown): boolean {
  if (comparison.includes('=') && left !== undefined && left === right) return true;
  if (typeof left !== 'number' || typeof right !== 'number') return false;
  return comparison.includes('<') ? left < right : comparison.includes('>') && left > right;
}

function hasFeature(name: string, value: CssNode | null, screen: Screen): boolean {
  const actual = screen[name.replace(/^(min-|max-)?(device-)?/, '')];
  if (!value) return actual !== undefined && actual !== 'none' && actual !== 'no-preference';
  const wanted = value.type === 'Identifier' ? value.name : operandOf(value, screen);
  if (name.startsWith('min-')) return compare(actual, '>=', wanted);
  return compare(actual, name.startsWith('max-') ? '<=' : '=', wanted);
}

/** `terms` are conditions, and the one word among them that says how they are joined. */
function holdsTogether(terms: CssNode[], screen: Screen): boolean {
  const joiner = terms.find((term) => term.type === 'Identifier')?.name;
  const results = terms.filter(({ type }) => type !== 'Identifier').map((term) => holds(term, screen));
  if (joiner === 'not') return !results[0];
  return joiner === 'or' ? results.includes(true) : !results.includes(false);
}

function holds(node: CssNode, screen: Screen): boolean {
  switch (node.type) {
    case 'MediaQueryList':
      return node.children.some((query) => holds(query, screen));
    case 'MediaQuery': {
      const isForScreens = /^(all|screen)$/.test(node.mediaType ?? 'all');
      const matches = isForScreens && (!node.condition || holds(node.condition, screen));
      return node.modifier === 'not' ? !matches : matches;
    }
    case 'Condition':
      return holdsTogether(node.children.toArray(), screen);
    case 'Feature':
      return hasFeature(node.name, node.value, screen);
    case 'FeatureRange': {
      const middle = operandOf(node.middle, screen);
      if (!compare(operandOf(node.left, screen), node.leftComparison, middle)) return false;
      return !node.right || compare(middle, node.rightComparison ?? '', operandOf(node.right, screen));
    }
    default:
      return false;
  }
}

/** As in a browser, an empty query holds everywhere, and one that is not valid holds nowhere. */
export function screensMatching(query: string, screens: Screen[]): Screen[] {
  if (!query.trim()) return screens;
  try {
    const list = parse(query.trim().toLowerCase(), { context: 'mediaQueryList' });
    return screens.filter((screen) => holds(list, screen));
  } catch {
    return [];
  }
}
