/** The tree of a parsed page, and ways through it that do not recurse, since old pages leave thousands of tags open. */
import { DomUtils, type parseDocument } from 'htmlparser2';

export type Root = ReturnType<typeof parseDocument>;
export type Node = Root['children'][number];
export type Element = ReturnType<typeof DomUtils.findAll>[number];
export type Text = Extract<Node, { nodeType: 3 }>;

const INLINE_TAGS =
  /^(a|abbr|b|bdi|big|code|data|del|em|font|i|ins|mark|s|small|span|strike|strong|sub|sup|time|u|wbr)$/;

/** Whether such an element is a part of a line, unless a style says otherwise. */
export const isInline = (tag: string): boolean => INLINE_TAGS.test(tag);

/** The element itself, unless it is inline. */
export function blockAround(element: Element): Element {
  let block = element;
  while (isInline(block.name) && block.parent && DomUtils.isTag(block.parent)) block = block.parent;
  return block;
}

interface Visitor {
  /** If it returns false, the element's children are passed over and `leave` is not called for it. */
  enter(element: Element): boolean;
  leave?(element: Element): void;
  text?(node: Text): void;
}

/** Visits what is inside `scope`, in the order of the page. */
export function walk(scope: Root | Element, visitor: Visitor): void {
  const open: Element[] = [];
  let node: Node | null = scope.firstChild;
  for (;;) {
    if (!node) {
      const finished = open.pop();
      if (!finished) return;
      visitor.leave?.(finished);
      node = finished.next;
    } else if (DomUtils.isTag(node) && visitor.enter(node)) {
      open.push(node);
      node = node.firstChild;
    } else {
      if (DomUtils.isText(node)) visitor.text?.(node);
      node = node.next;
    }
  }
}

/** The elements inside `scope`, in the order of the page, without those that are `hidden` or inside one that is. */
export function elementsIn(scope: Root | Element, hidden?: Set<Node>): Element[] {
  const elements: Element[] = [];
  walk(scope, {
    enter(element) {
      if (hidden?.has(element)) return false;
      elements.push(element);
      return true;
    },
  });
  return elements;
}

export const childElementsOf = ({ children }: Element): Element[] => children.filter(DomUtils.isTag);

export function classesOf({ attribs }: Element): string[] {
  return attribs.class?.match(/\S+/g) ?? [];
}

/** A browser shows such a template in place of its parent's children, with style sheets of its own. */
export function isShadowRoot({ name, attribs }: Element): boolean {
  return name === 'template' && ('shadowrootmode' in attribs || 'shadowroot' in attribs);
}
