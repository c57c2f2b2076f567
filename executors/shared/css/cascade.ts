/** Works out which declarations win for an element, on each screen. */
import { compile } from 'css-select';
import { isTraversal, parse as parseSelectors, type Selector, SelectorType } from 'css-what';
import { classesOf, type Element } from '../markup/tree.ts';
import { SCREENS } from './media.ts';
import { type Declaration, parseStyleAttribute, type Rule } from './sheets.ts';

/** Values by property, without those that are inherited. */
export type Style = Partial<Record<string, string>>;

/** One of a rule's selectors. */
interface Entry {
  rule: Rule;
  selector: Selector[];
  weight: number;
  order: number;
  /** Compiled on first use, since most of a sheet's rules are for other pages. */
  matches?: (element: Element) => boolean;
}

const WEIGHTS = { tag: 1, class: 1e3, id: 1e6, unlayered: 1e9 };
const ANY = '*';
/** Not a property of CSS. It is set in the style of an element whose `::before` or `::after` has a background. */
export const BACKDROP = 'backdrop';
/** The page is read at rest, once its custom elements have been defined. */
const PSEUDOS = { defined: () => true, focus: () => false, 'focus-within': () => false, target: () => false };

/** The parser marks the `#id` and `.class` forms by their case rule. */
function isShorthand(token: Selector, attribute: string): token is Selector & { value: string } {
  return token.type === SelectorType.Attribute && token.name === attribute && token.ignoreCase === 'quirks';
}

function weightOf(token: Selector): number {
  if (token.type === SelectorType.Tag) return WEIGHTS.tag;
  if (token.type === SelectorType.Attribute) return isShorthand(token, 'id') ? WEIGHTS.id : WEIGHTS.class;
  if (token.type !== SelectorType.Pseudo || token.name === 'where') return 0;
  return Array.isArray(token.data) ? Math.max(0, ...token.data.map(specificityOf)) : WEIGHTS.class;
}

const specificityOf = (selector: Selector[]): number => selector.reduce((sum, token) => sum + weightOf(token), 0);

/** An id, class or tag that an element must have to match, so that it need not be tried against every selector. */
function keyOf(selector: Selector[]): string {
  let key = ANY;
  for (const token of selector.slice(selector.findLastIndex(isTraversal) + 1)) {
    if (token.type === SelectorType.Tag) key = token.name.toLowerCase();
    else if (isShorthand(token, 'id')) return `#${token.value}`;
    else if (isShorthand(token, 'class')) return `.${token.value}`;
  }
  return key;
}

/** As in a browser, a rule whose selectors are not valid is passed over. */
function selectorsOf(rule: Rule): Selector[][] {
  try {
    return parseSelectors(rule.selectors);
  } catch {
    return [];
  }
}

/** A selector that the engine refuses, such as one for `::marker`, matches no element. */
function compileSelector(selector: Selector[]): (element: Element) => boolean {
  try {
    return compile<Element, Element>([selector], { pseudos: PSEUDOS, relativeSelector: false });
  } catch {
    return () => false;
  }
}

/** A background on `::before` or `::after` may lie behind the element's text, so it is recorded on the element. */
function asBackdrop(rule: Rule, selector: Selector[]): Pick<Entry, 'rule' | 'selector'> {
  const isPainted = rule.declarations.some(({ property }) => property.startsWith('background'));
  const declarations = isPainted ? [{ property: BACKDROP, value: 'painted', isImportant: false }] : [];
  const anyElement: Selector = { type: SelectorType.Universal, namespace: null };
  return { rule: { ...rule, declarations }, selector: [...selector.slice(0, -1), anyElement] };
}

/** What a rule says of the elements that one of its selectors leads to. */
function applicationOf(rule: Rule, selector: Selector[]): Pick<Entry, 'rule' | 'selector'> {
  const last = selector.at(-1);
  if (last?.type === SelectorType.PseudoElement && /^(before|after)$/.test(last.name))
    return asBackdrop(rule, selector);
  if (last?.type !== SelectorType.Universal) return { rule, selector };
  // A transition that every element has does not say that any one of them is about to be shown.
  const declarations = rule.declarations.filter(({ property }) => property !== 'transition-property');
  return { rule: { ...rule, declarations }, selector };
}

/** `declarations` go from the weakest to the strongest, apart from `!important`. */
function resolve(defaults: Style, declarations: Declaration[]): Style {
  const style = { ...defaults };
  for (const { property, value } of declarations) style[property] = value;
  for (const { property, value, isImportant } of declarations) {
    if (isImportant) style[property] = value;
  }
  return style;
}

export class Cascade {
  private readonly entries = new Map<string, Entry[]>();
  private readonly styleAttributes = new Map<string, Declaration[]>();

  constructor(rules: Rule[]) {
    for (const [order, written] of rules.entries()) {
      for (const { rule, selector } of selectorsOf(written).map((each) => applicationOf(written, each))) {
        if (!rule.declarations.length) continue;
        const key = keyOf(selector);
        const weight = specificityOf(selector) + (rule.isLayered ? 0 : WEIGHTS.unlayered);
        const entries = this.entries.get(key) ?? [];
        entries.push({ rule, selector, weight, order });
        this.entries.set(key, entries);
      }
    }
  }

  /** A style for each of `SCREENS`. `defaults` are what a browser gives the element if the page says nothing. */
  stylesOf(element: Element, defaults: Style): Style[] {
    const rules = this.rulesFor(element);
    const own = this.ownDeclarations(element);
    if (!rules.length && !own.length) return SCREENS.map(() => defaults);
    const styleFrom = (applying: Rule[]): Style =>
      resolve(defaults, [...applying.flatMap(({ declarations }) => declarations), ...own]);
    const isSameEverywhere = rules.every(({ screens }) => screens.length === SCREENS.length);
    const shared = isSameEverywhere ? styleFrom(rules) : undefined;
    return SCREENS.map((screen) => shared ?? styleFrom(rules.filter(({ screens }) => screens.includes(screen))));
  }

  /** From the weakest to the strongest. */
  private rulesFor(element: Element): Rule[] {
    const keys = [ANY, element.name, `#${element.attribs.id ?? ''}`, ...classesOf(element).map((name) => `.${name}`)];
    const matching: Entry[] = [];
    for (const key of keys) {
      for (const entry of this.entries.get(key) ?? []) {
        entry.matches ??= compileSelector(entry.selector);
        if (entry.matches(element)) matching.push(entry);
      }
    }
    return matching.sort((a, b) => a.weight - b.weight || a.order - b.order).map(({ rule }) => rule);
  }

  private ownDeclarations({ attribs: { style } }: Element): Declaration[] {
    if (!style) return [];
    const declarations = this.styleAttributes.get(style) ?? parseStyleAttribute(style);
    this.styleAttributes.set(style, declarations);
    return declarations;
  }
}
