/** Tells whether what a page's styles hide is about to be shown, as on scrolling to it. */
import type { Element } from '../markup/tree.ts';
import type { Style } from './cascade.ts';

/** How the libraries that reveal things on scrolling mark them. */
const REVEALED_CLASS = /(?<![a-z])(wow|reveal|fade-?(in|up)|animate|animated|elementor-invisible)/i;
const REVEALED_ATTRIBUTE = /^data-(aos|sal|w-id|scroll|animat|reveal|framer-appear)/;
/** A transform that leaves a box out of its place, from where it will move in. */
const DISPLACED = /(translate|rotate)\w*\([^)]*[1-9]|scale\w*\(0?\.\d/;
/** The words of a transition that are not a property's name. */
const TIMING = /^(-?[\d.]+m?s|ease(-in)?(-out)?|linear|step-(start|end)|normal|allow-discrete)$/;

export const isSet = (value: string | undefined): boolean => value !== undefined && value !== 'none';

/** A transition that names no property is for all of them. */
export function hasTransition(style: Style, property: string): boolean {
  const transitions = style['transition-property']?.replace(/[\w-]+\([^)]*\)/g, '').split(',') ?? [];
  return transitions.some((transition) => {
    const named = transition.split(/\s+/).find((word) => word && !TIMING.test(word)) ?? 'all';
    return named === 'all' || named === property;
  });
}

/**
 * `property` is the one that hides the element. A transition of it counts only for an element that keeps its place in
 * the page, since tooltips and menus have them too.
 */
export function isRevealed(element: Element, style: Style, property: string): boolean {
  if (isSet(style['animation-name'])) return true;
  if (REVEALED_CLASS.test(element.attribs.class ?? '')) return true;
  if (Object.keys(element.attribs).some((name) => REVEALED_ATTRIBUTE.test(name))) return true;
  if (style.position === 'absolute' || style.position === 'fixed') return false;
  return hasTransition(style, property) || (property === 'opacity' && DISPLACED.test(style.transform ?? ''));
}
