/** Tells from an element's style, and what it inherits, whether its text can be seen. */
import { type Element, isInline } from '../markup/tree.ts';
import { BACKDROP, type Style } from './cascade.ts';
import { hasTransition, isRevealed, isSet } from './reveals.ts';

/** What an element passes on to its children. A child can undo any of it but `isGone`. */
export interface Appearance {
  isGone: boolean;
  isInvisible: boolean;
  isTiny: boolean;
  isIndentedAway: boolean;
  /** As `normalizeColor` gives them. Undefined if they are not known. */
  color?: string;
  background?: string;
}

const FAR_PIXELS = 999;
const PIXELS_PER_UNIT: Partial<Record<string, number>> = { '': 1, px: 1, pt: 4 / 3, em: 16, rem: 16, vw: 14, vh: 9 };
const OFFSETS = ['left', 'right', 'top'];
/** With any of these, the colours that are seen are not simply those of the text and its background. */
const PAINTING = ['background-image', 'text-shadow', 'filter', 'mix-blend-mode', BACKDROP];
const FLATTENED = /scale[xy]?\(0(, ?0)?\)|translate[xy]?\(-\d{4}/;
const EMPTY_CLIP = /^(rect\(([01](px)?[\s,]*){4}\)|inset\((50|100)%\)|circle\(0(px|%)?\))$/;
const INHERITING = /^(inherit|unset|currentcolor)$/;
const TRANSPARENT = 'transparent';
const NAMED_COLORS: Partial<Record<string, string>> = { white: '#ffffff', black: '#000000' };

/** NaN for anything but a plain length. */
function pixelsOf(value = ''): number {
  const [, number, unit = ''] = /^(-?[\d.]+)([a-z]*)$/.exec(value) ?? [];
  return Number(number) * (PIXELS_PER_UNIT[unit] ?? Number.NaN);
}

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

const isTransparent = ({ opacity = '' }: Style): boolean => Number.parseFloat(opacity) < 0.05;
const isFarOff = (offset: string | undefined): boolean => pixelsOf(offset) <= -FAR_PIXELS;

/** A minimum overrides both the size and the maximum, and a transition opens a folded section. */
function isCollapsed(style: Style, dimension: 'width' | 'height'): boolean {
  const minimum = style[`min-${dimension}`] ?? '0';
  if (/[1-9]|var\(|content/.test(minimum) && !(pixelsOf(minimum) <= 1)) return false;
  const limits = [dimension, `max-${dimension}`];
  return limits.some((limit) => pixelsOf(style[limit]) <= 1 && !hasTransition(style, limit));
}

/** Pages hide text in these ways when it is meant for screen readers. */
function isClippedAway(style: Style): boolean {
  if (EMPTY_CLIP.test(style.clip ?? '') || EMPTY_CLIP.test(style['clip-path'] ?? '')) return true;
  // Padding gives a box room for children that are positioned.
  const hasRoom = /[1-9]/.test(style.padding ?? '');
  if (hasRoom || !/hidden|clip/.test(style.overflow ?? '')) return false;
  return isCollapsed(style, 'width') || isCollapsed(style, 'height');
}

function isOffScreen(style: Style): boolean {
  const heedsOffsets = /relative|absolute|fixed/.test(style.position ?? '');
  return isFarOff(style['margin-left']) || (heedsOffsets && OFFSETS.some((side) => isFarOff(style[side])));
}

function isGone(element: Element, style: Style, keepsClipped: boolean): boolean {
  if (style.display === 'none' || style['content-visibility'] === 'hidden' || isOffScreen(style)) return true;
  if (!keepsClipped && isClippedAway(style)) return true;
  if (FLATTENED.test(style.transform ?? '')) return !isRevealed(element, style, 'transform');
  return isTransparent(style) && !isRevealed(element, style, 'opacity');
}

function isInvisible(element: Element, style: Style, inherited: boolean): boolean {
  if (style.visibility !== 'hidden' && style.visibility !== 'collapse')
    return inherited && style.visibility !== 'visible';
  return !isRevealed(element, style, isTransparent(style) ? 'opacity' : 'visibility');
}

/** Only a box that has lines of its own can undo the indent of its parent's. */
function isIndentedAway({ name }: Element, style: Style, inherited: boolean): boolean {
  const indent = style['text-indent'];
  if (!indent || INHERITING.test(indent)) return inherited;
  const isOutOfFlow = isSet(style.float) || /absolute|fixed/.test(style.position ?? '');
  const isInLine = !isOutOfFlow && (style.display ? style.display === 'inline' : isInline(name));
  return isFarOff(indent) || (inherited && isInLine);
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
  if (PAINTING.some((property) => isSet(style[property]))) return undefined;
  const own = normalizeColor(style['background-color'] ?? TRANSPARENT);
  if (own !== TRANSPARENT) return own;
  // Inside a positioned element, text may lie over a picture that is not its ancestor.
  const mayOverlap = (style.position ?? 'static') !== 'static' || style.display === 'grid';
  return mayOverlap || style['color-scheme']?.includes('dark') ? undefined : inherited;
}

export function appearanceOf(element: Element, style: Style, parent: Appearance, keepsClipped: boolean): Appearance {
  // A page that hides the whole of itself does so only until its scripts have run.
  const canHide = element.name !== 'html' && element.name !== 'body';
  const color = colorOf(style, parent.color);
  const background = backgroundOf(style, parent.background);
  return {
    isGone: parent.isGone || (canHide && isGone(element, style, keepsClipped)),
    isInvisible: canHide && isInvisible(element, style, parent.isInvisible),
    isTiny: element.name !== 'html' && isTiny(style['font-size'], parent.isTiny),
    isIndentedAway: canHide && isIndentedAway(element, style, parent.isIndentedAway),
    color,
    // No page has all of its text in its background's colour, so something else must lie behind the text.
    background: !canHide && color === background ? undefined : background,
  };
}

export function showsText(appearance: Appearance): boolean {
  const { isGone, isInvisible, isTiny, isIndentedAway, color, background } = appearance;
  // Transparent letters can be filled by a picture behind them, so they are hidden only on a known colour.
  const blendsIn = background !== undefined && (color === background || color === TRANSPARENT);
  return !isGone && !isInvisible && !isTiny && !isIndentedAway && !blendsIn;
}
