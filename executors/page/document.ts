/** A parsed page, and the text that a shopper sees in any part of it. */
import { DomUtils } from 'htmlparser2';
import { findHidden } from '../shared/hidden-elements.ts';
import { parsePage } from '../shared/html.ts';
import type { Element, Node, Root } from '../shared/markup/tree.ts';
import { elementsIn } from '../shared/markup/tree.ts';

export type { Element };

type Scope = Root | Element;

const INLINE_TAGS = /^(a|abbr|b|bdi|bdo|big|data|em|font|i|ins|label|mark|meta|small|span|strong|sub|sup|u)$/;
const UNREAD_TAGS = /^(title|nav|select)$/;
const STRUCK_TAGS = /^(del|s|strike)$/;
const STRUCK_CLASS =
  /strike|line-?through|crossed|compare[-_]?(at|price)|(?<![a-z])(old|was|original|list|previous|before)[-_]*price|price[-_]*(old|was|original|before|compare)|(?<![a-z])(rrp|msrp|uvp)(?![a-z])/i;

export interface Text {
  lines: string[];
  /** What is struck out, or marked as a former price. */
  struck: string[];
}

export const collapse = (text: string): string => text.replace(/\s+/g, ' ').trim();

function isStruck({ name, attribs }: Element): boolean {
  const { class: classes = '', style = '' } = attribs;
  const isMarked = STRUCK_CLASS.test(classes) && !/(has|no|with|show)[-_]*(old|strike|compare)/i.test(classes);
  return STRUCK_TAGS.test(name) || isMarked || /line-through/i.test(style) || 'data-a-strike' in attribs;
}

/** What goes before and after an element's text. A term and its definition share a line, as the cells of a row do. */
function separatorsOf(tag: string): [string, string] {
  if (tag === 'dt') return ['\n', ''];
  if (/^(td|th|dd)$/.test(tag)) return [' ', ''];
  return INLINE_TAGS.test(tag) ? ['', ''] : ['\n', '\n'];
}

/** Digits in two elements are not one number. Two digits after others are cents, as in `12<sup>99</sup>`. */
function jointBetween(before: string, after: string): string {
  if (!/\d$/.test(before) || !/^\d/.test(after)) return '';
  if (!/^\d\d(?![\d.,%])/.test(after) || /[.,]\d\d$/.test(before)) return ' | ';
  return /\.\d{3}$/.test(before) ? ',' : '.';
}

function toLines(all: string[]): string[] {
  const pieces = all.filter(Boolean);
  const joined = pieces.map((piece, index) => jointBetween(pieces[index - 1]?.slice(-8) ?? '', piece) + piece);
  return joined.join('').split('\n').map(collapse).filter(Boolean);
}

export class PageDocument {
  readonly root: Root;
  readonly elements: Element[];
  private readonly hidden: Set<Node>;

  constructor(html: string) {
    this.root = parsePage(html);
    this.elements = elementsIn(this.root);
    // Shops often write a price twice: in pieces for the eye, and whole for screen readers.
    this.hidden = findHidden(this.root, { asScreenReader: true });
  }

  named(tag: string): Element[] {
    return this.elements.filter(({ name }) => name === tag);
  }

  /** The contents of the `<meta>` elements that have this property or name. */
  meta(property: string): string[] {
    const metas = this.named('meta').filter(({ attribs }) => (attribs.property ?? attribs.name) === property);
    return metas.map(({ attribs }) => collapse(attribs.content ?? '')).filter(Boolean);
  }

  textOf(scope: Scope): Text {
    const current: string[] = [];
    const struck: string[] = [];
    const visit = (node: Node, pieces: string[]): void => {
      if (DomUtils.isText(node) && !this.hidden.has(node)) pieces.push(node.data.replace(/\s+/g, ' '));
      if (!DomUtils.isTag(node) || this.hides(node)) return;
      const target = isStruck(node) ? struck : pieces;
      const [opening, closing] = target === pieces ? separatorsOf(node.name) : ['\n', '\n'];
      target.push(opening);
      for (const child of node.children) visit(child, target);
      target.push(closing);
    };
    for (const child of scope.children) visit(child, current);
    return { lines: toLines(current), struck: toLines(struck) };
  }

  /** The page's one main heading. Of several, the one that the title repeats. */
  heading(): { element: Element; text: string } | undefined {
    const all = this.named('h1').map((element) => ({ element, text: this.textOf(element).lines.join(' ') }));
    const headings = all.filter(({ element, text }) => text && !ancestorsOf(element).some((each) => this.hides(each)));
    if (headings.length === 1) return headings[0];
    const inTitle = headings.filter(({ text }) => this.title().includes(text));
    return inTitle.sort((a, b) => b.text.length - a.text.length)[0];
  }

  title(): string {
    const [title] = this.named('title');
    return this.meta('og:title')[0] ?? (title ? collapse(DomUtils.textContent(title)) : '');
  }

  /**
   * What `find` gives for the smallest part of the page that holds the main heading and for which it gives anything.
   * That leaves out other products, which stand further from the heading.
   */
  findNearHeading<Found>(find: (text: Text) => Found[]): Found[] {
    const heading = this.heading();
    for (const scope of heading ? ancestorsOf(heading.element) : []) {
      const found = find(this.textOf(scope));
      if (found.length) return found;
    }
    return find(this.textOf(this.root));
  }

  /** A shopper reads buttons. One that is disabled offers nothing, but may say "Sold out". */
  private hides(element: Element): boolean {
    const { name, attribs } = element;
    if (this.hidden.has(element) || UNREAD_TAGS.test(name)) return true;
    return name === 'button' && 'disabled' in attribs && !/\bout\b|unavailable/i.test(DomUtils.textContent(element));
  }
}

/** The element itself, then its parent, and so on. */
function ancestorsOf(element: Element): Element[] {
  const ancestors = [element];
  for (let { parent } = element; parent && DomUtils.isTag(parent); parent = parent.parent) ancestors.push(parent);
  return ancestors;
}
