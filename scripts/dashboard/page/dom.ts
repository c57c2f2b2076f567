export type Child = Node | string | false | null | undefined | 0 | Child[];

type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>;

const SVG = /^(svg|g|rect|path|text|title)$/;

const nodesOf = (child: Child): (Node | string)[] =>
  Array.isArray(child) ? child.flatMap(nodesOf) : child ? [child] : [];

/** `h('p.note', {}, text)`. A string only ever becomes a text node, so nothing that a loop says is markup. */
export function h(selector: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  const [tag = '', ...classes] = selector.split('.');
  const element = (
    SVG.test(tag) ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag)
  ) as HTMLElement;
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

export function section(title: string, ...children: Child[]): Child {
  return nodesOf(children).length > 0 && h('section', { 'aria-label': title }, h('h2', {}, title), children);
}

/** Replaces the content, and keeps the focus and whatever was being typed, by id. */
export function refill(container: HTMLElement, content: Child): void {
  const fields = [...container.querySelectorAll<HTMLInputElement>('input, textarea, select')];
  const focused = document.activeElement as HTMLInputElement | null;
  const href = focused?.getAttribute('href');
  container.replaceChildren(...nodesOf(content));
  for (const field of fields)
    if (field.tagName !== 'SELECT' || field.value) document.getElementById(field.id)?.replaceWith(field);
  const again = focused?.id
    ? document.getElementById(focused.id)
    : href && [...container.querySelectorAll('a')].find((link) => link.getAttribute('href') === href);
  if (again) again.focus({ preventScroll: true });
}

export const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

export const when = (at: string): string =>
  new Date(at).toLocaleString([], { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' });
