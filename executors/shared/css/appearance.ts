/** Tells from an element's style, and what it inherits, whether its text can be seen. */
import type { Element } from '../markup/tree.ts';
import type { Style } from './cascade.ts';

/** What an element passes on to its children. A child can undo any of it but `isGone`. */
export interface Appearance {
  isGone: boolean;
  isInvisible: boolean;
  isTiny: boolean;
  /** As `normalizeColor` gives them. Undefined if they are not known. */
  color?: string;
  background?: string;
}

const FAR_PIXELS = 999;
const PIXELS_PER_UNIT: Partial<Record<string, number>> = { '': 1, px: 1, pt: 4 / 3, em: 16, rem: 16, vw: 14, vh: 9 };
const OFFSETS = ['left', 'right', 'top', 'margin-left', 'text-indent'];
const FLATTENED = /scale[xy]?\(0(, ?0)?\)|translate[xy]?\(-\d{4}/;
const EMPTY_CLIP = /^(rect\(([01](px)?[\s,]*){4}\)|inset\((50|100)%\)|circle\(0(px|%)?\))$/;
/** How the libraries that reveal things on scrolling mark them. */
const REVEALED_CLASS = /(?<![a-z])(wow|reveal|fade-?(in|up)|animate|animated|elementor-invisible)/i;
const REVEALED_ATTRIBUTE = /^data-(aos|sal|w-id|scroll|animat|reveal|framer-appear)/;
const INHERITING = /^(inherit|unset|currentcolor)$/;
const TRANSPARENT = 'transparent';
const NAMED_COLORS: Partial<Record<string, string>> = { white: '#ffffff', black: '#000000' };

/** NaN for anything but a plain length. */
function pixelsOf(value = ''): number {
  const [, number, unit = ''] = /^(-?[\d.]+)([a-z]*)$/.exec(value) ?? [];
  return Number(number) * (PIXELS_PER_UNIT[unit] ?? Number.NaN);
}

const isSet = (value: string | undefined): boolean => value !== undefined && value !== 'none';

/** `#rrggbb`, a colour's name or `transparent`. Undefined for anything else, such as a variable or a picture. */
function normalizeColor(value: string): string | undefined {
  if (value === 'none') return TRANSPARENT;
  if (/^[a-z]+$/.test(value)) return NAMED_COLORS[value] ?? value;
  if (/^#[\da-f]{6}$/.test(value)) return value;
  if (/^#[\da-f]{3}$/.test(value)) return value.replace(/\w/g, '$&$&');
  const [, ...channels] = /^rgba?\((\d+)[, ]+(\d+)[, ]+(\d+)(?:[, /]+([01]))?\)$/.exec(value) ?? [];
  if (!channels.length) return undefined;
  if (channels.pop() === '0') return TRANSPARENT;
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}

/**
 * Whether what is invisible now is about to be shown. A transition says so only for an element that keeps its place in
 * the page, since tooltips and menus have them too.
 */
function fadesIn(element: Element, style: Style): boolean {
  if (isSet(style['animation-name'])) return true;
  if (REVEALED_CLASS.test(element.attribs.class ?? '')) return true;
  if (Object.keys(element.attribs).some((name) => REVEALED_ATTRIBUTE.test(name))) return true;
  const floats = style.position === 'absolute' || style.position === 'fixed';
  return !floats && (isSet(style['transition-property']) || style.transform !== undefined);
}

/** Pages hide text in these ways when it is meant for screen readers. */
function isClippedAway(style: Style): boolean {
  if (EMPTY_CLIP.test(style.clip ?? '') || EMPTY_CLIP.test(style['clip-path'] ?? '')) return true;
  // Padding gives a box room for children that are positioned, and a transition opens a folded section.
  const hasRoom = /[1-9]/.test(style.padding ?? '') || isSet(style['transition-property']);
  if (hasRoom || !/hidden|clip/.test(style.overflow ?? '')) return false;
  return [style.width, style.height, style['max-width'], style['max-height']].some((size) => pixelsOf(size) <= 1);
}

function isGone(element: Element, style: Style, keepsClipped: boolean): boolean {
  if (style.display === 'none' || style['content-visibility'] === 'hidden') return true;
  if (OFFSETS.some((property) => pixelsOf(style[property]) <= -FAR_PIXELS)) return true;
  if (!keepsClipped && isClippedAway(style)) return true;
  if (FLATTENED.test(style.transform ?? '')) return !fadesIn(element, { ...style, transform: undefined });
  return Number.parseFloat(style.opacity ?? '') < 0.05 && !fadesIn(element, style);
}

function isInvisible(element: Element, style: Style, inherited: boolean): boolean {
  if (style.visibility === 'hidden' || style.visibility === 'collapse') return !fadesIn(element, style);
  return inherited && style.visibility !== 'visible';
}

function isTiny(size: string | undefined, inherited: boolean): boolean {
  if (!size || INHERITING.test(size)) return inherited;
  if (Number.parseFloat(size) === 0 || pixelsOf(size) <= 1) return true;
  const isRelative = /\d(em|ex|ch|%)$|^(smaller|larger)$/.test(size);
  return isRelative && inherited;
}

function colorOf({ color, 'color-scheme': scheme }: Style, inherited: string | undefined): string | undefined {
  if (color && !INHERITING.test(color)) return normalizeColor(color);
  return scheme?.includes('dark') ? undefined : inherited;
}

function backgroundOf(style: Style, inherited: string | undefined): string | undefined {
  if (isSet(style['background-image']) || isSet(style['text-shadow'])) return undefined;
  const own = normalizeColor(style['background-color'] ?? TRANSPARENT);
  if (own !== TRANSPARENT) return own;
  // Inside a positioned element, text may lie over a picture that is not its ancestor.
  const mayOverlap = (style.position ?? 'static') !== 'static' || style.display === 'grid';
  return mayOverlap || style['color-scheme']?.includes('dark') ? undefined : inherited;
}

export function appearanceOf(element: Element, style: Style, parent: Appearance, keepsClipped: boolean): Appearance {
  // A page that hides the whole of itself does so only until its scripts have run.
  const canHide = element.name !== 'html' && element.name !== 'body';
  return {
    isGone: parent.isGone || (canHide && isGone(element, style, keepsClipped)),
    isInvisible: canHide && isInvisible(element, style, parent.isInvisible),
    isTiny: element.name !== 'html' && isTiny(style['font-size'], parent.isTiny),
    color: colorOf(style, parent.color),
    background: backgroundOf(style, parent.background),
  };
}

export function showsText({ isGone, isInvisible, isTiny, color, background }: Appearance): boolean {
  // Transparent letters can be filled by a picture behind them, so they are hidden only on a known colour.
  const blendsIn = background !== undefined && (color === background || color === TRANSPARENT);
  return !isGone && !isInvisible && !isTiny && !blendsIn;
}
