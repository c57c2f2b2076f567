import { PROPERTIES } from '../../../shared/css/sheets.ts';

const INHERITED = ['visibility', 'font-size', 'color', 'color-scheme', 'text-indent', 'text-shadow'];
/** These matter only for a box that cuts off what does not fit. */
const SIZES = ['width', 'height', 'min-width', 'min-height', 'max-width', 'max-height', 'padding'];
const MAX_SCREENS = 30;

/** A script that scrolls through a page and ends its animations, so that whatever fades in has done so. */
export const REVEAL_SCRIPT = `(async () => {
  const screens = Math.min(${MAX_SCREENS}, Math.ceil(document.documentElement.scrollHeight / innerHeight));
  for (let screen = 0; screen < screens; screen++) {
    scrollTo({ top: screen * innerHeight, behavior: 'instant' });
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  for (const animation of document.getAnimations()) {
    const hasEnd = animation.playbackRate !== 0 && animation.effect.getComputedTiming().endTime !== Infinity;
    if (hasEnd) animation.finish();
  }
})()`;

/** Functions that settle, by where things are on the screen, whether text in its ancestors' colour lies over something. */
const BACKDROPS = `
  const CLEAR = 'rgba(0, 0, 0, 0)';
  const isPainted = (style) => style.backgroundImage !== 'none' || style.backgroundColor !== CLEAR;
  const hasPaintedPseudo = (element) => ['::before', '::after']
    .map((pseudo) => getComputedStyle(element, pseudo))
    .some((style) => style.content !== 'none' && isPainted(style));
  let paintedBoxes;

  function findPaintedBoxes() {
    return [...document.querySelectorAll('*')].flatMap((element) => {
      // Pictures are not loaded, so one may have no size of its own.
      const isPicture = element.matches('img, video, canvas, svg, iframe');
      const frame = isPicture ? element.parentElement.closest(':not(picture, a, body, html)') : null;
      const style = getComputedStyle(element);
      const isPlain = !isPicture && style.backgroundImage === 'none' && !hasPaintedPseudo(element);
      if (isPlain && style.backgroundColor === CLEAR) return [];
      const color = isPlain ? style.backgroundColor : null;
      return [element, frame].filter(Boolean).map((each) => ({ element, color, box: each.getBoundingClientRect() }));
    });
  }

  // The colour that an element and its ancestors put behind its text, or null if that is not one plain colour.
  function colorBehind(element, outer) {
    const style = getComputedStyle(element);
    const isAltered = style.filter !== 'none' || style.mixBlendMode !== 'normal' || style.textShadow !== 'none';
    if (isAltered || style.backgroundImage !== 'none') return null;
    if (style.backgroundColor !== CLEAR) return style.backgroundColor;
    return style.colorScheme.includes('dark') ? null : outer;
  }

  // A declaration of what is really behind the element's text, if the text has the colour that seems to be.
  function backdropOf(element, behind) {
    if (getComputedStyle(element).color !== behind) return '';
    paintedBoxes ??= findPaintedBoxes();
    const own = element.getBoundingClientRect();
    const isOverSomething = paintedBoxes.some(({ element: other, color, box }) => {
      if (color === behind || (color && other.contains(element))) return false;
      return box.left < own.right && own.left < box.right && box.top < own.bottom && own.top < box.bottom;
    });
    return isOverSomething ? 'background-image:url()' : 'background-color:' + behind;
  }`;

/**
 * A script that gives a live page as HTML, without changing it. Its style sheets are left out, and each element has
 * instead the styles that it ended up with, so that what was hidden can be told from the HTML alone. Scripts are emptied,
 * and what an open shadow root shows is put in its place. After `REVEAL_SCRIPT`, what is still hidden is not about to
 * fade in, so the styles that would suggest it are left out too.
 */
export const SNAPSHOT_SCRIPT = `(() => {
  const properties = ${JSON.stringify(PROPERTIES)};
  const inherited = ${JSON.stringify(INHERITED)};
  const sizes = ${JSON.stringify(SIZES)};
  const usual = /^(none|auto|normal|visible|static|0px|1|rgba\\(0, 0, 0, 0\\))$/;
  const inert = document.implementation.createHTMLDocument();
  ${BACKDROPS}

  function styleOf(element, parent, behind) {
    // Unlike getComputedStyle, the map does not turn an offset of "auto" into pixels.
    const style = element.computedStyleMap();
    const outer = parent?.computedStyleMap();
    const valueOf = (name) => String(style.get(name) === undefined ? 'none' : style.getAll(name));
    if (valueOf('display') === 'none') return 'display:none';
    const isWorthKeeping = (name) => {
      const value = valueOf(name);
      if (inherited.includes(name)) return value !== String(outer?.get(name) ?? 'none');
      if (sizes.includes(name)) return valueOf('overflow') !== 'visible';
      // A folded section opens on a click.
      if (name === 'transition-property') return value.includes('height');
      if (name === 'animation-name') return value !== 'none' && element.getAnimations().some(({ playState }) => playState === 'running');
      if (name === 'transform' && valueOf('opacity') === '0') return false;
      if (name === 'display') return value === 'grid' || isWorthKeeping('text-indent');
      return !usual.test(value);
    };
    const declarations = properties.filter(isWorthKeeping).map((name) => name + ':' + valueOf(name));
    return [...declarations, backdropOf(element, behind)].filter(Boolean).join(';');
  }

  function shownChildrenOf(element) {
    if (element.matches('script, style, svg')) return [];
    const slotted = element.localName === 'slot' ? element.assignedNodes() : [];
    return slotted.length ? slotted : (element.shadowRoot ?? element).childNodes;
  }

  function copyOf(node, parent, outerColor) {
    const copy = inert.importNode(node, false);
    if (node.nodeType !== Node.ELEMENT_NODE) return copy;
    const behind = colorBehind(node, outerColor);
    const style = styleOf(node, parent, behind);
    copy.removeAttribute('style');
    if (style) copy.setAttribute('style', style);
    if (copy.getAttribute('hidden') !== 'until-found' && !node.matches('title')) copy.removeAttribute('hidden');
    if (style === 'display:none' && !node.matches('head, title')) return copy;
    for (const child of shownChildrenOf(node)) {
      if (child.localName !== 'link') copy.append(copyOf(child, node, behind));
    }
    return copy;
  }

  const page = copyOf(document.documentElement, null, 'rgb(255, 255, 255)');
  page.querySelector('head')?.removeAttribute('style');
  return '<!doctype html>' + page.outerHTML;
})()`;
