/** Adds the elements whose tags a page may leave out, since a browser does and the page's styles may name them. */
import { DomUtils, parseDocument } from 'htmlparser2';
import { type Element, elementsIn, type Node, type Root } from './tree.ts';

const METADATA = /^(title|meta|link|base|style|script|noscript)$/;

const isNamed = (node: Node, name: string): node is Element => DomUtils.isTag(node) && node.name === name;

function createElement(name: string): Element {
  return parseDocument(`<${name}>`).firstChild as Element;
}

/** Moving nodes one at a time would take time that grows with the square of their number. */
function setChildren(parent: Root | Element, children: Node[]): void {
  parent.children = children;
  for (const [index, child] of children.entries()) {
    child.parent = parent;
    child.prev = children[index - 1] ?? null;
    child.next = children[index + 1] ?? null;
  }
}

function unwrap(nodes: Node[], name: string): Node[] {
  return nodes.flatMap((node): Node[] => (isNamed(node, name) ? node.children : [node]));
}

function isContent(node: Node): boolean {
  if (DomUtils.isTag(node)) return !METADATA.test(node.name);
  return DomUtils.isText(node) && node.data.trim() !== '';
}

/** The body starts at the first content, and takes in whatever follows its closing tag. */
function addFrame(root: Root): void {
  const elementAmong = (nodes: Node[], name: string): Element =>
    nodes.find((node) => isNamed(node, name)) ?? createElement(name);
  const html = elementAmong(root.children, 'html');
  const sections = unwrap(root.children, 'html');
  const head = elementAmong(sections, 'head');
  const body = elementAmong(sections, 'body');
  const nodes = unwrap(sections, 'head');
  const firstContent = nodes.findIndex(isContent);
  const bodyStart = firstContent < 0 ? nodes.length : firstContent;
  setChildren(head, nodes.slice(0, bodyStart));
  setChildren(body, unwrap(nodes.slice(bodyStart), 'body'));
  setChildren(html, [head, body]);
  setChildren(root, [html]);
}

/** Each run of rows that are directly in the table gets a `<tbody>`. */
function addRowGroups(table: Element): void {
  const children: Node[] = [];
  const groups: Element[] = [];
  let group: Element | undefined;
  for (const node of table.children) {
    if (DomUtils.isTag(node) && node.name !== 'tr') {
      group = undefined;
    } else if (!group && DomUtils.isTag(node)) {
      group = createElement('tbody');
      groups.push(group);
      children.push(group);
    }
    (group?.children ?? children).push(node);
  }
  for (const each of groups) setChildren(each, each.children);
  setChildren(table, children);
}

export function addImpliedElements(root: Root): void {
  addFrame(root);
  for (const element of elementsIn(root)) {
    if (element.name === 'table') addRowGroups(element);
  }
}
