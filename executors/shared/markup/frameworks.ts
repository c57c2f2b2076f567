/**
 * Does to a page what the scripts of common frameworks do as it loads. A framework that streams sends each slow part
 * hidden at the end of the page, with a call that moves it to its placeholder.
 */
import { DomUtils } from 'htmlparser2';
import { classesOf, type Element, elementsIn, type Node, type Root } from './tree.ts';

interface Framework {
  call: RegExp;
  /** The ids of the hidden part and of its placeholder, given the call's arguments. */
  idsOf(first: string, second: string): [part: string, placeholder: string];
}

const STREAMING_FRAMEWORKS: Framework[] = [
  // React's boundaries, and then its segments.
  { call: /\$R[CR]\("([^"]{1,80})", ?"([^"]{1,80})"/g, idsOf: (placeholder, part) => [part, placeholder] },
  { call: /\$RS\("([^"]{1,80})", ?"([^"]{1,80})"/g, idsOf: (part, placeholder) => [part, placeholder] },
  // Solid.
  { call: /\$df\("([^"]{1,80})"/g, idsOf: (id) => [id, `pl-${id}`] },
  // Marko.
  { call: /\$af\("?([\w-]{1,80})/g, idsOf: (id) => [`af${id}`, `afph${id}`] },
];

/** Vue, AngularJS and Alpine remove these when they start. */
const CLOAKS = ['v-cloak', 'ng-cloak', 'data-ng-cloak', 'x-cloak'];
const CLASSES_BEFORE_SCRIPTS = /^(no-?js|ng-cloak)$/;
/** With one of these, whether the element is shown depends on the application's state. */
const CONDITIONS = ['v-if', 'v-show', 'ng-if', 'ng-show', 'ng-hide', 'x-show'];

/** React puts what it shows in the meantime, such as "Loading", between the placeholder and a closing comment. */
function fallbackAfter(placeholder: Element): Node[] {
  const opening = placeholder.prev;
  if (!opening || !DomUtils.isComment(opening) || opening.data !== '$?') return [];
  const nodes: Node[] = [];
  let depth = 0;
  for (let node = placeholder.next; node; node = node.next) {
    const comment = DomUtils.isComment(node) ? node.data : '';
    if (comment === '/$' && !depth) return nodes;
    if (comment === '/$') depth--;
    if (comment.startsWith('$')) depth++;
    nodes.push(node);
  }
  return [];
}

function moveInto(placeholder: Element, part: Element): void {
  for (const node of fallbackAfter(placeholder)) DomUtils.removeElement(node);
  for (const node of [...part.children]) DomUtils.prepend(placeholder, node);
  DomUtils.removeElement(placeholder);
}

function isInside(node: Node, ancestor: Element): boolean {
  for (let outer: Node | null = node; outer; outer = outer.parent) {
    if (outer === ancestor) return true;
  }
  return false;
}

function placeStreamedParts(elements: Element[]): void {
  const scripts = elements.filter(({ name }) => name === 'script');
  const code = scripts.map((script) => DomUtils.textContent(script)).join('\n');
  const byId = new Map(elements.map((element) => [element.attribs.id, element]));
  const moves = STREAMING_FRAMEWORKS.flatMap(({ call, idsOf }) =>
    [...code.matchAll(call)].map(({ 1: first = '', 2: second = '', index }) => ({ index, ids: idsOf(first, second) })),
  );
  for (const { ids } of moves.sort((a, b) => a.index - b.index)) {
    const [part, placeholder] = ids.map((id) => byId.get(id));
    if (part && placeholder?.parent && !isInside(placeholder, part)) moveInto(placeholder, part);
  }
}

function uncloak(element: Element): void {
  const { attribs } = element;
  if (CONDITIONS.some((name) => name in attribs)) return;
  for (const name of CLOAKS) {
    if (name in attribs) delete attribs[name];
  }
  const classes = classesOf(element);
  const kept = classes.filter((name) => !CLASSES_BEFORE_SCRIPTS.test(name));
  if (kept.length < classes.length) attribs.class = kept.join(' ');
}

export function finishLoading(root: Root): void {
  const elements = elementsIn(root);
  placeStreamedParts(elements);
  for (const element of elements) uncloak(element);
}
