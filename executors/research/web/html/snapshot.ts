import { PROPERTIES } from '../../../shared/css/sheets.ts';

const INHERITED = ['visibility', 'font-size', 'color', 'color-scheme', 'text-indent', 'text-shadow'];
/** These matter only for a box that cuts off what does not fit. */
const SIZES = ['width', 'height', 'max-width', 'max-height', 'padding'];

/**
 * A script that gives a live page as HTML, without changing it. Its style sheets are left out, and each element has
 * instead the styles that it ended up with, so that what was hidden can be told from the HTML alone. Scripts are emptied,
 * and what an open shadow root shows is put in its place.
 */
export const SNAPSHOT_SCRIPT = `(() => {
  const properties = ${JSON.stringify(PROPERTIES)};
  const inherited = ${JSON.stringify(INHERITED)};
  const sizes = ${JSON.stringify(SIZES)};
  const usual = /^(none|auto|normal|visible|static|0px|1|rgba\\(0, 0, 0, 0\\))$/;
  const inert = document.implementation.createHTMLDocument();

  function styleOf(element, parent) {
    // Unlike getComputedStyle, the map does not turn an offset of "auto" into pixels.
    const style = element.computedStyleMap();
    const outer = parent?.computedStyleMap();
    const valueOf = (name) => String(style.get(name) ?? 'none');
    if (valueOf('display') === 'none') return 'display:none';
    const isWorthKeeping = (name) => {
      const value = valueOf(name);
      if (inherited.includes(name)) return value !== String(outer?.get(name) ?? 'none');
      if (sizes.includes(name)) return valueOf('overflow') !== 'visible';
      if (name === 'transition-property') return valueOf('transition-duration') !== '0s';
      return name === 'display' ? value === 'grid' : !usual.test(value);
    };
    return properties.filter(isWorthKeeping).map((name) => name + ':' + valueOf(name)).join(';');
  }

  function shownChildrenOf(element) {
    if (element.matches('script, style, svg')) return [];
    const slotted = element.localName === 'slot' ? element.assignedNodes() : [];
    return slotted.length ? slotted : (element.shadowRoot ?? element).childNodes;
  }

  function copyOf(node, parent) {
    const copy = inert.importNode(node, false);
    if (node.nodeType !== Node.ELEMENT_NODE) return copy;
    const style = styleOf(node, parent);
    copy.removeAttribute('style');
    if (style) copy.setAttribute('style', style);
    if (copy.getAttribute('hidden') !== 'until-found') copy.removeAttribute('hidden');
    if (style === 'display:none' && !node.matches('head, title')) return copy;
    for (const child of shownChildrenOf(node)) {
      if (child.localName !== 'link') copy.append(copyOf(child, node));
    }
    return copy;
  }

  const page = copyOf(document.documentElement, null);
  page.querySelector('head')?.removeAttribute('style');
  return '<!doctype html>' + page.outerHTML;
})()`;
