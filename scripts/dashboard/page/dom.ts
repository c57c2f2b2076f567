/** Building and replacing elements. */

/** Whatever is falsy is left out, so a child can be written as `condition && element`. */
export type Child = Node | string | false | null | undefined | 0 | Child[];

/** A function becomes a listener for the event of that name. */
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>;

const SVG_TAGS = ['svg', 'g', 'rect', 'path', 'text', 'title'];

function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  return child ? [child] : [];
}

function createElement(tag: string): HTMLElement {
  if (!SVG_TAGS.includes(tag)) return document.createElement(tag);
  // The page uses only what SVG and HTML elements have in common.
  return document.createElementNS('http://www.w3.org/2000/svg', tag) as Element as HTMLElement;
}

/** Makes an element: `h('p.note', {}, text)`. A string always becomes a text node, so no loop's text is read as markup. */
export function h(selector: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  const [tag = '', ...classes] = selector.split('.');
  const element = createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (typeof value === 'function') element.addEventListener(name, value);
    else element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** Left out if it has no children. */
export function section(title: string, ...children: Child[]): Child {
  return nodesOf(children).length > 0 && h('section', { 'aria-label': title }, h('h2', {}, title), children);
}

export function findField(id: string): HTMLInputElement | HTMLSelectElement | undefined {
  const element = document.getElementById(id);
  return element instanceof HTMLInputElement || element instanceof HTMLSelectElement ? element : undefined;
}

/** The element that has taken the place of an old one: that with the same id, or else the link to the same address. */
function findSuccessor(container: HTMLElement, old: Element): HTMLElement | null | undefined {
  if (old.id) return document.getElementById(old.id);
  const href = old.getAttribute('href');
  if (!href) return undefined;
  return [...container.querySelectorAll('a')].find((link) => link.getAttribute('href') === href);
}

/** Replaces the content, and keeps the focus and whatever was being typed. */
export function replaceContent(container: HTMLElement, content: Child): void {
  const oldFields = [...container.querySelectorAll<HTMLInputElement>('input, textarea, select')];
  const focused = document.activeElement;
  container.replaceChildren(...nodesOf(content));
  for (const field of oldFields) {
    // A menu with nothing chosen gives way to the new one, whose options may have changed.
    if (field.tagName === 'SELECT' && !field.value) continue;
    document.getElementById(field.id)?.replaceWith(field);
  }
  if (focused) findSuccessor(container, focused)?.focus({ preventScroll: true });
}
